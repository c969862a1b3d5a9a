#include <octobb/queries.h>

#include "cli/json.h"
#include "cli/options.h"
#include "support/terminal.h"

namespace octobb::cli {
namespace {

struct DistanceOptions {
  Inputs inputs;
  Outputs outputs;
  std::vector<std::string> names;
};

using PartGroup = std::vector<PartId>;

// What is measured from, and to.
std::pair<PartGroup, PartGroup> chooseSides(const Assembly& assembly,
                                            const std::vector<std::string>& names) {
  if (names.size() > 2 || (names.size() == 2 && names[0] == names[1])) {
    throw std::invalid_argument("give --part once, or twice with different names");
  }
  if (names.size() == 2)
    return {{PartId(assembly.find(names[0]))}, {PartId(assembly.find(names[1]))}};
  const std::vector<std::string>& files = assembly.fileOfPart;
  const std::size_t first = names.empty() ? 0 : assembly.find(names[0]);
  if (files.size() == 1)
    throw std::invalid_argument("there is only one part; a distance needs two");
  const bool byFile = names.empty() && files.size() > 2;
  std::pair<PartGroup, PartGroup> sides;
  for (PartId i = 0; i < files.size(); ++i) {
    ((byFile ? files[i] == files[0] : i == first) ? sides.first : sides.second).push_back(i);
  }
  const auto inLastFile = [&](PartId i) { return files[i] == files.back(); };
  const PartGroup& rest = sides.second;
  if (rest.empty()) {
    throw std::invalid_argument(support::format(
        "there are %zu parts in one file; name one or two with --part", files.size()));
  }
  if (byFile && !std::all_of(rest.begin(), rest.end(), inLastFile)) {
    throw std::invalid_argument(
        "there are more than two files; give two, or name the parts with --part, or list all near "
        "pairs with `octobb check --clearance`");
  }
  return sides;
}

// Tries pairs in the order of their boxes' distances, until the boxes are too far apart.
PartDistance leastDistance(const Scene& scene, const PartGroup& from, const PartGroup& to) {
  PartDistance best{0, 0, INFINITY, Vec3::Zero(), Vec3::Zero()};
  const auto measure = [&](PartId a, PartId b) {
    const auto found =
        distanceWithin(scene.mesh(a), scene.pose(a), scene.mesh(b), scene.pose(b), best.distance);
    if (found && found->value < best.distance)
      best = {a, b, found->value, found->pointA, found->pointB};
  };
  std::vector<std::pair<double, PartId>> nearest;
  for (const PartId a : from) {
    nearest.clear();
    for (const PartId b : to) {
      const double gap = scene.bounds(a).exteriorDistance(scene.bounds(b));
      if (gap < best.distance) nearest.emplace_back(gap, b);
    }
    std::sort(nearest.begin(), nearest.end());
    for (const auto& [gap, b] : nearest) {
      if (gap < best.distance) measure(a, b);
    }
  }
  return best;
}

viewer::Drawing drawDistance(const Assembly& assembly, const PartDistance& found) {
  viewer::Drawing drawing = assembly.drawing();
  for (PartId i = 0; i < drawing.items.size(); ++i) {
    drawing.items[i].seeThrough = i != found.a && i != found.b;
  }
  drawing.lines.push_back({found.pointA, found.pointB, viewer::kRed});
  drawing.dots = {{found.pointA, viewer::kRed}, {found.pointB, viewer::kRed}};
  drawing.caption = {assembly.parts[found.a].name + " to " + assembly.parts[found.b].name + ": " +
                     assembly.format(found.distance)};
  return drawing;
}

int runDistance(const DistanceOptions& options) {
  Assembly assembly = options.inputs.read();
  options.outputs.check(assembly);
  const auto [from, to] = chooseSides(assembly, options.names);
  const PartDistance found = leastDistance(assembly.scene(), from, to);
  const io::Part& a = assembly.parts[found.a];
  const io::Part& b = assembly.parts[found.b];
  const double error = a.tessellationError + b.tessellationError;
  if (options.inputs.json) {
    printJson({{"a", a.name},
               {"b", b.name},
               {"distance", found.distance},
               {"point_a", toJson(found.pointA)},
               {"point_b", toJson(found.pointB)},
               {"tessellation_error", error}},
              assembly);
  } else {
    std::string length = assembly.format(found.distance);
    if (found.distance == 0) length += " (they touch or interfere: `octobb check` tells which)";
    support::Table table{{"distance", length},
                         {"from", a.name, assembly.format(found.pointA)},
                         {"to", b.name, assembly.format(found.pointB)}};
    if (error > 0)
      table.push_back({"error", "up to " + assembly.format(error) + ", from tessellation"});
    support::printTable(table);
  }
  options.outputs.deliver(assembly, drawDistance(assembly, found));
  return kExitClear;
}

}  // namespace

Action defineDistance(CLI::App& command) {
  command.description("Find the least distance between two parts or two files, and where it is");
  command.footer(
      "Examples:\n"
      "  octobb distance piston.stl cylinder.stl\n"
      "  octobb distance gearbox.step --part shaft --part housing\n"
      "  octobb distance gearbox.step --part shaft      (to whichever part is nearest)");
  const auto options = std::make_shared<DistanceOptions>();
  options->inputs.addTo(command);
  command
      .add_option("--part", options->names, "Measure from this part; a second time, to that one")
      ->type_name("NAME")
      ->allow_extra_args(false);
  options->outputs.addTo(command);
  return [options] { return runDistance(*options); };
}

}  // namespace octobb::cli
