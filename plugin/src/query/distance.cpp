#include <octobb/queries.h>

#include <algorithm>
#include <limits>
#include <tuple>

#include "geometry/intersection.h"
#include "query/checks.h"
#include "query/placed_pair.h"

namespace octobb {
namespace {

// Between a triangle of the host and one of the guest.
struct TriangleGap {
  double length;
  std::uint32_t host, guest;
  geometry::PointPair points;  // unless the length is zero

  // Ties go by index, so that the order of visits does not matter.
  bool operator<(const TriangleGap& other) const {
    return std::tie(length, host, guest) < std::tie(other.length, other.host, other.guest);
  }
};

TriangleGap measureGap(const query::PlacedPair& pair, std::uint32_t host, std::uint32_t guest) {
  const geometry::Corners a = pair.host().corners(host);
  const geometry::Corners b = pair.guestCorners(guest);
  if (geometry::trianglesMeet(a, b)) return {0, host, guest, {a[0], b[0]}};
  const geometry::PointPair points = geometry::closestOfTriangles(a, b);
  // Zero means collision, so a gap that rounding has closed stays open by the least amount.
  const double length = std::max((points.a - points.b).norm(), std::numeric_limits<double>::min());
  return {length, host, guest, points};
}

std::optional<TriangleGap> leastGap(const query::PlacedPair& pair, double limit) {
  std::optional<TriangleGap> least;
  tree::visitNearest(pair.trees(), limit, 0, [&](std::uint32_t host, std::uint32_t guest) {
    const TriangleGap gap = measureGap(pair, host, guest);
    if (gap.length <= limit && (!least || gap < *least)) least = gap;
    limit = std::min(limit, gap.length);
    return gap.length == 0 ? -1 : limit;
  });
  return least;
}

}  // namespace

std::optional<Distance> distanceWithin(const Mesh& a, const Pose& poseA, const Mesh& b,
                                       const Pose& poseB, double limit) {
  query::checkLength(limit, "the limit");
  const query::PlacedPair pair(a, poseA, b, poseB);
  const std::optional<TriangleGap> gap = leastGap(pair, limit);
  if (const auto shared =
          gap && gap->length == 0
              ? geometry::commonPoint(pair.host().corners(gap->host), pair.guestCorners(gap->guest))
              : pair.heldPoint()) {
    const Vec3 point = pair.hostPose() * *shared;
    return Distance{0, point, point};
  }
  if (!gap) return std::nullopt;
  const Vec3 onHost = pair.hostPose() * gap->points.a;
  const Vec3 onGuest = pair.hostPose() * gap->points.b;
  return pair.hostIsA() ? Distance{gap->length, onHost, onGuest}
                        : Distance{gap->length, onGuest, onHost};
}

Distance distance(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB) {
  return distanceWithin(a, poseA, b, poseB, std::numeric_limits<double>::infinity()).value();
}

bool closerThan(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB,
                double clearance) {
  query::checkLength(clearance, "the clearance");
  const query::PlacedPair pair(a, poseA, b, poseB);
  if (clearance == 0) return false;
  bool closer = false;
  tree::visitNearest(pair.trees(), clearance, clearance,
                     [&](std::uint32_t host, std::uint32_t guest) {
                       closer = measureGap(pair, host, guest).length < clearance;
                       return closer ? -1 : clearance;
                     });
  return closer || pair.heldPoint();
}

}  // namespace octobb
