#include <BulletCollision/Gimpact/btGImpactShape.h>

#include <cstdint>

#include "benchmarks/peers/bullet_triangles.h"
#include "benchmarks/peers/peer.h"

namespace octobb::benchmarks {
namespace {

// GImpact's own shape, tree and triangle test, with no margin and no manifold to fill.
class GimpactModel : public Model {
 public:
  explicit GimpactModel(const parts::Part& part) : triangles_(part), shape_(&triangles_, 0) {
    shape_.setMargin(0);
    shape_.updateBound();
    shape_.lockChildShapes();
  }
  ~GimpactModel() override { shape_.unlockChildShapes(); }

  bool collides(const Pose& pose, const Model& other, const Pose& otherPose) const override {
    return countUpTo(1, pose, other, otherPose) > 0;
  }
  std::size_t countPairs(const Pose& pose, const Model& other,
                         const Pose& otherPose) const override {
    return countUpTo(SIZE_MAX, pose, other, otherPose);
  }

 private:
  // It is a tree of the shape's own, which the shape only hands out as const.
  btGImpactBoxSet* tree() const { return const_cast<btGImpactBoxSet*>(shape_.getBoxSet()); }

  btPrimitiveTriangle triangleAt(int index, const btTransform& transform) const {
    btPrimitiveTriangle triangle;
    shape_.getPrimitiveTriangle(index, triangle);
    triangle.applyTransform(transform);
    triangle.buildTriPlane();
    return triangle;
  }

  std::size_t countUpTo(std::size_t limit, const Pose& pose, const Model& model,
                        const Pose& otherPose) const {
    const auto& other = static_cast<const GimpactModel&>(model);
    const btTransform here = toBtTransform(pose);
    const btTransform there = toBtTransform(otherPose);
    btPairSet leaves;
    btGImpactBoxSet::find_collision(tree(), here, other.tree(), there, leaves);
    std::size_t count = 0;
    for (int i = 0; i < leaves.size() && count < limit; ++i) {
      btPrimitiveTriangle mine = triangleAt(leaves[i].m_index1, here);
      btPrimitiveTriangle theirs = other.triangleAt(leaves[i].m_index2, there);
      if (!mine.overlap_test_conservative(theirs)) continue;
      GIM_TRIANGLE_CONTACT clipped;
      if (mine.find_triangle_collision_clip_method(theirs, clipped)) ++count;
    }
    return count;
  }

  BulletTriangles triangles_;
  btGImpactMeshShapePart shape_;
};

}  // namespace

Peer gimpactPeer() {
  return {"GImpact", [](const parts::Part& part) { return std::make_unique<GimpactModel>(part); }};
}

}  // namespace octobb::benchmarks
