#include "shapes/bvh_witness.h"

#include <BulletCollision/CollisionShapes/btScaledBvhTriangleMeshShape.h>
#include <LinearMath/btAabbUtil2.h>
#include <octobb/bullet/conversions.h>

#include <cstring>
#include <typeinfo>

namespace octobb::adapter {

// A shape's tree and arrays, read in place.
class BvhWitness::LiveBvh {
 public:
  explicit LiveBvh(const btConcaveShape& shape) {
    const btConcaveShape* inner = &shape;
    if (shape.getShapeType() == SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE) {
      inner = static_cast<const btScaledBvhTriangleMeshShape&>(shape).getChildShape();
      outerScaling_ = shape.getLocalScaling();
    }
    // A derived class may hand out other triangles than its tree holds.
    if (typeid(*inner) != typeid(btBvhTriangleMeshShape)) return;
    auto& bvhShape = static_cast<btBvhTriangleMeshShape&>(const_cast<btConcaveShape&>(*inner));
    tree_ = bvhShape.getOptimizedBvh();
    mesh_ = bvhShape.getMeshInterface();
    if (tree_ != nullptr && tree_->isQuantized()) nodeCount = tree_->getQuantizedNodeArray().size();
  }
  LiveBvh(const LiveBvh&) = delete;
  LiveBvh& operator=(const LiveBvh&) = delete;
  ~LiveBvh() { unlock(); }

  std::array<btVector3, 4> frame() const {
    constexpr unsigned short kLow[3] = {0, 0, 0}, kHigh[3] = {0xffff, 0xffff, 0xffff};
    return {outerScaling_, mesh_->getScaling(), tree_->unQuantize(kLow), tree_->unQuantize(kHigh)};
  }

  void aimAt(const Box& box) {
    btVector3 low = toBtVector(box.min()) / outerScaling_;
    btVector3 high = toBtVector(box.max()) / outerScaling_;
    const btVector3 first = low;
    low.setMin(high);
    high.setMax(first);
    tree_->quantizeWithClamp(low_, low, 0);
    tree_->quantizeWithClamp(high_, high, 1);
  }

  const btQuantizedBvhNode& node(int index) const { return tree_->getQuantizedNodeArray()[index]; }

  bool isAimedAt(const btQuantizedBvhNode& node) const {
    return testQuantizedAabbAgainstQuantizedAabb(low_, high_, node.m_quantizedAabbMin,
                                                 node.m_quantizedAabbMax) != 0;
  }

  RawCorners cornersOf(const btQuantizedBvhNode& leaf) {
    if (leaf.getPartId() != part_) lock(leaf.getPartId());
    const unsigned char* indices =
        indices_ + std::ptrdiff_t{indexStride_} * leaf.getTriangleIndex();
    RawCorners corners;
    for (int k = 0; k < 3; ++k) {
      const std::ptrdiff_t index = indexType_ == PHY_INTEGER ? read<std::uint32_t>(indices, k)
                                   : indexType_ == PHY_SHORT ? read<std::uint16_t>(indices, k)
                                                             : indices[k];
      const unsigned char* vertex = vertices_ + index * vertexStride_;
      for (int axis = 0; axis < 3; ++axis) {
        corners[3 * k + axis] = vertexType_ == PHY_FLOAT ? btScalar(read<float>(vertex, axis))
                                                         : btScalar(read<double>(vertex, axis));
      }
    }
    return corners;
  }

  int nodeCount = 0;  // zero unless there is a quantized tree

 private:
  template <class T>
  static T read(const unsigned char* array, int index) {
    T value;
    std::memcpy(&value, array + index * sizeof(T), sizeof(T));
    return value;
  }

  void lock(int part) {
    unlock();
    int vertexCount = 0, triangleCount = 0;
    mesh_->getLockedReadOnlyVertexIndexBase(&vertices_, vertexCount, vertexType_, vertexStride_,
                                            &indices_, indexStride_, triangleCount, indexType_,
                                            part);
    part_ = part;
  }
  void unlock() const {
    if (part_ >= 0) mesh_->unLockReadOnlyVertexBase(part_);
  }

  btOptimizedBvh* tree_ = nullptr;
  const btStridingMeshInterface* mesh_ = nullptr;
  btVector3 outerScaling_{1, 1, 1};
  unsigned short low_[3] = {}, high_[3] = {};
  int part_ = -1, vertexStride_ = 0, indexStride_ = 0;
  const unsigned char *vertices_ = nullptr, *indices_ = nullptr;
  PHY_ScalarType vertexType_{}, indexType_{};
};

BvhWitness::BvhWitness(const btConcaveShape& shape, const Box& region) {
  static_assert(sizeof(RawNode) == sizeof(btQuantizedBvhNode));
  LiveBvh live(shape);
  if (live.nodeCount == 0) return;
  frame_ = live.frame();
  live.aimAt(region);
  const auto record = [&](const auto& self, int index) -> void {
    const btQuantizedBvhNode& node = live.node(index);
    const std::size_t own = entries_.size();
    entries_.push_back({{}, index, static_cast<std::uint32_t>(corners_.size())});
    std::memcpy(entries_[own].node.data(), &node, sizeof(RawNode));
    if (node.isLeafNode()) return corners_.push_back(live.cornersOf(node));
    if (live.isAimedAt(node)) {
      const btQuantizedBvhNode& left = live.node(index + 1);
      self(self, index + 1);
      self(self, index + 1 + (left.isLeafNode() ? 1 : left.getEscapeIndex()));
    }
    entries_[own].next = static_cast<std::uint32_t>(entries_.size());
  };
  record(record, 0);
}

bool BvhWitness::confirms(const btConcaveShape& shape, const Box& box) const {
  if (entries_.empty()) return false;
  LiveBvh live(shape);
  if (live.nodeCount <= entries_.back().liveIndex || live.frame() != frame_) return false;
  live.aimAt(box);
  for (std::size_t i = 0; i < entries_.size();) {
    const Entry& entry = entries_[i];
    const btQuantizedBvhNode& node = live.node(entry.liveIndex);
    if (std::memcmp(entry.node.data(), &node, sizeof(RawNode)) != 0) return false;
    const bool isInBox = live.isAimedAt(node);
    if (isInBox && node.isLeafNode() && live.cornersOf(node) != corners_[entry.next]) return false;
    i = isInBox || node.isLeafNode() ? i + 1 : entry.next;
  }
  return true;
}

}  // namespace octobb::adapter
