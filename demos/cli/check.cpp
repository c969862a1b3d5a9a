#include <algorithm>

#include "cli/clashes.h"
#include "cli/json.h"
#include "support/terminal.h"

namespace octobb::cli {
namespace {

using viewer::Clash;

struct CheckOptions {
  Inputs inputs;
  Outputs outputs;
  ClashLengths lengths;
};

Json clashesToJson(const Assembly& assembly, const std::vector<Clash>& clashes) {
  Json pairs = Json::array();
  for (const Clash& clash : clashes) {
    pairs.push_back({{"a", assembly.parts[clash.a].name},
                     {"b", assembly.parts[clash.b].name},
                     {"status", viewer::statusName(clash.status)},
                     {"distance", clash.distance},
                     {"depth", clash.depth},
                     {"tolerance", clash.tolerance},
                     {"point_a", toJson(clash.pointA)},
                     {"point_b", toJson(clash.pointB)}});
  }
  return pairs;
}

std::string checkVerdict(const Assembly& assembly, const std::vector<Clash>& clashes,
                         double clearance) {
  std::array<std::size_t, 3> counts{};
  for (const Clash& clash : clashes) ++counts[clash.status];
  std::string verdict = support::format(
      "%zu part%s; pairs: %zu interfering, %zu touching", assembly.parts.size(),
      assembly.parts.size() == 1 ? "" : "s", counts[Clash::kInterfering], counts[Clash::kTouching]);
  if (clearance > 0) {
    verdict += support::format(", %zu apart by less than %s", counts[Clash::kNear],
                               assembly.format(clearance).c_str());
  }
  return verdict;
}

void printClashes(const Assembly& assembly, const std::vector<Clash>& clashes) {
  if (clashes.empty()) return;
  support::Table table{{"status", "part", "part", "depth or gap", "at"}};
  for (const Clash& clash : clashes) {
    table.push_back({viewer::statusName(clash.status), assembly.parts[clash.a].name,
                     assembly.parts[clash.b].name,
                     clash.depth > 0 ? "depth " + assembly.format(clash.depth)
                                     : "gap " + assembly.format(clash.distance),
                     assembly.format((clash.pointA + clash.pointB) / 2)});
  }
  support::printTable(table);
}

// Parts with nothing wrong fade, so that those inside them show.
viewer::Drawing drawClashes(const Assembly& assembly, const std::vector<Clash>& clashes) {
  viewer::Drawing drawing = assembly.drawing();
  if (clashes.empty()) return drawing;
  viewer::markClashes(clashes, drawing);
  const Clash::Status worst = clashes[0].status;
  for (viewer::Item& item : drawing.items) item.seeThrough = item.colour != statusColour(worst);
  // And of the worst pair the larger, which may well hide the smaller.
  const auto size = [&](PartId part) { return drawing.items[part].mesh.bounds().sizes().norm(); };
  drawing.items[size(clashes[0].a) > size(clashes[0].b) ? clashes[0].a : clashes[0].b].seeThrough =
      true;
  return drawing;
}

int runCheck(const CheckOptions& options) {
  Assembly assembly = options.inputs.read(options.lengths.finest());
  options.outputs.check(assembly);
  if (assembly.parts.size() == 1) assembly.warn("there is only one part, so no pair to check");
  const viewer::ClashOptions limits = options.lengths.options(assembly);
  std::vector<Clash> clashes;
  {
    support::Progress progress("checking");
    clashes = findClashes(assembly.scene(), limits, [&](double share) { progress.update(share); });
  }
  const bool clear = std::none_of(clashes.begin(), clashes.end(), [&](const Clash& clash) {
    return clash.status == Clash::kInterfering || clash.distance < limits.clearance;
  });
  const std::string verdict = checkVerdict(assembly, clashes, limits.clearance);
  if (options.inputs.json) {
    printJson({{"clear", clear},
               {"clearance", limits.clearance},
               {"pairs", clashesToJson(assembly, clashes)}},
              assembly);
  } else {
    printClashes(assembly, clashes);
    std::puts(verdict.c_str());
  }
  Outputs files = options.outputs;
  files.view = false;
  if (files.wanted()) {
    viewer::Drawing drawing = drawClashes(assembly, clashes);
    drawing.caption = {verdict, "red: interfering   green: touching   amber: near"};
    files.deliver(assembly, drawing);
  }
  if (options.outputs.view) viewAssembly(assembly, options.inputs, limits);
  return clear ? kExitClear : kExitFinding;
}

}  // namespace

Action defineCheck(CLI::App& command) {
  command.description("List the pairs of parts that interfere, touch or are too near, worst first");
  command.footer(
      "Exit status 1 if any pair interferes or is nearer than the clearance.\n\n"
      "Examples:\n"
      "  octobb check gearbox.step\n"
      "  octobb check parts/ --unit mm --clearance 0.5mm --picture clashes.png");
  const auto options = std::make_shared<CheckOptions>();
  options->inputs.addTo(command);
  options->lengths.addTo(command);
  options->outputs.addTo(command);
  return [options] { return runCheck(*options); };
}

}  // namespace octobb::cli
