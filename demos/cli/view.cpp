#include "cli/clashes.h"
#include "cli/json.h"
#include "support/terminal.h"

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
