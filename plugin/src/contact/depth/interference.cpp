#include <octobb/contacts.h>
#include <octobb/queries.h>

#include <algorithm>
#include <limits>

#include "contact/depth/intrusion.h"
#include "query/placed_pair.h"

namespace octobb {
namespace {

// Count, for each mesh, of the triangles that are tested where they cross, and again all over.
constexpr std::size_t kProbedTriangles = 48;
// Share of the smaller mesh's diagonal. Less than any wall is thick, and more than rounding.
constexpr double kProbeInset = 1e-4;

void deepenTo(double depth, const Vec3& point, Interference& worst) {
  if (depth > worst.depth) worst = {depth, point};
}

// `place` is that of a in b's frame, and so is `worst`.
void deepenByCrossing(const MeshData& a, const Pose& place, const MeshData& b, TrianglePair pair,
                      Interference& worst) {
  const geometry::Corners onA = place * a.corners(pair.a), onB = b.corners(pair.b);
  const double depth = contact::partingTravel(onA, geometry::areaNormal(onA).normalized(), onB,
                                              geometry::areaNormal(onB).normalized(), worst.depth);
  if (depth > worst.depth) worst = {depth, geometry::commonPoint(onA, onB)};
}

// The result is in the host's frame.
Interference deepestIntrusion(const MeshData& guest, const Pose& place, const MeshData& host,
                              const std::vector<TrianglePair>& pairs,
                              std::uint32_t TrianglePair::*side) {
  const double inset = kProbeInset * std::min(guest.tree.bounds.diagonal().norm(),
                                              host.tree.bounds.diagonal().norm());
  Interference worst;
  const auto offer = [&worst](const std::optional<contact::Intrusion>& intrusion) {
    if (intrusion) deepenTo(intrusion->depth, intrusion->point, worst);
  };
  const auto probe = [&](std::uint32_t triangle) {
    offer(contact::intrusionOf(guest, triangle, place, host, inset));
    for (const Vec3& corner : guest.corners(triangle)) {
      offer(contact::intrusionAt(host, place * corner));
    }
  };
  for (std::size_t i = 0; i < pairs.size(); i += 1 + pairs.size() / kProbedTriangles) {
    probe(pairs[i].*side);
  }
  const std::vector<std::uint32_t>& all = guest.tree.order;
  for (std::size_t i = 0; i < all.size(); i += 1 + all.size() / kProbedTriangles) probe(all[i]);
  // A small shell may lie inside, far from every sample.
  for (const query::ShellExtremes& shell : guest.solid().shells) {
    for (const std::uint32_t v : shell)
      offer(contact::intrusionAt(host, place * guest.vertices[v]));
  }
  return worst;
}

}  // namespace

Interference contact::interferenceUpTo(const Mesh& a, const Pose& poseA, const Mesh& b,
                                       const Pose& poseB, double enough) {
  const query::PlacedPair placed(a, poseA, b, poseB);
  const Pose place = poseB.inverse() * poseA;
  std::vector<TrianglePair> pairs;
  Interference crossing;
  placed.forEachMeeting([&](TrianglePair pair) {
    pairs.push_back(pair);
    deepenByCrossing(a.data(), place, b.data(), pair, crossing);
    return crossing.depth > enough;
  });
  if (pairs.empty() && !placed.heldPoint()) return {};
  Interference worst;
  deepenTo(crossing.depth, poseB * crossing.point, worst);
  if (worst.depth > enough) return worst;
  const Interference inB = deepestIntrusion(a.data(), place, b.data(), pairs, &TrianglePair::a);
  deepenTo(inB.depth, poseB * inB.point, worst);
  const Interference inA =
      deepestIntrusion(b.data(), place.inverse(), a.data(), pairs, &TrianglePair::b);
  deepenTo(inA.depth, poseA * inA.point, worst);
  return worst;
}

Interference interference(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB) {
  return contact::interferenceUpTo(a, poseA, b, poseB, std::numeric_limits<double>::infinity());
}

}  // namespace octobb
