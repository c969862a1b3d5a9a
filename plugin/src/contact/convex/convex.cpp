#include "contact/convex/convex.h"

#include <cmath>
#include <utility>

#include "geometry/angles.h"

namespace octobb::contact {
namespace {

// Count. Points round a disc; fewer would let it tip over an edge too soon.
constexpr int kRimFeet = 8;
// Sine. A disc that leans by more rolls on its rim, and stands on one point.
constexpr double kFlatDiscSine = 0.3;
// Sine. Up to this lean a disc lies flat, and its lowest point is anywhere.
constexpr double kLevelDiscSine = 1e-3;
// Cosine. A point of a rolling rim that is this near the lowest would be struck as it comes down.
constexpr double kBesideLowestCosine = 0.7;
// Sine. A support point that moves much further than a curve would under this tilt has crossed a
// flat, and the far end of the flat is a foot too.
constexpr double kProbeTilt = 0.03;
constexpr double kJumpFactor = 4;
constexpr int kProbes = 6;
// Tangent. The points that lead this far aside come down if a blow turns the shape, but are too
// far round a curve to be struck as it rolls.
constexpr double kWideTilt = 1.5;
const Vec3 kSkew(0.48, 0.6, 0.64);

}  // namespace

Extent Convex::extent() const {
  const Vec3 half = bounds.sizes() / 2;
  const double middleSide = half.sum() - half.maxCoeff() - half.minCoeff();
  return {centre, radius + rounding, middleSide + rounding, 2 * (half.minCoeff() + rounding)};
}

void PointHull::measure() {
  bounds.setEmpty();
  centre.setZero();
  for (const Vec3& point : points) {
    bounds.extend(point);
    centre += point;
  }
  centre /= static_cast<double>(points.size());
  double squared = 0;
  for (const Vec3& point : points) squared = std::max(squared, (point - centre).squaredNorm());
  radius = std::sqrt(squared);
  spinAxis = points.size() == 2 ? (points[1] - points[0]).normalized() : Vec3::Zero();
}

Vec3 PointHull::support(const Vec3& direction) const {
  const Vec3* best = points.data();
  double furthest = direction.dot(*best);
  for (const Vec3& point : points) {
    const double along = direction.dot(point);
    best = along > furthest ? &point : best;
    furthest = std::max(furthest, along);
  }
  return *best;
}

void PointHull::feet(const Vec3& down, double height, std::vector<Probe>& found,
                     std::vector<std::uint32_t>& names) const {
  const double least = down.dot(support(down)) - height;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (down.dot(points[i]) < least) continue;
    found.push_back({points[i], points[i]});
    names.push_back(i);
  }
}

Frustum::Frustum(int axis, double halfHeight, double lowerRadius, double upperRadius)
    : axis_(axis), halfHeight_(halfHeight), radius_{lowerRadius, upperRadius} {
  spinAxis = Vec3::Unit(axis);
  Vec3 half = Vec3::Constant(std::max(lowerRadius, upperRadius));
  half[axis] = halfHeight;
  bounds = Box(-half, half);
  radius = std::sqrt(half.squaredNorm() - half[(axis + 1) % 3] * half[(axis + 1) % 3]);
}

Vec3 Frustum::support(const Vec3& direction) const {
  const Vec3 radial = radialPart(direction);
  const double lean = radial.norm();
  const int end = int{2 * halfHeight_ * direction.dot(spinAxis) > (radius_[0] - radius_[1]) * lean};
  return discCentre(end) + (lean > 0 ? radius_[end] / lean : 0) * radial;
}

void Frustum::feet(const Vec3& down, double height, std::vector<Probe>& found,
                   std::vector<std::uint32_t>& names) const {
  const double least = down.dot(support(down)) - height;
  const double lean = radialPart(down).norm();
  const Vec3 outwards = radialPart(down).normalized();
  const auto offer = [&](const Probe& foot, int name) {
    if (down.dot(foot.point) < least) return;
    found.push_back(foot);
    names.push_back(static_cast<std::uint32_t>(name));
  };
  for (int end = 0; end < 2; ++end) {
    const Vec3 middle = discCentre(end);
    const bool isLevel = lean <= kLevelDiscSine && radius_[end] > 0;
    if (!isLevel) offer({middle + radius_[end] * outwards, middle}, end);
    if (radius_[end] == 0 || lean > kFlatDiscSine || down.dot(middle) + lean * radius_[end] < least)
      continue;
    for (int i = 0; i < kRimFeet; ++i) {
      Vec3 spoke = Vec3::Zero();
      spoke[(axis_ + 1) % 3] = std::cos(kWholeTurn * i / kRimFeet);
      spoke[(axis_ + 2) % 3] = std::sin(kWholeTurn * i / kRimFeet);
      const Vec3 point = middle + radius_[end] * spoke;
      if (isLevel || spoke.dot(outwards) < kBesideLowestCosine)
        offer({point, point}, 2 + end * kRimFeet + i);
    }
  }
}

SupportHull::SupportHull(std::function<Vec3(const Vec3&)> function)
    : function_(std::move(function)) {
  for (int k = 0; k < 6; ++k) {
    const Vec3 axis = Vec3::Unit(k / 2) * (k % 2 == 0 ? 1 : -1);
    bounds.extend(function_(axis));
    // Along its own axes, a box would give the same side of every flat, and an off-centre mean.
    centre += function_(axis - 2 * kSkew * kSkew.dot(axis)) / 6;
  }
  radius = (bounds.max() - centre).cwiseMax(centre - bounds.min()).norm();
}

void SupportHull::feet(const Vec3& down, double height, std::vector<Probe>& found,
                       std::vector<std::uint32_t>& names) const {
  // Axes that do not spin as `down` wavers about one of the shape's own.
  const Vec3 skew = std::abs(down.dot(kSkew)) < 0.9 ? kSkew : Vec3::UnitX();
  const Vec3 first = down.cross(skew).normalized(), second = down.cross(first);
  const Vec3 lowest = function_(down);
  const double size = bounds.diagonal().norm() / 2;
  const std::size_t begin = found.size();
  const auto offer = [&](const Vec3& point, int name) {
    const auto isSame = [&](const Probe& foot) {
      return (foot.point - point).norm() < kRim * size;
    };
    if (down.dot(lowest - point) > height ||
        std::any_of(found.begin() + begin, found.end(), isSame)) {
      return;
    }
    found.push_back({point, point});
    names.push_back(static_cast<std::uint32_t>(name));
  };
  offer(lowest, 0);
  double curveRadius = 0;
  for (int i = 0; i < kProbes; ++i) {
    const double angle = kWholeTurn * i / kProbes;
    const Vec3 aside = std::cos(angle) * first + std::sin(angle) * second;
    const Vec3 away = function_((down + kProbeTilt * aside).normalized()) - lowest;
    if (away.norm() > kJumpFactor * kProbeTilt * size) {
      // Tilting straight along the flat finds its end, and not a point of the curve beside it.
      offer(function_((down + kProbeTilt * away.normalized()).normalized()), 1 + i);
    } else {
      curveRadius = std::max(curveRadius, away.norm() / kProbeTilt);
    }
  }
  // A curve rolls about its own centre, which must not be above the shape's.
  const Vec3 toCarrier = -down * std::min(curveRadius, down.dot(lowest - centre));
  for (std::size_t i = begin; i < found.size(); ++i) found[i].carrier += toCarrier;
  for (int i = 0; i < kProbes; ++i) {
    const double angle = kWholeTurn * (i + 0.5) / kProbes;
    const Vec3 aside = std::cos(angle) * first + std::sin(angle) * second;
    offer(function_((down + kWideTilt * aside).normalized()), 1 + kProbes + i);
  }
}

}  // namespace octobb::contact
