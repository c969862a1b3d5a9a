#include <octobb/queries.h>

#include "geometry/intersection.h"
#include "query/placed_pair.h"

namespace octobb {
namespace {

// Calls found(host's triangle, guest's triangle) for the pairs that meet, until it returns true.
template <class Found>
void forEachMeeting(const query::PlacedPair& pair, const Found& found) {
  tree::visitOverlaps(pair.trees(), [&](std::uint32_t host, std::uint32_t guest) {
    return geometry::trianglesMeet(pair.host().corners(host), pair.guestCorners(guest)) &&
           found(host, guest);
  });
}

}  // namespace

bool collide(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB) {
  const query::PlacedPair pair(a, poseA, b, poseB);
  bool met = false;
  forEachMeeting(pair, [&](std::uint32_t, std::uint32_t) { return met = true; });
  return met || pair.heldPoint();
}

std::vector<TrianglePair> intersectingTriangles(const Mesh& a, const Pose& poseA, const Mesh& b,
                                                const Pose& poseB) {
  const query::PlacedPair pair(a, poseA, b, poseB);
  std::vector<TrianglePair> pairs;
  forEachMeeting(pair, [&](std::uint32_t host, std::uint32_t guest) {
    // Saves the first few steps of growth.
    if (pairs.empty()) pairs.reserve(64);
    pairs.push_back(pair.hostIsA() ? TrianglePair{host, guest} : TrianglePair{guest, host});
    return false;
  });
  return pairs;
}

}  // namespace octobb
