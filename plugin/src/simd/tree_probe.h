// Walks of one OBB tree. Lengths are those of tree space times `scale`, and should be at most about
// one. Triangles are named by the caller's own indices.
#pragma once

#include <cstdint>

#include "geometry/function_ref.h"
#include "simd/layout.h"

namespace octobb::simd {

/// Returns a new limit for the rest of a walk, or a negative number to stop it.
using Limiter = FunctionRef<float(std::uint32_t)>;

/// In tree space itself. The largest coordinate of its direction is 1 or -1.
struct ThinRay {
  float origin[3];
  float direction[3];
  int mainAxis;  ///< That coordinate.
  float slack;
};

/// Visits the triangles that the ray may meet within `limit` times its direction, roughly the
/// nearest first.
void walkRay(const TreeView& tree, const ThinRay& ray, float limit, Limiter visit);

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
