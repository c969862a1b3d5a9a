#pragma once

#include <octobb/octree_options.h>
#include <octobb/types.h>

#include <cstddef>
#include <functional>
#include <vector>

#include "octree/octree.h"

namespace octobb::assembly {

using Slot = octree::Id;

/// A scene's first stage: numbered boxes of double precision, found through the octree.
///
/// The octree's floats are measured from a point among the boxes, so that they can tell small parts
/// apart however far those are from the world's origin.
class SceneIndex {
 public:
  explicit SceneIndex(const OctreeOptions& options, std::vector<Box> boxes = {});
  SceneIndex(const SceneIndex& other) : SceneIndex(other.tree_.options(), other.boxes_) {}
  SceneIndex& operator=(const SceneIndex&) = delete;

  /// An empty box frees the slot.
  void place(Slot slot, const Box& box);
  const Box& box(Slot slot) const { return boxes_[slot]; }

  /// The boxes that meet this one.
  std::vector<Slot> meeting(const Box& box) const;

  // What goes on to the second stage: all that is within `clearance`, or with Fmax = 0 everything.
  std::vector<Slot> nearby(const Box& box, double clearance) const;
  void forNearPairs(double clearance, const std::function<void(Slot, Slot)>& visit) const;

 private:
  octree::Bounds toTree(const Box& box) const;
  Box reachOf(const Box& box, double margin) const;
  void rebuild();

  std::vector<Box> boxes_;
  octree::Octree tree_;
  Vec3 origin_ = Vec3::Zero();
  std::size_t changes_ = 0;  // since the origin was chosen
};

}  // namespace octobb::assembly
