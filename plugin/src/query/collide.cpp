#include <octobb/queries.h>

#include "query/placed_pair.h"

namespace octobb {

bool collide(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB) {
  const query::PlacedPair pair(a, poseA, b, poseB);
  bool met = false;
  pair.forEachMeeting([&met](TrianglePair) { return met = true; });
  return met || pair.heldPoint();
}

std::vector<TrianglePair> intersectingTriangles(const Mesh& a, const Pose& poseA, const Mesh& b,
                                                const Pose& poseB) {
  std::vector<TrianglePair> pairs;
  query::PlacedPair(a, poseA, b, poseB).forEachMeeting([&pairs](TrianglePair meeting) {
    // Saves the first few steps of growth.
    if (pairs.empty()) pairs.reserve(64);
    pairs.push_back(meeting);
    return false;
  });
  return pairs;
}

}  // namespace octobb
