#include <octobb/mass.h>
#include <octobb/parallel.h>

#include <map>

#include "cli/json.h"
#include "cli/options.h"
#include "support/terminal.h"

namespace octobb::cli {
namespace {

// Of one part, or of all.
struct Measures {
  std::size_t triangles = 0;
  Box box;
  double area = 0;
  double volume = 0;
  bool closed = true;
  double tessellationError = 0;

  void add(const Measures& other) {
    triangles += other.triangles;
    box.extend(other.box);
    area += other.area;
    volume += other.volume;
    closed = closed && other.closed;
    tessellationError = std::max(tessellationError, other.tessellationError);
  }
};

// Tight, which a box that is turned with the part is not.
Box worldBounds(const io::Part& part) {
  if (part.pose.rotation.isIdentity(0)) return part.mesh.bounds().translated(part.pose.position);
  Box box;
  for (const Triangle& triangle : part.mesh.triangles()) {
    for (const std::uint32_t index : triangle) box.extend(part.pose * part.mesh.vertices()[index]);
  }
  return box;
}

std::vector<Measures> measureParts(const std::vector<io::Part>& parts) {
  std::map<const MeshData*, std::size_t> firstUse;
  for (std::size_t i = 0; i < parts.size(); ++i) firstUse.emplace(&parts[i].mesh.data(), i);
  std::vector<MassProperties> masses(parts.size());
  std::vector<Measures> measures(parts.size());
  parallelFor(parts.size(), [&](std::size_t i) {
    if (firstUse.at(&parts[i].mesh.data()) == i) masses[i] = massProperties(parts[i].mesh);
  });
  parallelFor(parts.size(), [&](std::size_t i) {
    const Mesh& mesh = parts[i].mesh;
    const MassProperties& mass = masses[firstUse.at(&mesh.data())];
    measures[i] = {mesh.triangles().size(), worldBounds(parts[i]),     mass.area, mass.volume,
                   mesh.report().closed,    parts[i].tessellationError};
  });
  return measures;
}

Json measuresToJson(const Measures& measures) {
  return {{"triangles", measures.triangles},
          {"size", toJson(measures.box.sizes())},
          {"min", toJson(measures.box.min())},
          {"area", measures.area},
          {"volume", measures.closed ? Json(measures.volume) : Json()},
          {"closed", measures.closed},
          {"tessellation_error", measures.tessellationError}};
}

void printInfoJson(const Assembly& assembly, const std::vector<Measures>& measures,
                   const Measures& total) {
  Json answer = measuresToJson(total);
  for (std::size_t i = 0; i < measures.size(); ++i) {
    const MeshReport& report = assembly.parts[i].mesh.report();
    Json part{{"name", assembly.parts[i].name}, {"file", assembly.fileOfPart[i]}};
    part.update(measuresToJson(measures[i]));
    part.update({{"shells", report.shells},
                 {"open_edges", report.openEdges},
                 {"inside_out", report.insideOut}});
    answer["parts"].push_back(std::move(part));
  }
  printJson(std::move(answer), assembly);
}

void printInfoTable(const Assembly& assembly, const std::vector<Measures>& measures,
                    const Measures& total) {
  const bool mm = assembly.inMetres;
  support::Table table{{"part", "triangles", "size", "area", "volume"}};
  const auto addRow = [&](const std::string& name, const Measures& row) {
    table.push_back({name, std::to_string(row.triangles), assembly.format(row.box.sizes(), " x "),
                     support::format("%.7g%s", row.area * (mm ? 1e6 : 1), mm ? " mm²" : ""),
                     row.closed
                         ? support::format("%.7g%s", row.volume * (mm ? 1e9 : 1), mm ? " mm³" : "")
                         : "open surface"});
  };
  for (std::size_t i = 0; i < measures.size(); ++i) addRow(assembly.parts[i].name, measures[i]);
  if (measures.size() > 1) addRow(support::format("all %zu parts", measures.size()), total);
  support::printTable(table);
  if (!mm) std::puts("Where a file declares no unit, lengths are as written; --unit gives one.");
  if (total.tessellationError > 0) {
    std::printf("Triangles lie within %s of the STEP surfaces.\n",
                assembly.format(total.tessellationError).c_str());
  }
}

int runInfo(const Inputs& inputs) {
  const Assembly assembly = inputs.read();
  const std::vector<Measures> measures = measureParts(assembly.parts);
  Measures total;
  for (const Measures& part : measures) total.add(part);
  (inputs.json ? printInfoJson : printInfoTable)(assembly, measures, total);
  return kExitClear;
}

}  // namespace

Action defineInfo(CLI::App& command) {
  command.description("List the parts, with their sizes, areas and volumes");
  command.footer(
      "Examples:\n"
      "  octobb info gearbox.step\n"
      "  octobb info --unit mm --json bracket.stl");
  const auto inputs = std::make_shared<Inputs>();
  inputs->addTo(command);
  return [inputs] { return runInfo(*inputs); };
}

}  // namespace octobb::cli
