// The libraries that answer mesh queries, behind one interface.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "scenes/parts/part.h"

namespace octobb::benchmarks {

/// A mesh with one library's tree. `other` always comes from the same Peer.
class Model {
 public:
  virtual ~Model() = default;
  virtual bool collides(const Pose& pose, const Model& other, const Pose& otherPose) const = 0;
  /// The pairs of triangles that cross.
  virtual std::size_t countPairs(const Pose& pose, const Model& other,
                                 const Pose& otherPose) const = 0;
  /// Only if Peer::hasDistance.
  virtual double distanceTo(const Pose& pose, const Model& other, const Pose& otherPose) const;
};

struct Peer {
  std::string name;
  std::function<std::unique_ptr<Model>(const parts::Part&)> build;
  bool hasDistance = false;
};

Peer octobbPeer(TreeSplit split = TreeSplit::kDynamic);
Peer gimpactPeer();
/// The binary OBB tree, as in RAPID, and then OBBRSS, which has distance. Empty without FCL.
std::vector<Peer> fclPeers();

}  // namespace octobb::benchmarks
