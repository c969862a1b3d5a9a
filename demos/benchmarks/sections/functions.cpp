#include <octobb/octobb.h>

#include <map>

#include "benchmarks/measure/dice.h"
#include "benchmarks/measure/race.h"
#include "benchmarks/measure/report.h"
#include "benchmarks/sections/sections.h"
#include "scenes/parts/parts.h"

namespace octobb::benchmarks {
namespace {

constexpr double kFunctionPatience = 0.02;  // seconds for a round
constexpr double kSlowCall = 0.1;           // seconds: a call this long is timed only once
constexpr double kPlannerPatience = 5;      // seconds

// Functions down, and inputs across.
class FunctionTable {
 public:
  void addInput(const std::string& name) { table_[0].push_back(name); }

  void time(const std::string& function, std::size_t cases,
            const std::function<void(std::size_t)>& call) {
    const support::Stopwatch watch;
    call(0);
    double seconds = watch.seconds();
    const auto runner = [&](std::size_t i) {
      call(i);
      return 0.0;
    };
    if (seconds < kSlowCall) seconds = race(cases, {runner}, kFunctionPatience).seconds[0];
    const auto [entry, isNew] = rowOf_.emplace(function, table_.size());
    if (isNew) table_.push_back({function});
    table_[entry->second].push_back(formatTime(seconds));
    last_ = entry->second;
  }
  /// Adds to the last figure.
  void remark(const std::string& text) { table_[last_].back() += " (" + text + ")"; }
  void print() const { printMarkdown(table_); }

 private:
  Table table_{{"one call of"}};
  std::map<std::string, std::size_t> rowOf_;
  std::size_t last_ = 0;
};

void timeOneMesh(const parts::Part& part, FunctionTable& table) {
  const Mesh mesh = part.mesh();
  const std::vector<Ray> rays = raysAt(mesh, 200);
  const std::size_t n = rays.size();
  const auto point = [&](std::size_t i) -> Vec3 {
    return rays[i].origin + rays[i].maxDistance / 2 * rays[i].direction;
  };
  table.time("Mesh, of the second part", 1, [&](auto) { part.mesh(); });
  table.time("Mesh and its first report", 1, [&](auto) { part.mesh().report(); });
  table.time("massProperties", 1, [&](auto) { massProperties(mesh); });
  table.time("treeBoxes, level 3", 1, [&](auto) { treeBoxes(mesh, 3); });
  table.time("Whiskers", 1, [&](auto) { const Whiskers whiskers(mesh); });
  table.time("rayHits", n, [&](auto i) { rayHits(mesh, {}, rays[i]); });
  table.time("closestPoint", n, [&](auto i) { closestPoint(mesh, {}, point(i)); });
  table.time("signedDistance", n, [&](auto i) { signedDistance(mesh, {}, point(i)); });
  table.time("contains", n, [&](auto i) { contains(mesh, {}, point(i)); });
}

void timeTwoMeshes(const Workload& workload, FunctionTable& table) {
  const Mesh a = workload.a.mesh();
  const Mesh b = workload.b.mesh();
  const std::vector<Pose>& clear = workload.clear;
  const std::size_t n = clear.size();
  const double reach = sizeOf(a) / 200;
  const auto overlapping = [&](std::size_t i) { return workload.mixed[(2 * i + 1) % n]; };
  const Whiskers onA(a), onB(b);
  table.time("closerThan", n, [&](auto i) { closerThan(a, clear[i], b, {}, reach); });
  table.time("distanceWithin", n, [&](auto i) { distanceWithin(a, clear[i], b, {}, reach); });
  table.time("collideEach, 4 poses", 1, [&](auto) {
    collideEach(a, {workload.mixed.begin(), workload.mixed.begin() + std::min<int>(4, n)}, b, {});
  });
  table.time("freeTravel", n, [&](auto i) { freeTravel(a, clear[i], -Vec3::UnitZ(), b, {}); });
  table.time("two Meshes and their first contacts", 1,
             [&](auto) { contacts(workload.a.mesh(), clear[0], workload.b.mesh(), {}, reach); });
  contacts(a, clear[0], b, {}, reach);
  table.time("contacts, near", n, [&](auto i) { contacts(a, clear[i], b, {}, reach); });
  table.time("contacts, overlapping", n, [&](auto i) { contacts(a, overlapping(i), b, {}); });
  table.time("interference", n, [&](auto i) { interference(a, overlapping(i), b, {}); });
  table.time("penetration", n, [&](auto i) { penetration(a, overlapping(i), b, {}); });
  table.time("castWhiskers, both ways", n, [&](auto i) { castWhiskers(onA, clear[i], onB, {}); });
  table.time("sweep, a quarter turn", n, [&](auto i) {
    const Vec3 centre = clear[i] * a.bounds().center();
    sweep(a, clear[i], Screw::about(centre, Vec3::UnitZ(), parts::kPi / 2), b, {});
  });
}

DisassemblyOptions impatientOptions() {
  DisassemblyOptions options;
  options.cancelled = [watch = support::Stopwatch()] { return watch.seconds() > kPlannerPatience; };
  return options;
}

void timeRemoval(const Workload& workload, FunctionTable& table) {
  Scene scene;
  scene.add(workload.a, workload.clear[0]);
  scene.add(workload.b);
  Removal removal;
  table.time("findRemoval", 1, [&](auto) { removal = findRemoval(scene, 0, impatientOptions()); });
  if (removal.found()) return;
  table.remark(removal.outcome == RemovalOutcome::kCancelled ? "stopped" : "no path");
}

void timeScene(std::size_t count, FunctionTable& table) {
  using parts::kMm;
  const Mesh link = parts::chainLink(24 * kMm, 11 * kMm, 4 * kMm);
  const double size = sizeOf(link);
  Dice dice;
  std::vector<Pose> poses(count);
  for (Pose& pose : poses) pose = {dice.rotation(), size / 2 * std::cbrt(count) * dice.inCube()};
  Scene scene;
  table.addInput(format("%zu chain links", count));
  table.time("Scene::add, all parts", 1, [&](auto) {
    scene = Scene();
    for (const Pose& pose : poses) scene.add(link, pose);
  });
  table.time("Scene::move", count, [&](PartId i) { scene.move(i, poses[i]); });
  table.time("Scene::collidingPairs", 1, [&](auto) { scene.collidingPairs(); });
  table.time("Scene::pairsWithin", 1, [&](auto) { scene.pairsWithin(size / 20); });
  table.time("Scene::collidingWith", count, [&](PartId i) { scene.collidingWith(i); });
  table.time("Scene::partsWithin", count, [&](PartId i) { scene.partsWithin(i, size / 20); });
  table.time("Scene::partsInBox", count, [&](PartId i) { scene.partsInBox(scene.bounds(i)); });
  table.time("freeTravel in a scene", count, [&](PartId i) { freeTravel(scene, i, {0, 0, 1}); });
  table.time("sweep in a scene", count, [&](PartId i) {
    sweep(scene, i, Screw::about(poses[i].position, {0, 0, 1}, 1, size));
  });
}

void timeDisassembly(int washers, FunctionTable& table) {
  using parts::kMm;
  const Mesh washer = parts::washer(10.5 * kMm, 20 * kMm, 2 * kMm);
  Scene scene;
  for (int i = 0; i < washers; ++i) scene.add(washer, parts::placed({0, 0, 2.1 * kMm * i}));
  scene.add(parts::cylinder(5 * kMm, 2.1 * kMm * washers));
  table.addInput(format("%d washers on a pin", washers));
  Disassembly plan;
  table.time("disassemble", 1, [&](auto) { plan = disassemble(scene, impatientOptions()); });
  if (!plan.complete()) table.remark("unfinished");
  table.time("disassembleToReach, the middle one", 1,
             [&](auto) { plan = disassembleToReach(scene, washers / 2, impatientOptions()); });
  if (!plan.complete()) table.remark("unfinished");
}

}  // namespace

void timeFunctions(const std::vector<NamedPart>& files) {
  printHeading("The other functions", "These have no peer. Times are means over poses or points.");
  FunctionTable meshes;
  for (const Workload& workload :
       files.empty() ? std::vector{nutOnBolt(48), nutOnBolt(480)} : workloads(files)) {
    meshes.addInput(workload.name + ": " + workload.triangleCount() + " triangles");
    timeOneMesh(workload.b, meshes);
    timeTwoMeshes(workload, meshes);
    timeRemoval(workload, meshes);
  }
  meshes.print();
  if (!files.empty()) return;
  FunctionTable crowds, stacks;
  for (const std::size_t count : {1'000, 10'000}) timeScene(count, crowds);
  crowds.print();
  for (const int washers : {5, 50}) timeDisassembly(washers, stacks);
  stacks.print();
}

}  // namespace octobb::benchmarks
