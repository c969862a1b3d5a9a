#include "contact/convex/separation.h"

#include <array>
#include <limits>
#include <tuple>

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

// The edge or triangle in the frame of the convex shape, where the search needs no rotations.
struct Target {
  Target(const PlacedConvex& convex, const Vec3* meshCorners, int cornerCount)
      : count(cornerCount) {
    for (int i = 0; i < count; ++i) {
      corners[i] = convex.place.rotation.transpose() * (meshCorners[i] - convex.place.position);
    }
  }

  int furthestAlong(const Vec3& direction) const {
    const double first = direction.dot(corners[0]), second = direction.dot(corners[1]);
    if (count == 3 && direction.dot(corners[2]) > std::max(first, second)) return 2;
    return second > first ? 1 : 0;
  }

  Corners corners;
  int count;
};

// The point a + ofB (b - a) + ofC (c - a), of those that it was found among the nearest to the
// origin. `a` is always the newest corner, which that point needs.
struct Blend {
  Vec3 point;
  double squared, ofB, ofC;
};

Blend blendTowards(const Vec3& a, const Vec3& way, bool isB) {
  const double along = -a.dot(way);
  const double share = along > 0 ? std::min(1.0, along / way.squaredNorm()) : 0;
  const Vec3 point = a + share * way;
  return {point, point.squaredNorm(), isB ? share : 0, isB ? 0 : share};
}

Blend nearestBlend(const Vec3& a, const Vec3& b, const Vec3& c) {
  const Vec3 u = b - a, v = c - a, normal = u.cross(v), aside = normal.cross(a);
  const double area = normal.squaredNorm(), ofB = aside.dot(v), ofC = -aside.dot(u);
  if (ofB < 0 && ofC < 0 && -(ofB + ofC) < area) {
    const double inverse = 1 / area, height = normal.dot(a) * inverse;
    return {height * normal, height * height * area, -ofB * inverse, -ofC * inverse};
  }
  const Blend first = blendTowards(a, u, true), second = blendTowards(a, v, false);
  return first.squared <= second.squared ? first : second;
}

// Up to three corners of the difference of the two shapes, and their point nearest to the origin.
class Simplex {
 public:
  enum class Growth { kNearer, kNoNearer, kHoldsOrigin };

  Simplex(const Vec3& corner, int source)
      : corners_{corner, corner, corner},
        sources_{source},
        blend_{corner, corner.squaredNorm(), 0, 0} {}

  const Vec3& nearest() const { return blend_.point; }
  double squaredDistance() const { return blend_.squared; }

  // `source` is the corner of the mesh that `added` comes from.
  Growth grow(const Vec3& added, int source) {
    int b = 0, c = 1;
    Blend next = count_ == 1 ? blendTowards(added, corners_[0] - added, true)
                             : nearestBlend(added, corners_[0], corners_[1]);
    if (count_ == 3) {
      if (enclosesOrigin(added)) return Growth::kHoldsOrigin;
      for (const int first : {1, 2}) {
        const int second = geometry::nextCorner(first);
        const Blend other = nearestBlend(added, corners_[first], corners_[second]);
        if (other.squared < next.squared) std::tie(next, b, c) = std::tie(other, first, second);
      }
    }
    if (next.squared >= blend_.squared) return Growth::kNoNearer;
    if (next.ofB == 0) {
      std::swap(b, c);
      std::swap(next.ofB, next.ofC);
    }
    count_ = 1 + int{next.ofB > 0} + int{next.ofC > 0};
    corners_ = {added, corners_[b], corners_[c]};
    sources_ = {source, sources_[b], sources_[c]};
    blend_ = next;
    return Growth::kNearer;
  }

  // Exactly a corner of the mesh, if no other has a share in it.
  Vec3 pointOn(const Vec3* mesh) const {
    const Vec3& first = mesh[sources_[0]];
    return first + blend_.ofB * (mesh[sources_[1]] - first) +
           blend_.ofC * (mesh[sources_[2]] - first);
  }

 private:
  bool enclosesOrigin(const Vec3& d) const {
    const auto& [a, b, c] = corners_;
    const Vec3 ab = a.cross(b), cd = c.cross(d);
    const Eigen::Vector4d volumes(b.dot(cd), -a.dot(cd), ab.dot(d), -ab.dot(c));
    return volumes.minCoeff() > 0 || volumes.maxCoeff() < 0;
  }

  Corners corners_;
  std::array<int, 3> sources_;
  Blend blend_;
  int count_ = 1;
};

struct Precision {
  double leastGap, looseness;
};

enum class Outcome { kApart, kBeyondReach, kCut };

// Finds the nearest point of the difference of the core, scaled about its centre along its axes,
// and the target.
Outcome findNearest(const Convex& shape, const Vec3& scale, const Target& target, double reach,
                    const Precision& precision, Simplex& simplex) {
  simplex = Simplex(shape.centre - target.corners[0], 0);
  simplex.grow(shape.centre - target.corners[1], 1);
  const Vec3 offset = shape.centre - scale.cwiseProduct(shape.centre);
  for (int i = 0; i < kMostIterations; ++i) {
    // Not at unit length, so that the next support need not wait for a root and a division.
    const Vec3& way = simplex.nearest();
    const int source = target.furthestAlong(way);
    const double distance = std::sqrt(simplex.squaredDistance());
    if (distance <= precision.leastGap) return Outcome::kCut;
    const Vec3 added = scale.cwiseProduct(shape.support(-scale.cwiseProduct(way))) +
                       (offset - target.corners[source]);
    const double atLeast = way.dot(added) * (1 / distance);
    if (atLeast > reach) return Outcome::kBeyondReach;
    const double gap = std::max(0.0, atLeast - shape.rounding);
    if (distance - atLeast <= kConverged * distance + precision.looseness * gap) break;
    const Simplex::Growth growth = simplex.grow(added, source);
    if (growth == Simplex::Growth::kHoldsOrigin) return Outcome::kCut;
    if (growth == Simplex::Growth::kNoNearer) break;
  }
  return Outcome::kApart;
}

}  // namespace

std::optional<Separation> separate(const PlacedConvex& convex, const Vec3* corners, int count,
                                   double reach, double slop, double looseness) {
  const Convex& shape = convex.shape;
  const Target target(convex, corners, count);
  const double leastGap = kLeastGap * slop;
  Simplex simplex(Vec3::Zero(), 0);
  Outcome outcome = findNearest(shape, Vec3::Ones(), target, reach + shape.rounding,
                                {leastGap, looseness}, simplex);
  for (double shrink = slop; outcome == Outcome::kCut && shrink < kShrinkGrowth * shape.radius;
       shrink *= kShrinkGrowth) {
    // By the same length on every side, or a plank would be left by its end and not by its flat.
    const Vec3 half = (shape.bounds.sizes() / 2).cwiseMax(shrink);
    outcome = findNearest(shape, Vec3::Ones() - shrink * half.cwiseInverse(), target,
                          std::numeric_limits<double>::infinity(), {leastGap, 0}, simplex);
  }
  if (outcome != Outcome::kApart) return std::nullopt;
  const Vec3 normal = simplex.nearest().normalized();
  const Vec3& highest = target.corners[target.furthestAlong(normal)];
  return Separation{(convex.place.rotation * normal).normalized(), simplex.pointOn(corners),
                    normal.dot(shape.support(-normal) - highest) - shape.rounding};
}

bool mayCutDeeper(const PlacedConvex& convex, const Corners& triangle, double depth) {
  const Convex& shape = convex.shape;
  const double inCore = depth - shape.rounding;
  if (inCore >= shape.radius) return true;
  Simplex simplex(Vec3::Zero(), 0);
  return findNearest(shape, Vec3::Constant(inCore > 0 ? 1 - inCore / shape.radius : 1),
                     Target(convex, triangle.data(), 3), std::max(0.0, -inCore),
                     {kLeastGap * depth, 0}, simplex) != Outcome::kBeyondReach;
}

}  // namespace octobb::contact
