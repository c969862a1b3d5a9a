#include "contact/depth/intrusion.h"

#include <algorithm>
#include <limits>

#include "query/local.h"

namespace octobb::contact {
namespace {

double overlapAlong(const Vec3& axis, const geometry::Corners& a, const geometry::Corners& b) {
  const Vec3 onA(0, axis.dot(a[1] - a[0]), axis.dot(a[2] - a[0]));
  const Vec3 onB(axis.dot(b[0] - a[0]), axis.dot(b[1] - a[0]), axis.dot(b[2] - a[0]));
  return std::min(onA.maxCoeff() - onB.minCoeff(), onB.maxCoeff() - onA.minCoeff());
}

}  // namespace

double partingTravel(const geometry::Corners& a, const Vec3& normalA, const geometry::Corners& b,
                     const Vec3& normalB, double enough) {
  double least = std::min(overlapAlong(normalA, a, b), overlapAlong(normalB, a, b));
  for (int i = 0; i < 3 && least > enough; ++i) {
    for (int j = 0; j < 3; ++j) {
      const Vec3 axis = geometry::edgeOf(a, i).cross(geometry::edgeOf(b, j));
      if (!axis.isZero(0)) least = std::min(least, overlapAlong(axis, a, b) / axis.norm());
    }
  }
  return least;
}

std::optional<Intrusion> intrusionAt(const MeshData& host, const Vec3& point) {
  if (!host.tree.bounds.contains(point) || !query::holdsPoint(host, point)) return std::nullopt;
  const SurfacePoint exit =
      *query::nearestPoint(host, point, std::numeric_limits<double>::infinity());
  return Intrusion{point, exit.distance, exit.triangle};
}

std::optional<Intrusion> intrusionOf(const MeshData& guest, std::uint32_t triangle,
                                     const Pose& place, const MeshData& host, double inset) {
  const geometry::Corners corners = guest.corners(triangle);
  const Vec3 middle = (corners[0] + corners[1] + corners[2]) / 3;
  std::optional<Intrusion> onSurface = intrusionAt(host, place * middle);
  const Vec3 inward = -guest.outwardNormal(triangle).normalized();
  if ((onSurface && onSurface->depth > inset) || inward.isZero(0)) return onSurface;
  const Vec3 under = middle + inset * inward;
  if (!intrusionAt(host, place * under) || !query::holdsPoint(guest, under)) return onSurface;

  // The two share a wall from the same side. Halfway through the guest they are deepest.
  const std::optional<RayHit> farWall = query::nearestHit(guest, {under, inward});
  Vec3 inner = farWall ? Vec3((middle + farWall->point) / 2) : under;
  if (!intrusionAt(host, place * inner)) inner = under;
  std::optional<Intrusion> inBoth = intrusionAt(host, place * inner);
  inBoth->depth += intrusionAt(guest, inner).value_or(Intrusion{inner, 0, 0}).depth;
  return inBoth;
}

}  // namespace octobb::contact
