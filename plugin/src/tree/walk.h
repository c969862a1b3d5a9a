// Walks of one tree, in the frame of its mesh and with no checks. Triangles are named by the
// caller's own indices. A walk may visit a few more than it must, and never fewer.
#pragma once

#include <cstdint>

#include "geometry/function_ref.h"
#include "tree/obb_tree.h"

namespace octobb::tree {

/// Visits the triangles that may meet the box, which may be unbounded.
void visitBox(const ObbTree& tree, const Box& box, FunctionRef<void(std::uint32_t)> visit);

/// The points origin + t * direction for t from 0 to `end`, each grown to an axis-aligned box.
struct Segment {
  Vec3 origin;
  Vec3 direction;  // of any length, or zero
  double end = 1;  // may be infinite
  Vec3 halfExtent = Vec3::Zero();
};

/// Visits the triangles that the segment may meet, roughly the nearest first. The visitor returns
/// how much of the segment is still wanted, as a new `end`: a larger value changes nothing, and a
/// negative one stops the walk.
void visitSegment(const ObbTree& tree, const Segment& segment,
                  FunctionRef<double(std::uint32_t)> visit);

/// Visits the triangles that may lie within `radius` of the point, roughly the nearest first. The
/// visitor returns a new radius, as above.
void visitNear(const ObbTree& tree, const Vec3& point, double radius,
               FunctionRef<double(std::uint32_t)> visit);

}  // namespace octobb::tree
