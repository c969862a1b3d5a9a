#include "contact/separation.h"

#include <array>
#include <limits>

namespace octobb::contact {
namespace {

// Count. Flat shapes need a handful of iterations; curved ones halve their error with each.
constexpr int kMostIterations = 48;
// Share of the distance to which it is found.
constexpr double kConverged = 1e-7;
// Share of the slop. The direction of a shorter gap is lost in rounding.
constexpr double kLeastGap = 0.01;
// Factor by which the shrinking of a core grows from try to try.
constexpr double kShrinkGrowth = 4;

// A corner of the difference of the two shapes, and the corner of the mesh that gave it.
struct Corner {
  Vec3 difference, onMesh;
};

// Up to three corners, and the point of their hull that is nearest to the origin.
struct Simplex {
  std::array<Corner, 3> corners;
  int count = 0;
  Corner nearest;

  double squaredDistance() const { return nearest.difference.squaredNorm(); }
};

Simplex nearestOn(const Corner& a, const Corner& b) {
  const Vec3 way = b.difference - a.difference;
  const double along = -a.difference.dot(way), length = way.squaredNorm();
  if (along <= 0) return {{a, a, a}, 1, a};
  if (along >= length) return {{b, b, b}, 1, b};
  const double share = along / length;
  return {{a, b, b}, 2, {a.difference + share * way, a.onMesh + share * (b.onMesh - a.onMesh)}};
}

Simplex nearer(const Simplex& x, const Simplex& y) {
  return x.squaredDistance() <= y.squaredDistance() ? x : y;
}

// `a` is the newest corner, which the nearest point always needs.
Simplex nearestOn(const Corner& a, const Corner& b, const Corner& c) {
  const Vec3 u = b.difference - a.difference, v = c.difference - a.difference, normal = u.cross(v);
  const double area = normal.squaredNorm();
  const double ofB = v.cross(a.difference).dot(normal), ofC = a.difference.cross(u).dot(normal);
  if (!(ofB > 0 && ofC > 0 && ofB + ofC < area)) return nearer(nearestOn(a, b), nearestOn(a, c));
  const Vec3 onMesh = a.onMesh + (ofB * (b.onMesh - a.onMesh) + ofC * (c.onMesh - a.onMesh)) / area;
  return {{a, b, c}, 3, {normal * (normal.dot(a.difference) / area), onMesh}};
}

bool enclosesOrigin(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
  const Eigen::Vector4d volumes(b.cross(c).dot(d), -a.cross(c).dot(d), a.cross(b).dot(d),
                                -a.cross(b).dot(c));
  return volumes.minCoeff() > 0 || volumes.maxCoeff() < 0;
}

// Nothing if the grown simplex holds the origin.
std::optional<Simplex> grown(const Simplex& simplex, const Corner& added) {
  const auto& [a, b, c] = simplex.corners;
  if (simplex.count == 1) return nearestOn(added, a);
  if (simplex.count == 2) return nearestOn(added, a, b);
  if (enclosesOrigin(a.difference, b.difference, c.difference, added.difference)) return {};
  return nearer(nearestOn(added, a, b), nearer(nearestOn(added, b, c), nearestOn(added, c, a)));
}

const Vec3& highest(const Vec3* corners, int count, const Vec3& normal) {
  return *std::max_element(corners, corners + count, [&normal](const Vec3& x, const Vec3& y) {
    return normal.dot(x) < normal.dot(y);
  });
}

enum class Outcome { kApart, kBeyondReach, kCut };

// The nearest point of the difference of the core, scaled about its centre, and the corners.
Outcome findNearest(const PlacedConvex& convex, double scale, const Vec3* corners, int count,
                    double reach, double leastGap, double looseness, Corner& nearest) {
  const Vec3 start = geometry::closestOnSegment(convex.centre, corners[0], corners[1]);
  const Corner first{convex.centre - start, start};
  Simplex simplex{{first, first, first}, 1, first};
  for (int i = 0; i < kMostIterations; ++i) {
    const double distance = std::sqrt(simplex.squaredDistance());
    if (distance <= leastGap) return Outcome::kCut;
    const Vec3 normal = simplex.nearest.difference / distance;
    const Vec3& onMesh = highest(corners, count, normal);
    const Corner added{convex.centre + scale * (convex.lowest(normal) - convex.centre) - onMesh,
                       onMesh};
    const double atLeast = normal.dot(added.difference);
    if (atLeast > reach) return Outcome::kBeyondReach;
    const double gap = std::max(0.0, atLeast - convex.shape.rounding);
    if (distance - atLeast <= kConverged * distance + looseness * gap) break;
    const std::optional<Simplex> next = grown(simplex, added);
    if (!next) return Outcome::kCut;
    if (next->squaredDistance() >= simplex.squaredDistance()) break;
    simplex = *next;
  }
  nearest = simplex.nearest;
  return Outcome::kApart;
}

}  // namespace

std::optional<Separation> separate(const PlacedConvex& convex, const Vec3* corners, int count,
                                   double reach, double slop, double looseness) {
  const double coreSize = convex.shape.bounds.diagonal().norm() / 2;
  const double leastGap = kLeastGap * slop;
  Corner nearest;
  Outcome outcome = findNearest(convex, 1, corners, count, reach + convex.shape.rounding, leastGap,
                                looseness, nearest);
  double shrink = slop;
  while (outcome == Outcome::kCut && shrink < kShrinkGrowth * coreSize) {
    outcome = findNearest(convex, std::max(0.0, 1 - shrink / coreSize), corners, count,
                          std::numeric_limits<double>::infinity(), leastGap, 0, nearest);
    shrink *= kShrinkGrowth;
  }
  if (outcome != Outcome::kApart) return std::nullopt;
  const Vec3 normal = nearest.difference.normalized();
  return Separation{normal, nearest.onMesh,
                    convex.heightOver(normal, highest(corners, count, normal))};
}

}  // namespace octobb::contact
