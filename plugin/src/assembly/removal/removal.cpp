#include "assembly/removal/removal.h"

#include <stdexcept>
#include <utility>

#include "assembly/removal/cage.h"
#include "assembly/removal/removal_search.h"
#include "query/checks.h"
#include "query/mesh/mesh_data.h"

namespace octobb {
namespace {

// In radians. Well under half a turn, so that the screw between two entries is never in doubt.
constexpr double kMostEntryAngle = 2.1;

std::vector<Pose> pathOf(const std::vector<Screw>& legs) {
  std::vector<Pose> path(1);
  for (const Screw& leg : legs) {
    const Pose start = path.back();
    const int steps = 1 + static_cast<int>(leg.angular.norm() / kMostEntryAngle);
    for (int step = 1; step <= steps; ++step) path.push_back(leg.at(double(step) / steps) * start);
  }
  return path;
}

// Searches ever further, and in between tries ever harder to prove that it need not.
void search(const assembly::Workspace& space, const Box& exit, int maxStations, Removal& removal) {
  constexpr std::pair<int, double> kStationsAndSlack[] = {{1, 0.5}, {20, 0.125}};
  assembly::RemovalSearch search(space);
  for (const auto& [stations, slack] : kStationsAndSlack) {
    if (stations > maxStations || search.run(stations)) break;
    removal.blockers = assembly::cageAround(space, exit, slack);
    if (removal.blockers.empty()) continue;
    removal.outcome = RemovalOutcome::kCaged;
    return;
  }
  if (std::optional<std::vector<Screw>> legs = search.run(maxStations)) {
    removal.outcome = RemovalOutcome::kFound;
    removal.legs = std::move(*legs);
    removal.path = pathOf(removal.legs);
  } else {
    removal.blockers = search.blockers();
  }
}

Removal planOnce(const Scene& scene, PartId part, const Box& exit, const RemovalOptions& options,
                 assembly::WhiskerStore& whiskers) {
  Removal removal;
  removal.part = part;
  try {
    const assembly::Workspace space(scene, part, exit, options, whiskers);
    removal.tolerance = space.tolerance();
    removal.blockers = space.overlapped();
    if (removal.blockers.empty()) {
      search(space, exit, options.maxStations, removal);
    } else {
      removal.outcome = RemovalOutcome::kOverlapping;
    }
  } catch (const assembly::Cancelled&) {
    removal.outcome = RemovalOutcome::kCancelled;
  }
  return removal;
}

}  // namespace

void assembly::checkOptions(const RemovalOptions& options) {
  query::checkAmount(options.tolerance, "the removal's tolerance");
  if (options.maxStations < 1) throw std::invalid_argument("maxStations must be at least one");
}

Box assembly::boundsOfParts(const Scene& scene, std::optional<PartId> except) {
  Box box;
  for (const PartId part : scene.parts()) {
    if (part == except || box.contains(scene.bounds(part))) continue;
    box.extend(scene.mesh(part).data().tightBounds(scene.pose(part)));
  }
  return box;
}

Removal assembly::planRemoval(const Scene& scene, PartId part, const Box& exit,
                              const RemovalOptions& options, WhiskerStore& whiskers) {
  constexpr int kLooserStations = 10;
  Removal removal = planOnce(scene, part, exit, options, whiskers);
  if (removal.outcome != RemovalOutcome::kNotFound || removal.tolerance == 0 ||
      options.tolerance > 0 || options.maxStations <= kLooserStations) {
    return removal;
  }
  // Facets that only touch at the start may cut into each other once they turn.
  RemovalOptions looser = options;
  looser.tolerance = kMostDefaultTolerance * girthOf(scene.mesh(part));
  looser.maxStations = kLooserStations;
  if (looser.tolerance < 1.5 * removal.tolerance) return removal;
  Removal second = planOnce(scene, part, exit, looser, whiskers);
  return second.found() || second.outcome == RemovalOutcome::kCancelled ? second : removal;
}

Removal findRemoval(const Scene& scene, PartId part, const RemovalOptions& options) {
  assembly::checkOptions(options);
  assembly::WhiskerStore whiskers;
  return assembly::planRemoval(scene, part, assembly::boundsOfParts(scene, part), options,
                               whiskers);
}

}  // namespace octobb
