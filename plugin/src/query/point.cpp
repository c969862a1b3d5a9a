#include <octobb/queries.h>

#include <limits>

#include "query/checks.h"
#include "query/local.h"
#include "query/mesh/winding.h"
#include "tree/walk.h"

namespace octobb {
namespace {

Vec3 checkedLocalPoint(const Pose& pose, const Vec3& point) {
  query::checkPose(pose, "the pose");
  query::checkPoint(point, "the point");
  return pose.rotation.transpose() * (point - pose.position);
}

}  // namespace

std::optional<SurfacePoint> query::nearestPoint(const MeshData& mesh, const Vec3& point,
                                                double limit) {
  std::optional<SurfacePoint> nearest;
  tree::visitNear(mesh.tree, point, limit, [&](std::uint32_t triangle) {
    const Vec3 closest = geometry::closestOnTriangle(point, mesh.corners(triangle));
    const double distance = (closest - point).norm();
    // Ties go by index, so that the order of visits does not matter.
    if (distance < limit || (distance == limit && (!nearest || triangle < nearest->triangle))) {
      nearest = {distance, triangle, closest, Vec3::Zero()};
      limit = distance;
    }
    return limit;
  });
  if (nearest) nearest->normal = mesh.outwardNormal(nearest->triangle).normalized();
  return nearest;
}

bool query::holdsPoint(const MeshData& mesh, const Vec3& point) {
  const Solid& solid = mesh.solid();
  return solid.report.closed &&
         windsAround(mesh, point, solid.report.crackedEdges > 0,
                     [&](std::uint32_t triangle) { return solid.isReversed(triangle) ? -1 : 1; });
}

SurfacePoint closestPoint(const Mesh& mesh, const Pose& pose, const Vec3& point) {
  SurfacePoint nearest = query::nearestPoint(mesh.data(), checkedLocalPoint(pose, point),
                                             std::numeric_limits<double>::infinity())
                             .value();
  nearest.point = pose * nearest.point;
  nearest.normal = pose.rotation * nearest.normal;
  return nearest;
}

double signedDistance(const Mesh& mesh, const Pose& pose, const Vec3& point) {
  const double distance = closestPoint(mesh, pose, point).distance;
  return distance > 0 && contains(mesh, pose, point) ? -distance : distance;
}

bool contains(const Mesh& mesh, const Pose& pose, const Vec3& point) {
  return query::holdsPoint(mesh.data(), checkedLocalPoint(pose, point));
}

}  // namespace octobb
