// Queries on placed meshes. All are thread-safe, and all points and directions are in the world.
// A pose that is not finite or not rigid, a point that is not finite, a direction that is zero or
// not finite, and a length that is negative or NaN throw std::invalid_argument.
#pragma once

#include <octobb/mesh.h>

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

namespace octobb {

/// True if the surfaces touch or cross, or one closed mesh holds a piece of the other.
bool collide(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB);

struct TrianglePair {
  std::uint32_t a, b;
};

/// Every pair of triangles that touch or cross, by the caller's own indices, each once.
std::vector<TrianglePair> intersectingTriangles(const Mesh& a, const Pose& poseA, const Mesh& b,
                                                const Pose& poseB);

struct Distance {
  double value;
  Vec3 pointA, pointB;
};

/// The least distance and two points that far apart. It is zero exactly where collide() is true,
/// and both points are then one point that the two parts share.
Distance distance(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB);

/// distance() if that is at most `limit`, and otherwise nothing. A low limit makes it faster.
std::optional<Distance> distanceWithin(const Mesh& a, const Pose& poseA, const Mesh& b,
                                       const Pose& poseB, double limit);

/// Whether distance() is less than `clearance`. It stops at the first proof.
bool closerThan(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB,
                double clearance);

/// How far `a` can slide along `direction` before it meets `b`; infinity if it does not within
/// `maxTravel`. From a clear start that is the first touch. From a touching start it is where `a`
/// first presses in: sliding along and leaving are free. Parts that already overlap have no travel.
double freeTravel(const Mesh& a, const Pose& poseA, const Vec3& direction, const Mesh& b,
                  const Pose& poseB, double maxTravel = std::numeric_limits<double>::infinity());

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< Of any length; distances along the ray are true lengths.
  double maxDistance = std::numeric_limits<double>::infinity();
  /// Passes through faces whose normal n has direction . n >= 0.
  bool skipBackFaces = false;
};

/// Normals, here and below, are unit vectors. They point out of a closed mesh however it is wound,
/// and follow the winding of an open one.
struct RayHit {
  double distance;
  std::uint32_t triangle;
  Vec3 point;
  Vec3 normal;
};

/// The nearest hit. No ray slips between triangles that share an edge or a vertex.
std::optional<RayHit> castRay(const Mesh& mesh, const Pose& pose, const Ray& ray);

/// Whether castRay() finds a hit. It stops at the first.
bool rayHits(const Mesh& mesh, const Pose& pose, const Ray& ray);

struct SurfacePoint {
  double distance;
  std::uint32_t triangle;
  Vec3 point;
  Vec3 normal;  ///< That of the triangle; zero if it has no area.
};

/// The point of the surface that is nearest to `point`.
SurfacePoint closestPoint(const Mesh& mesh, const Pose& pose, const Vec3& point);

/// The distance to the surface, negative inside a closed mesh.
double signedDistance(const Mesh& mesh, const Pose& pose, const Vec3& point);

/// Whether the mesh is closed and the point lies in its solid or on its surface.
bool contains(const Mesh& mesh, const Pose& pose, const Vec3& point);

}  // namespace octobb
