#include <octobb/queries.h>

#include "geometry/ray_triangle.h"
#include "query/checks.h"
#include "query/local.h"
#include "tree/walk.h"

namespace octobb {
namespace {

struct RayCrossing {
  double distance;
  std::uint32_t triangle;
};

std::optional<RayCrossing> findCrossing(const MeshData& mesh, const Ray& ray, bool anyWillDo) {
  const geometry::ShearedRay sheared(ray.origin, ray.direction);
  std::optional<RayCrossing> nearest;
  double end = ray.maxDistance;
  tree::visitSegment(mesh.tree, {ray.origin, ray.direction, end}, [&](std::uint32_t triangle) {
    const std::optional<double> distance = sheared.crossing(mesh.corners(triangle));
    if (!distance || *distance < 0 || *distance > end) return end;
    // Ties go by index, so that the order of visits does not matter.
    if (nearest && *distance == end && triangle > nearest->triangle) return end;
    // A triangle without area has only rounding to be hit by, and no normal.
    const Vec3 normal = ray.skipBackFaces ? mesh.outwardNormal(triangle)
                                          : geometry::areaNormal(mesh.corners(triangle));
    if (ray.skipBackFaces ? ray.direction.dot(normal) >= 0 : normal.isZero(0)) return end;
    end = *distance;
    nearest = {end, triangle};
    return anyWillDo ? -1 : end;
  });
  return nearest;
}

Ray checkedLocalRay(const Pose& pose, const Ray& ray) {
  query::checkPose(pose, "the pose");
  query::checkPoint(ray.origin, "the ray's origin");
  query::checkLength(ray.maxDistance, "the ray's maxDistance");
  const Vec3 direction = query::checkDirection(ray.direction, "the ray's direction");
  return {pose.rotation.transpose() * (ray.origin - pose.position),
          pose.rotation.transpose() * direction, ray.maxDistance, ray.skipBackFaces};
}

}  // namespace

std::optional<RayHit> query::nearestHit(const MeshData& mesh, const Ray& ray) {
  const std::optional<RayCrossing> hit = findCrossing(mesh, ray, false);
  if (!hit) return std::nullopt;
  return RayHit{hit->distance, hit->triangle, ray.origin + hit->distance * ray.direction,
                mesh.outwardNormal(hit->triangle).normalized()};
}

bool query::anyHit(const MeshData& mesh, const Ray& ray) {
  return findCrossing(mesh, ray, true).has_value();
}

std::optional<RayHit> castRay(const Mesh& mesh, const Pose& pose, const Ray& ray) {
  std::optional<RayHit> hit = query::nearestHit(mesh.data(), checkedLocalRay(pose, ray));
  if (hit) {
    hit->point = pose * hit->point;
    hit->normal = pose.rotation * hit->normal;
  }
  return hit;
}

bool rayHits(const Mesh& mesh, const Pose& pose, const Ray& ray) {
  return query::anyHit(mesh.data(), checkedLocalRay(pose, ray));
}

}  // namespace octobb
