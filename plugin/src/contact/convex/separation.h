// The gap between a convex shape and an edge or a triangle (Gilbert, Johnson and Keerthi, 1988).
#pragma once

#include <optional>

#include "contact/convex/convex.h"

namespace octobb::contact {

/// A convex shape in the frame of a mesh.
struct PlacedConvex {
  PlacedConvex(const Convex& convex, const Pose& pose)
      : shape(convex), place(pose), centre(pose * convex.centre) {}

  /// The point of the core that lies furthest against the unit normal.
  Vec3 lowest(const Vec3& normal) const {
    return place * shape.support(-(place.rotation.transpose() * normal));
  }
  /// How far the whole shape stands above a plane.
  double heightOver(const Vec3& normal, const Vec3& origin) const {
    return normal.dot(lowest(normal) - origin) - shape.rounding;
  }

  const Convex& shape;
  Pose place;
  Vec3 centre;
};

struct Separation {
  Vec3 normal;  // towards the convex shape
  Vec3 point;   // on the edge or triangle
  double gap;   // along the normal; negative in overlap
};

/// `corners` are the two of an edge or the three of a triangle. Nothing if the gap is wider than
/// `reach`, or the shape's very centre lies on them. Where they cut the core, the normal is that
/// of the core when shrunk, by `slop` at first, until they no longer do. The gap may fall short by
/// the share `looseness` of itself.
std::optional<Separation> separate(const PlacedConvex& convex, const Vec3* corners, int count,
                                   double reach, double slop, double looseness = 0);

/// False proves that the triangle is no deeper in the shape than `depth`. It is quicker than
/// separate().
bool mayCutDeeper(const PlacedConvex& convex, const Corners& triangle, double depth);

}  // namespace octobb::contact
