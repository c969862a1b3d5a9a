#pragma once

#include <octobb/queries.h>

#include <optional>

#include "geometry/intersection.h"
#include "query/mesh/mesh_data.h"
#include "tree/pair_walk.h"

namespace octobb::query {

/// Two placed meshes, as a guest in the frame of a host. The host is the larger one whichever comes
/// first, so a query does the very same arithmetic when its arguments are swapped.
class PlacedPair {
 public:
  /// Checks both poses.
  PlacedPair(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB);

  bool hostIsA() const { return hostIsA_; }
  const MeshData& host() const { return host_; }
  const MeshData& guest() const { return guest_; }
  const Pose& hostPose() const { return hostPose_; }
  const tree::PlacedTrees& trees() const { return trees_; }

  /// In the host's frame, like every point below.
  geometry::Corners guestCorners(std::uint32_t triangle) const {
    return trees_.guestToHost * guest_.corners(triangle);
  }

  /// Calls `found` with each TrianglePair that touches or crosses, until it returns true.
  template <class Found>
  void forEachMeeting(const Found& found) const {
    tree::visitOverlaps(trees_, [&](std::uint32_t host, std::uint32_t guest) {
      return geometry::trianglesMeet(host_.corners(host), guestCorners(guest)) &&
             found(hostIsA_ ? TrianglePair{host, guest} : TrianglePair{guest, host});
    });
  }

  /// Given that the surfaces do not meet: a point of one that lies in the solid of the other.
  std::optional<Vec3> heldPoint() const;

  /// Whether an extreme vertex of one lies more than `depth` inside the solid of the other.
  bool hasSunkVertex(double depth) const;

 private:
  bool boundsMayOverlap() const;

  bool hostIsA_;
  const MeshData& host_;
  const MeshData& guest_;
  const Pose& hostPose_;
  tree::PlacedTrees trees_;
};

}  // namespace octobb::query
