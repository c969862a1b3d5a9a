// One triangle sliding along +z past another, by separating axes in double. Lengths up to
// `rounding` count as zero. Either triangle may be degenerate.
#pragma once

#include <limits>

#include "geometry/triangle.h"

namespace octobb::geometry {

constexpr double kNever = std::numeric_limits<double>::infinity();

/// The travel at which the triangles first touch, or kNever.
double firstTouch(const Corners& moving, const Corners& fixed, double rounding);

struct Face {
  Corners corners;
  bool solid;  ///< It bounds a solid, and its winding faces out of it.
};

/// The travel at which one face starts to pass through the other or into its solid, or kNever.
/// Grazing and parting do not count. It is zero for faces that show their solids to overlap.
double firstPress(const Face& moving, const Face& fixed, double rounding);

/// If the triangle's shadow along z has no width, a unit vector across that shadow; otherwise zero.
Vec3 edgeOnNormal(const Corners& triangle, double rounding);

}  // namespace octobb::geometry
