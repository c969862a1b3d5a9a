#include "geometry/slide.h"

#include <algorithm>
#include <cmath>

namespace octobb::geometry {
namespace {

// The shifts of `moving` along a unit axis at which the triangles' projections meet.
struct ShiftRange {
  double low, high;

  ShiftRange(const Corners& moving, const Corners& fixed, const Vec3& axis) {
    const Vec3 p(axis.dot(moving[0]), axis.dot(moving[1]), axis.dot(moving[2]));
    const Vec3 q(axis.dot(fixed[0]), axis.dot(fixed[1]), axis.dot(fixed[2]));
    low = q.minCoeff() - p.maxCoeff();
    high = q.maxCoeff() - p.minCoeff();
  }
  // Negative for a gap.
  double overlap() const { return std::min(-low, high); }
};

// Whether the projections on the six edge normals in a plane all overlap by more than `least`.
bool overlapInPlane(const Corners& a, const Corners& b, const Vec3& planeNormal, double least) {
  for (int i = 0; i < 6; ++i) {
    const Vec3 axis = edgeOf(i < 3 ? a : b, i % 3).cross(planeNormal);
    const double length = axis.norm();
    if (length > 0 && ShiftRange(a, b, axis / length).overlap() <= least) return false;
  }
  return true;
}

bool shadowsOverlap(const Corners& a, const Corners& b, double least) {
  // Shadows that are points, or lie on one line, are parted by no edge normal.
  return ShiftRange(a, b, Vec3::UnitX()).overlap() > least &&
         ShiftRange(a, b, Vec3::UnitY()).overlap() > least &&
         overlapInPlane(a, b, Vec3::UnitZ(), least);
}

// When triangles whose shadows overlap meet and part.
class Encounter {
 public:
  Encounter(const Corners& moving, const Corners& fixed, double rounding)
      : moving_(moving), fixed_(fixed), rounding_(rounding) {
    addAxis(areaNormal(moving));
    addAxis(areaNormal(fixed));
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) addAxis(edgeOf(moving, i).cross(edgeOf(fixed, j)));
    }
    // These part degenerate triangles, and those that slide in one plane.
    addAxis(Vec3::UnitZ());
    for (int i = 0; i < 6; ++i) {
      const Vec3 edge = edgeOf(i < 3 ? moving : fixed, i % 3);
      addAxis(edge.cross(Vec3::UnitZ()).cross(edge));
    }
  }

  bool happens() const { return std::max(earliest_, 0.0) <= latest_; }
  // Zero if they touch at the start.
  double start() const {
    return earliest_ <= 0 ? 0 : std::min(std::max(start_, earliest_), latest_);
  }
  // At the start, `moving` has not yet entered `fixed`, or has already left it, or both if they lie
  // flat on each other.
  bool isAhead() const { return ahead_; }
  bool isBehind() const { return !behindAxis_.isZero(0); }
  const Vec3& behindAxis() const { return behindAxis_; }

 private:
  void addAxis(Vec3 axis) {
    // Along an axis slower than this, rounding would decide the time of a graze.
    constexpr double kLeastSpeed = 1e-7;
    const double length = axis.norm();
    if (axis.z() == 0 || length == 0) return;
    axis /= std::copysign(length, axis.z());
    const double speed = axis.z();
    const ShiftRange range(moving_, fixed_, axis);
    earliest_ = std::max(earliest_, (range.low - rounding_) / speed);
    latest_ = std::min(latest_, (range.high + rounding_) / speed);
    if (speed > kLeastSpeed) start_ = std::max(start_, range.low / speed);
    ahead_ = ahead_ || range.low >= -rounding_;
    if (range.high <= rounding_ && !isBehind()) behindAxis_ = axis;
  }

  const Corners &moving_, &fixed_;
  double rounding_;
  double earliest_ = -kNever, latest_ = kNever;  // allowing for rounding
  double start_ = 0;                             // not allowing for it
  bool ahead_ = false;
  Vec3 behindAxis_ = Vec3::Zero();
};

Vec3 longestEdge(const Corners& t) {
  Vec3 longest = edgeOf(t, 0);
  for (const int i : {1, 2}) {
    if (edgeOf(t, i).squaredNorm() > longest.squaredNorm()) longest = edgeOf(t, i);
  }
  return longest;
}

// The unit normal; zero for a triangle so narrow that rounding decides it.
Vec3 trustedNormal(const Corners& t, double rounding) {
  const Vec3 normal = areaNormal(t);
  const double length = normal.norm();
  return length > rounding * longestEdge(t).norm() ? Vec3(normal / length) : Vec3::Zero();
}

// Faces that share a patch and look the same way have the same space behind them.
bool backOntoSameSpace(const Face& a, const Face& b, double rounding) {
  if (!a.solid || !b.solid) return false;
  const Vec3 areaA = areaNormal(a.corners);
  const Vec3 areaB = areaNormal(b.corners);
  if (areaA.dot(areaB) <= 0) return false;
  const bool aIsLarger = areaA.squaredNorm() > areaB.squaredNorm();
  const Vec3 normal = (aIsLarger ? areaA : areaB).normalized();
  const ShiftRange range(a.corners, b.corners, normal);
  return range.low >= -rounding && range.high <= rounding &&
         !trustedNormal(aIsLarger ? b.corners : a.corners, rounding).isZero(0) &&
         overlapInPlane(a.corners, b.corners, normal, rounding);
}

// Faces that lie flat on each other part in either direction, unless a solid is in the way.
bool pressesFlat(const Face& moving, const Face& fixed, const Vec3& forwards, double rounding) {
  const auto looksAlong = [&](const Face& face, const Vec3& direction) {
    return !face.solid || trustedNormal(face.corners, rounding).dot(direction) > 0.5;
  };
  return (moving.solid || fixed.solid) && looksAlong(moving, forwards) &&
         looksAlong(fixed, -forwards);
}

}  // namespace

double firstTouch(const Corners& moving, const Corners& fixed, double rounding) {
  if (!shadowsOverlap(moving, fixed, -rounding)) return kNever;
  const Encounter encounter(moving, fixed, rounding);
  return encounter.happens() ? encounter.start() : kNever;
}

double firstPress(const Face& moving, const Face& fixed, double rounding) {
  if (backOntoSameSpace(moving, fixed, rounding)) return 0;
  if (!shadowsOverlap(moving.corners, fixed.corners, rounding)) return kNever;
  const Encounter encounter(moving.corners, fixed.corners, rounding);
  if (!encounter.isBehind()) return encounter.start();
  return encounter.isAhead() && pressesFlat(moving, fixed, encounter.behindAxis(), rounding)
             ? 0
             : kNever;
}

Vec3 edgeOnNormal(const Corners& triangle, double rounding) {
  Corners shadow = triangle;
  for (Vec3& corner : shadow) corner.z() = 0;
  if (!trustedNormal(shadow, rounding).isZero(0)) return Vec3::Zero();
  const Vec3 along = longestEdge(shadow);
  // Any direction is across a point; this one is unlikely to follow an edge of the other mesh.
  if (along.norm() <= rounding) return {std::cos(1.0), std::sin(1.0), 0};
  return along.cross(Vec3::UnitZ()).normalized();
}

}  // namespace octobb::geometry
