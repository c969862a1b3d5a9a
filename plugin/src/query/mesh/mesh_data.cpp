#include "query/mesh/mesh_data.h"

namespace octobb {

Vec3 MeshData::trustedNormal(std::uint32_t triangle) const {
  // The least height, as a share of the longest edge. Coordinates that were floats tilt a thinner
  // triangle any way.
  constexpr double kLeastAspect = 1e-5;
  const geometry::Corners own = corners(triangle);
  double longest = 0;
  for (int i = 0; i < 3; ++i) {
    longest = std::max(longest, geometry::edgeOf(own, i).squaredNorm());
  }
  const Vec3 normal = outwardNormal(triangle);
  return normal.norm() > kLeastAspect * longest ? normal.normalized() : Vec3::Zero();
}

Box MeshData::tightBounds(const Pose& pose) const {
  if (pose.rotation.isIdentity(0)) return tree.bounds.translated(pose.position);
  Box box;
  for (const Triangle& triangle : triangles) {
    for (const std::uint32_t vertex : triangle) box.extend(pose * vertices[vertex]);
  }
  return box;
}

}  // namespace octobb
