#include <octobb/scene.h>

#include <algorithm>

#include "benchmarks/measure/dice.h"
#include "benchmarks/measure/race.h"
#include "benchmarks/paper/claims.h"
#include "benchmarks/paper/experiments.h"
#include "benchmarks/paper/plot.h"
#include "scenes/parts/solids.h"

namespace octobb::benchmarks {
namespace {

constexpr std::size_t kSolidFrames = 10;
constexpr int kFmaxValues[] = {0, 2, 3, 4, 5, 6, 7, 8, 16, 32, 64, OctreeOptions().fmax};
constexpr std::size_t kIndexOfEight = 7;

// About one unit across, and 200 triangles together.
std::vector<parts::Part> simpleSolids() {
  return {parts::box({1, 0.8, 0.6}), parts::revolve({{0, -0.5}, {0.5, -0.5}, {0, 0.5}}, 14),
          parts::cylinder(0.4, 1, 10), parts::sphere(0.5, 12)};
}

// Each frame moves every solid and counts the colliding pairs.
Runner detectAmongSolids(std::size_t triangles, const OctreeOptions& options, TreeSplit split) {
  std::vector<Mesh> meshes;
  for (const parts::Part& solid : simpleSolids()) {
    meshes.emplace_back(solid.vertices, solid.triangles, split);
  }
  Scene scene(options);
  for (std::size_t total = 0; total < triangles;) {
    total += scene.mesh(scene.add(meshes[scene.size() % meshes.size()])).triangles().size();
  }
  Dice dice;
  std::vector<std::pair<Pose, Vec3>> drifts(scene.size());
  for (auto& [start, velocity] : drifts) {
    start = {dice.rotation(), std::cbrt(scene.size()) * dice.inCube()};
    velocity = 0.05 * dice.inCube();
  }
  return [scene, drifts](std::size_t frame) mutable {
    for (PartId i = 0; i < drifts.size(); ++i) {
      const auto& [start, velocity] = drifts[i];
      scene.move(i, {start.rotation, start.position + double(frame) * velocity});
    }
    return double(scene.collidingPairs().size());
  };
}

std::vector<Claim> judgeFmax(const std::vector<Series>& curves) {
  std::vector<Claim> claims{{"Fmax = 0 is far the slowest", "", true},
                            {"Fmax = 2 is the fastest", "", true},
                            {"time rises from Fmax = 2 to 8", "", true}};
  const auto note = [](Claim& claim, const std::string& finding, bool holds) {
    claim.measured += (claim.measured.empty() ? "" : "; ") + finding;
    claim.holds = claim.holds && holds;
  };
  for (const Series& curve : curves) {
    const std::vector<double>& times = curve.values;
    const double next = *std::max_element(times.begin() + 1, times.end());
    const int best = kFmaxValues[std::min_element(times.begin(), times.end()) - times.begin()];
    note(claims[0], formatGain(times[0], next) + " the slowest other", times[0] > 1.5 * next);
    note(claims[1], format("%d is", best), best == 2);
    note(claims[2], "8 takes " + formatGain(times[kIndexOfEight], times[1]) + " as long",
         times[kIndexOfEight] > times[1]);
  }
  return claims;
}

}  // namespace

void repeatFmaxExperiment(const std::filesystem::path& plots) {
  printHeading("1. Detection time against Fmax",
               "Boxes, cones, cylinders and spheres drift about. A frame moves them all and finds "
               "the pairs that collide, with the paper's octree and the paper's OBB tree.");
  Plot plot{"Detection time against Fmax", "Fmax", "µs a frame", {}, {}, true};
  Table table{{"Fmax"}};
  for (const int fmax : kFmaxValues) {
    plot.categories.push_back(std::to_string(fmax));
    table.push_back({std::to_string(fmax)});
  }
  table.push_back({"octobb's defaults"});
  bool isSame = true;
  for (const std::size_t triangles : {4'000, 6'000, 8'000}) {
    std::vector<Runner> runners;
    for (const int fmax : kFmaxValues) {
      runners.push_back(
          detectAmongSolids(triangles, OctreeOptions::paper(fmax), TreeSplit::kPaper));
    }
    runners.push_back(detectAmongSolids(triangles, {}, TreeSplit::kDynamic));
    const auto [seconds, answers] = race(kSolidFrames, runners);
    Series& curve = plot.series.emplace_back(Series{format("%zu triangles", triangles), {}});
    table[0].push_back(curve.name);
    for (std::size_t i = 0; i < seconds.size(); ++i) {
      table[i + 1].push_back(formatTime(seconds[i]));
      if (i < plot.categories.size()) curve.values.push_back(seconds[i] * 1e6);
      isSame = isSame && answers[i] == answers[0];
    }
  }
  printMarkdown(table);
  printParagraph(isSame ? "Every setting found as many pairs." : "THE NUMBER OF PAIRS DIFFERS.");
  printClaims(judgeFmax(plot.series));
  savePlot(plots / "paper-fmax.svg", plot);
}

}  // namespace octobb::benchmarks
