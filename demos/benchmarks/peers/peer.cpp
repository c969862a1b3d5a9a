#include "benchmarks/peers/peer.h"

#include <octobb/queries.h>

#include <stdexcept>

namespace octobb::benchmarks {
namespace {

class OctobbModel : public Model {
 public:
  OctobbModel(const parts::Part& part, TreeSplit split)
      : mesh_(part.vertices, part.triangles, split) {}

  bool collides(const Pose& pose, const Model& other, const Pose& otherPose) const override {
    return collide(mesh_, pose, meshOf(other), otherPose);
  }
  std::size_t countPairs(const Pose& pose, const Model& other,
                         const Pose& otherPose) const override {
    return intersectingTriangles(mesh_, pose, meshOf(other), otherPose).size();
  }
  double distanceTo(const Pose& pose, const Model& other, const Pose& otherPose) const override {
    return distance(mesh_, pose, meshOf(other), otherPose).value;
  }

 private:
  static const Mesh& meshOf(const Model& model) {
    return static_cast<const OctobbModel&>(model).mesh_;
  }

  Mesh mesh_;
};

}  // namespace

double Model::distanceTo(const Pose& /*pose*/, const Model& /*other*/,
                         const Pose& /*otherPose*/) const {
  throw std::logic_error("this library has no distance query");
}

Peer octobbPeer(TreeSplit split) {
  return {"octobb",
          [split](const parts::Part& part) { return std::make_unique<OctobbModel>(part, split); },
          true};
}

#ifndef OCTOBB_HAS_FCL
std::vector<Peer> fclPeers() { return {}; }
#endif

}  // namespace octobb::benchmarks
