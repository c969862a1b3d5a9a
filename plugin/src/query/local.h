// Queries on one mesh in its own frame, with no checks, for the library's inner loops.
#pragma once

#include <octobb/queries.h>

#include <optional>

#include "query/mesh/mesh_data.h"

namespace octobb::query {

/// As castRay(), but `ray.direction` must be a unit vector.
std::optional<RayHit> nearestHit(const MeshData& mesh, const Ray& ray);
bool anyHit(const MeshData& mesh, const Ray& ray);

/// As closestPoint(), if the surface comes within `limit`.
std::optional<SurfacePoint> nearestPoint(const MeshData& mesh, const Vec3& point, double limit);

/// As contains().
bool holdsPoint(const MeshData& mesh, const Vec3& point);

inline bool holdsDeeperThan(const MeshData& mesh, const Vec3& point, double depth) {
  return holdsPoint(mesh, point) && !nearestPoint(mesh, point, depth);
}

}  // namespace octobb::query
