#include "cli/view.h"

#include "support/terminal.h"
#include "viewer/removals.h"
#include "viewer/window.h"

namespace octobb::cli {
namespace {

struct ViewOptions {
  Inputs inputs;
  ClashLengths lengths;
};

void printMoves(const Assembly& assembly, const viewer::Drawing& left, bool json) {
  Json moved = Json::array();
  support::Table table;
  for (std::size_t i = 0; i < assembly.parts.size(); ++i) {
    const io::Part& part = assembly.parts[i];
    const Pose& pose = left.items[i].pose;
    if (pose.position == part.pose.position && pose.rotation == part.pose.rotation) continue;
    const Pose motion = pose * part.pose.inverse();
    moved.push_back({{"name", part.name}});
    moved.back().update(toJson(motion));
    const Vec3 centre = part.pose * part.mesh.bounds().center();
    const double degrees = Eigen::AngleAxisd(motion.rotation).angle() * 180 / M_PI;
    table.push_back({part.name, "moved " + assembly.format(motion * centre - centre),
                     support::format("turned %.1f°", degrees)});
  }
  if (json) {
    printJson({{"moved", moved}}, assembly);
  } else {
    support::printTable(table);
  }
}

int runView(const ViewOptions& options) {
  Assembly assembly = options.inputs.read(options.lengths.finest());
  const viewer::Drawing left =
      viewAssembly(assembly, options.inputs, options.lengths.options(assembly));
  printMoves(assembly, left, options.inputs.json);
  return kExitClear;
}

}  // namespace

void ClashLengths::addTo(CLI::App& command) {
  addLength(command, "--clearance", clearance,
            "The least gap wanted, such as 0.5mm; a bare number is in metres, or as written if the "
            "files have no unit");
  addLength(command, "--tolerance", tolerance,
            "Gaps and overlaps up to this count as touching (default: the files' rounding)");
}

std::string ClashLengths::finest() const {
  const auto rank = [](const std::string& text) {
    const double value = text.empty() ? 0 : support::parseLength(text).value;
    return value > 0 ? value : INFINITY;
  };
  return rank(tolerance) < rank(clearance) ? tolerance : clearance;
}

viewer::ClashOptions ClashLengths::options(Assembly& assembly) const {
  assembly.warnOfBareLength(clearance);
  assembly.warnOfBareLength(tolerance);
  viewer::ClashOptions result;
  result.clearance = assembly.length(clearance);
  if (!tolerance.empty()) result.tolerance = assembly.length(tolerance);
  for (const io::Part& part : assembly.parts) {
    result.tessellationErrors.push_back(part.tessellationError);
  }
  return result;
}

viewer::Drawing viewAssembly(Assembly& assembly, const Inputs& inputs,
                             const viewer::ClashOptions& limits) {
  viewer::Inspection inspection;
  inspection.drawing = assembly.drawing();
  inspection.drawing.caption = assembly.warnings;
  inspection.limits = limits;
  inspection.showClashes = true;
  inspection.inMetres = assembly.inMetres && !assembly.parts.empty();
  inspection.open = [&](const std::vector<std::string>& paths) {
    Assembly added = readAssembly(paths, inputs.unit);
    if (!assembly.parts.empty() && added.inMetres != assembly.inMetres) {
      added.warn("mixed units: only some of the files declare one; start again with --unit");
    }
    assembly.inMetres = assembly.inMetres && added.inMetres;
    assembly.parts.insert(assembly.parts.end(), added.parts.begin(), added.parts.end());
    viewer::Opened opened{added.drawing().items, {}, assembly.inMetres, added.warnings};
    for (const io::Part& part : added.parts)
      opened.tessellationErrors.push_back(part.tessellationError);
    return opened;
  };
  inspection.findRemoval = viewer::animateWayOut;
  std::fflush(stdout);
  return viewer::inspect("octobb view", inspection);
}

Action defineView(CLI::App& command) {
  command.description(
      "Open the parts in a window, and move them by hand, never through each other");
  command.footer(
      "When the window closes, the parts that were moved are listed.\n\n"
      "Examples:\n"
      "  octobb view gearbox.step\n"
      "  octobb view parts/ --unit mm --clearance 0.5mm");
  const auto options = std::make_shared<ViewOptions>();
  options->inputs.addTo(command);
  command.get_option("FILE")->required(false);
  options->lengths.addTo(command);
  return [options] { return runView(*options); };
}

}  // namespace octobb::cli
