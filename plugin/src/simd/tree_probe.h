// Walks of one OBB tree. Lengths are those of tree space times `scale`, and should be at most about
// one. Triangles are named by their places in the tree's order.
#pragma once

#include <cstdint>

#include "geometry/function_ref.h"
#include "simd/layout.h"

namespace octobb::simd {

/// Returns a new limit for the rest of a walk, or a negative number to stop it.
using Limiter = FunctionRef<float(std::uint32_t)>;

/// An axis-aligned box that moves from `origin` to origin + path, as time runs from 0 to 1.
struct BoxPath {
  float origin[3];
  float path[3];
  float half[3];  ///< It must include the slack for rounding.
};

/// Visits the triangles that the box may meet, roughly the earliest first. The limit is a time.
void walkPath(const TreeView& tree, float scale, const BoxPath& box, Limiter visit);

/// Visits the triangles that may lie within `limit` of the point, roughly the nearest first. Limits
/// must include the slack for rounding.
void walkAround(const TreeView& tree, float scale, const float* point, float limit, Limiter visit);

}  // namespace octobb::simd
