#include <octobb/mass.h>

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>

#include "assembly/removal/removal.h"

namespace octobb {
namespace {

// Taking a part off never hinders another, so the order can be greedy. A part that failed is tried
// again only when one in its way has gone.
class Dismantler {
 public:
  Dismantler(const Scene& scene, const DisassemblyOptions& options)
      : rest_(scene), options_(options), exit_(assembly::boundsOfParts(scene, std::nullopt)) {
    assembly::checkOptions(options);
    for (const PartId part : options.fixed) {
      if (scene.contains(part)) continue;
      throw std::invalid_argument("the fixed part " + std::to_string(part) +
                                  " is not in the scene");
    }
  }

  /// `depth` says how many parts stand between it and the one to reach.
  void want(PartId part, int depth = 0) {
    if (!isFixed(part) && depthOf_.emplace(part, depth).second) waiting_.insert(turnOf(part, 0));
  }

  /// With a target, the parts in the way of a wanted one are wanted too.
  Disassembly run(std::optional<PartId> target) {
    while (!waiting_.empty() && !result_.cancelled &&
           (target ? rest_.contains(*target) : rest_.size() > 1)) {
      const auto [level, depth, area, part] = waiting_.extract(waiting_.begin()).value();
      attempt(part, level, target.has_value());
    }
    if (target ? rest_.contains(*target) : rest_.size() > 1) {
      for (auto& [part, failure] : failures_) result_.stuck.push_back(std::move(failure));
    }
    return std::move(result_);
  }

  bool isFixed(PartId part) const {
    return std::find(options_.fixed.begin(), options_.fixed.end(), part) != options_.fixed.end();
  }

 private:
  // Most parts need only a few stations once their turn has come, and a search in vain uses all.
  static constexpr int kQuickStations = 10;

  // Quick tries come first, then the parts nearer to the one to reach, then the smaller.
  using Turn = std::tuple<int, int, double, PartId>;

  Turn turnOf(PartId part, int level) { return {level, depthOf_.at(part), areaOf(part), part}; }

  double areaOf(PartId part) {
    const Mesh& mesh = rest_.mesh(part);
    const auto [known, isNew] = areas_.try_emplace(&mesh.data());
    if (isNew) known->second = massProperties(mesh).area;
    return known->second;
  }

  void attempt(PartId part, int level, bool wantBlockers) {
    RemovalOptions options = options_;
    if (level == 0) options.maxStations = std::min(options.maxStations, kQuickStations);
    Removal removal = assembly::planRemoval(rest_, part, exit_, options, whiskers_);
    result_.cancelled = removal.outcome == RemovalOutcome::kCancelled;
    if (removal.found()) return takeOff(std::move(removal));
    if (removal.outcome == RemovalOutcome::kNotFound &&
        options.maxStations < options_.maxStations) {
      waiting_.insert(turnOf(part, 1));
    }
    for (const PartId blocker : removal.blockers) {
      waitersOf_[blocker].insert(part);
      if (wantBlockers) want(blocker, depthOf_.at(part) + 1);
    }
    failures_[part] = std::move(removal);
  }

  void takeOff(Removal removal) {
    const PartId part = removal.part;
    result_.steps.push_back(std::move(removal));
    waiting_.erase(turnOf(part, 1));
    failures_.erase(part);
    rest_.remove(part);
    for (const PartId waiter : waitersOf_[part]) {
      if (rest_.contains(waiter)) waiting_.insert(turnOf(waiter, 0));
    }
  }

  Scene rest_;
  const DisassemblyOptions& options_;
  Box exit_;
  assembly::WhiskerStore whiskers_;
  std::map<const MeshData*, double> areas_;
  std::map<PartId, int> depthOf_;  // each wanted part
  std::set<Turn> waiting_;
  std::map<PartId, std::set<PartId>> waitersOf_;
  std::map<PartId, Removal> failures_;
  Disassembly result_;
};

// Whether the step could not have been taken with the other part still in place.
bool runsInto(const Scene& scene, const Removal& step, PartId other) {
  if (scene.isExcluded(step.part, other)) return false;
  Scene pair;
  const PartId mover = pair.add(scene.mesh(step.part), scene.pose(step.part));
  pair.add(scene.mesh(other), scene.pose(other));
  RemovalOptions options;
  options.tolerance = step.tolerance;
  assembly::WhiskerStore unused;
  const assembly::Workspace space(pair, mover, {}, options, unused);
  if (!space.overlapped().empty()) return true;
  Pose motion;
  for (const Screw& leg : step.legs) {
    if (!space.firstStop(motion, leg, space.clearance(motion)).isFree()) return true;
    motion = leg.at(1) * motion;
  }
  return false;
}

std::vector<Removal> neededForLast(const Scene& scene, const std::vector<Removal>& steps) {
  std::vector<Removal> needed{steps.back()};
  for (auto step = steps.rbegin() + 1; step != steps.rend(); ++step) {
    const auto needsIt = [&](const Removal& later) { return runsInto(scene, later, step->part); };
    if (std::any_of(needed.begin(), needed.end(), needsIt)) needed.push_back(*step);
  }
  return {needed.rbegin(), needed.rend()};
}

}  // namespace

Disassembly disassemble(const Scene& scene, const DisassemblyOptions& options) {
  Dismantler dismantler(scene, options);
  for (const PartId part : scene.parts()) dismantler.want(part);
  return dismantler.run(std::nullopt);
}

Disassembly disassembleToReach(const Scene& scene, PartId part, const DisassemblyOptions& options) {
  Dismantler dismantler(scene, options);
  if (dismantler.isFixed(part)) throw std::invalid_argument("the part to reach is a fixed one");
  dismantler.want(part);
  Disassembly result = dismantler.run(part);
  result.steps = result.complete() ? neededForLast(scene, result.steps) : std::vector<Removal>();
  return result;
}

}  // namespace octobb
