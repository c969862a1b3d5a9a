// The two stages of a scene's queries: the octree culls, and the OBB trees decide.
#include <octobb/queries.h>
#include <octobb/scene.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "assembly/scene/scene_state.h"
#include "parallel/collect_in_order.h"
#include "query/checks.h"

namespace octobb {

using assembly::ScenePart;
using assembly::Slot;

namespace {

// One part usually has few neighbours, which are quicker to check than to hand to other threads.
constexpr std::size_t kLeastNeighboursPerRun = 8;

void appendIfWithin(const ScenePart& a, const Pose& poseA, const ScenePart& b, double clearance,
                    std::vector<PartDistance>& results) {
  if (const auto gap = distanceWithin(a.mesh, poseA, b.mesh, b.pose, clearance)) {
    results.push_back({a.id, b.id, gap->value, gap->pointA, gap->pointB});
  }
}

}  // namespace

std::vector<std::pair<Slot, Slot>> Scene::State::nearPairs(double clearance) const {
  query::checkLength(clearance, "the clearance");
  std::vector<std::pair<Slot, Slot>> pairs;
  index.forNearPairs(clearance, [&](Slot a, Slot b) {
    if (at(a).excluded.count(at(b).id) > 0) return;
    if (pairs.size() == kMaxNearPairs) {
      throw std::length_error("the boxes of more than " + std::to_string(kMaxNearPairs) +
                              " pairs of parts are within the clearance, which is the limit");
    }
    pairs.emplace_back(at(a).id < at(b).id ? std::pair(a, b) : std::pair(b, a));
  });
  std::vector<PartId> ids(slots.size());
  for (const auto& [id, slot] : slotsById) ids[slot] = id;
  std::sort(pairs.begin(), pairs.end(), [&](const auto& p, const auto& q) {
    return std::pair(ids[p.first], ids[p.second]) < std::pair(ids[q.first], ids[q.second]);
  });
  return pairs;
}

std::vector<Slot> Scene::State::nearPart(const ScenePart& part, const Pose& pose,
                                         double clearance) const {
  query::checkLength(clearance, "the clearance");
  std::vector<Slot> near = index.nearby(assembly::placedBounds(part.mesh, pose), clearance);
  const auto isLeftOut = [&](Slot slot) {
    return at(slot).id == part.id || part.excluded.count(at(slot).id) > 0;
  };
  near.erase(std::remove_if(near.begin(), near.end(), isLeftOut), near.end());
  std::sort(near.begin(), near.end(), [&](Slot a, Slot b) { return at(a).id < at(b).id; });
  return near;
}

std::vector<PartPair> Scene::collidingPairs() const {
  const auto pairs = state_->nearPairs(0);
  return collectInOrder<PartPair>(pairs.size(), 1, [&](std::size_t i, auto& results) {
    const ScenePart& a = state_->at(pairs[i].first);
    const ScenePart& b = state_->at(pairs[i].second);
    if (collide(a.mesh, a.pose, b.mesh, b.pose)) results.push_back({a.id, b.id});
  });
}

std::vector<PartDistance> Scene::pairsWithin(double clearance) const {
  const auto pairs = state_->nearPairs(clearance);
  return collectInOrder<PartDistance>(pairs.size(), 1, [&](std::size_t i, auto& results) {
    const ScenePart& a = state_->at(pairs[i].first);
    appendIfWithin(a, a.pose, state_->at(pairs[i].second), clearance, results);
  });
}

bool Scene::collides(PartId part) const { return collides(part, pose(part)); }

bool Scene::collides(PartId part, const Pose& pose) const {
  const ScenePart& own = state_->at(state_->slotOf(part));
  const std::vector<Slot> near = state_->nearPart(own, pose, 0);
  return std::any_of(near.begin(), near.end(), [&](Slot slot) {
    return collide(own.mesh, pose, state_->at(slot).mesh, state_->at(slot).pose);
  });
}

std::vector<PartId> Scene::collidingWith(PartId part) const {
  return collidingWith(part, pose(part));
}

std::vector<PartId> Scene::collidingWith(PartId part, const Pose& pose) const {
  const ScenePart& own = state_->at(state_->slotOf(part));
  const std::vector<Slot> near = state_->nearPart(own, pose, 0);
  return collectInOrder<PartId>(near.size(), kLeastNeighboursPerRun,
                                [&](std::size_t i, auto& results) {
                                  const ScenePart& other = state_->at(near[i]);
                                  if (collide(own.mesh, pose, other.mesh, other.pose))
                                    results.push_back(other.id);
                                });
}

std::vector<PartDistance> Scene::partsWithin(PartId part, double clearance) const {
  return partsWithin(part, pose(part), clearance);
}

std::vector<PartDistance> Scene::partsWithin(PartId part, const Pose& pose,
                                             double clearance) const {
  const ScenePart& own = state_->at(state_->slotOf(part));
  const std::vector<Slot> near = state_->nearPart(own, pose, clearance);
  return collectInOrder<PartDistance>(
      near.size(), kLeastNeighboursPerRun, [&](std::size_t i, auto& results) {
        appendIfWithin(own, pose, state_->at(near[i]), clearance, results);
      });
}

std::vector<PartId> Scene::partsInBox(const Box& box) const {
  if (box.min().hasNaN() || box.max().hasNaN()) {
    throw std::invalid_argument("the box has a corner that is NaN");
  }
  std::vector<PartId> ids;
  for (const Slot slot : state_->index.meeting(box)) ids.push_back(state_->at(slot).id);
  std::sort(ids.begin(), ids.end());
  return ids;
}

}  // namespace octobb
