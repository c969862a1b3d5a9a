#include "assembly/scene/scene_index.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace octobb::assembly {
namespace {

// The median is not drawn away by a floor or a stray part.
Vec3 medianCentre(const std::vector<Box>& boxes) {
  Vec3 median = Vec3::Zero();
  std::vector<double> centres;
  for (int axis = 0; axis < 3; ++axis) {
    centres.clear();
    for (const Box& box : boxes) {
      if (!box.isEmpty()) centres.push_back(box.center()[axis]);
    }
    if (centres.empty()) break;
    const auto middle = centres.begin() + std::ptrdiff_t(centres.size() / 2);
    std::nth_element(centres.begin(), middle, centres.end());
    median[axis] = *middle;
  }
  return median;
}

}  // namespace

SceneIndex::SceneIndex(const OctreeOptions& options, std::vector<Box> boxes)
    : boxes_(std::move(boxes)), tree_(options) {
  rebuild();
}

void SceneIndex::place(Slot slot, const Box& box) {
  if (slot >= boxes_.size()) boxes_.resize(slot + 1);
  boxes_[slot] = box;
  // Only after this many changes can the median have gone somewhere else.
  if (++changes_ > boxes_.size() / 2) return rebuild();
  tree_.place(slot, toTree(box));
}

void SceneIndex::rebuild() {
  origin_ = medianCentre(boxes_);
  std::vector<octree::Bounds> bounds(boxes_.size());
  for (Slot slot = 0; slot < boxes_.size(); ++slot) bounds[slot] = toTree(boxes_[slot]);
  tree_.rebuild(std::move(bounds));
  changes_ = 0;
}

octree::Bounds SceneIndex::toTree(const Box& box) const {
  if (box.isEmpty()) return octree::Bounds::empty();
  return octree::enclose(box.min() - origin_, box.max() - origin_).sanitised();
}

Box SceneIndex::reachOf(const Box& box, double margin) const {
  if (box.isEmpty()) return box;
  // The cap keeps centres finite. The octree takes anything this large for all of space.
  constexpr double kEverywhere = 1e100;
  constexpr double kRoundedUp = 1 + 8 * std::numeric_limits<double>::epsilon();
  const bool stageIsOff = tree_.options().fmax == 0;
  const Vec3 step =
      Vec3::Constant(stageIsOff ? kEverywhere : std::min(kEverywhere, margin * kRoundedUp));
  return {box.min() - step, box.max() + step};
}

std::vector<Slot> SceneIndex::meeting(const Box& box) const {
  octree::IdList found;
  tree_.findOverlapping(toTree(box), found);
  found.keepIf([&](Slot slot) { return boxes_[slot].intersects(box); });
  return {found.begin(), found.end()};
}

std::vector<Slot> SceneIndex::nearby(const Box& box, double clearance) const {
  return meeting(reachOf(box, clearance));
}

// Building an octree of the grown boxes costs little beside the second stage.
void SceneIndex::forNearPairs(double clearance,
                              const std::function<void(Slot, Slot)>& visit) const {
  std::vector<Box> reaches(boxes_.size());
  for (Slot slot = 0; slot < boxes_.size(); ++slot) {
    reaches[slot] = reachOf(boxes_[slot], clearance / 2);
  }
  const SceneIndex grown(tree_.options(), std::move(reaches));
  grown.tree_.findPairs([&](const Slot* slots, const Slot* partners, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      if (grown.box(slots[i]).intersects(grown.box(partners[i]))) visit(slots[i], partners[i]);
    }
  });
}

}  // namespace octobb::assembly
