// The only file that includes FCL, which is slow to compile.
#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/collision.h>
#include <fcl/narrowphase/distance.h>

#include <climits>

#include "benchmarks/peers/peer.h"

namespace octobb::benchmarks {
namespace {

fcl::Transform3d toFcl(const Pose& pose) {
  fcl::Transform3d transform = fcl::Transform3d::Identity();
  transform.linear() = pose.rotation;
  transform.translation() = pose.position;
  return transform;
}

template <class Volume>
class FclModel : public Model {
 public:
  explicit FclModel(const parts::Part& part) {
    std::vector<fcl::Triangle> faces;
    faces.reserve(part.triangles.size());
    for (const auto& [a, b, c] : part.triangles) faces.emplace_back(a, b, c);
    tree_.beginModel(int(faces.size()), int(part.vertices.size()));
    tree_.addSubModel(part.vertices, faces);
    tree_.endModel();
  }

  bool collides(const Pose& pose, const Model& other, const Pose& otherPose) const override {
    return countUpTo(1, pose, other, otherPose) > 0;
  }
  std::size_t countPairs(const Pose& pose, const Model& other,
                         const Pose& otherPose) const override {
    return countUpTo(INT_MAX, pose, other, otherPose);
  }
  double distanceTo(const Pose& pose, const Model& other, const Pose& otherPose) const override {
    const fcl::DistanceRequestd withPoints(true);
    fcl::DistanceResultd result;
    return fcl::distance(&tree_, toFcl(pose), treeOf(other), toFcl(otherPose), withPoints, result);
  }

 private:
  static const fcl::CollisionGeometryd* treeOf(const Model& model) {
    return &static_cast<const FclModel&>(model).tree_;
  }
  std::size_t countUpTo(std::size_t limit, const Pose& pose, const Model& other,
                        const Pose& otherPose) const {
    contacts_.clear();
    return fcl::collide(&tree_, toFcl(pose), treeOf(other), toFcl(otherPose),
                        fcl::CollisionRequestd(limit), contacts_);
  }

  fcl::BVHModel<Volume> tree_;
  mutable fcl::CollisionResultd contacts_;  // kept, so that FCL allocates only once
};

template <class Volume>
std::unique_ptr<Model> buildFclModel(const parts::Part& part) {
  return std::make_unique<FclModel<Volume>>(part);
}

}  // namespace

std::vector<Peer> fclPeers() {
  return {{"FCL OBB", buildFclModel<fcl::OBBd>}, {"FCL OBBRSS", buildFclModel<fcl::OBBRSSd>, true}};
}

}  // namespace octobb::benchmarks
