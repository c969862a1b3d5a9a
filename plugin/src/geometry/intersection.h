// Exact tests on closed triangles, which may be coplanar, or collapsed to segments and points.
#pragma once

#include "geometry/triangle.h"

namespace octobb::geometry {

/// Whether the triangles share a point.
bool trianglesMeet(const Corners& a, const Corners& b);

enum class Passage { kOutside, kOnBoundary, kInside };

/// Where the line through two points passes a triangle whose plane it crosses.
Passage linePassage(const Vec3& from, const Vec3& to, const Corners& triangle);

}  // namespace octobb::geometry
