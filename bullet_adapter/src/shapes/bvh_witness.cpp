#include "shapes/bvh_witness.h"

#include <BulletCollision/CollisionShapes/btScaledBvhTriangleMeshShape.h>
#include <LinearMath/btAabbUtil2.h>
#include <octobb/bullet/conversions.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <typeinfo>

#include "geometry/prefetch.h"

namespace octobb::adapter {
namespace {

// Count of nodes. A body touches much of a patch this small, which is seldom still in the cache.
constexpr std::size_t kMostFetchedAhead = 512;
// Marks a node whose box does not hold all below it, as partialRefitTree() leaves the top ones.
constexpr std::uint64_t kLeaky = std::uint64_t{1} << 63;
// Random odd numbers. A change of one word always changes a sum that they weigh.
constexpr std::uint64_t kWeights[6] = {0x9fa3b530ba548251, 0x95e07debe6858fcd, 0xb75757762906c721,
                                       0x962f38c456ca0761, 0xd48a5f9de14fa213, 0xc16ff55c738c5123};
constexpr std::uint64_t kNextCorner = 0xeafa5092fd63b8dd;

template <class Stored>
Stored read(const unsigned char* array, int index) {
  Stored value;
  std::memcpy(&value, array + index * sizeof value, sizeof value);
  return value;
}

template <int Count>
std::uint64_t weighedWords(const unsigned char* bytes) {
  std::uint64_t sum = 0;
  for (int i = 0; i < Count; ++i) sum += kWeights[i] * read<std::uint32_t>(bytes, i);
  return sum;
}

int subtreeSize(const btQuantizedBvhNode& node) {
  return node.isLeafNode() ? 1 : node.getEscapeIndex();
}

bool holds(const btQuantizedBvhNode& outer, const btQuantizedBvhNode& inner) {
  return std::equal(outer.m_quantizedAabbMin, outer.m_quantizedAabbMin + 3,
                    inner.m_quantizedAabbMin, std::less_equal()) &&
         std::equal(outer.m_quantizedAabbMax, outer.m_quantizedAabbMax + 3,
                    inner.m_quantizedAabbMax, std::greater_equal());
}

}  // namespace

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
    if (nodeCount > 0) nodes_ = &tree_->getQuantizedNodeArray()[0];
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

  const btQuantizedBvhNode& node(int index) const { return nodes_[index]; }

  bool isAimedAt(const btQuantizedBvhNode& node) const {
    return testQuantizedAabbAgainstQuantizedAabb(low_, high_, node.m_quantizedAabbMin,
                                                 node.m_quantizedAabbMax) != 0;
  }

  bool isWithinAim() const {
    const btQuantizedBvhNode& root = node(0);
    return std::equal(low_, low_ + 3, root.m_quantizedAabbMin, std::less_equal()) &&
           std::equal(high_, high_ + 3, root.m_quantizedAabbMax, std::greater_equal());
  }

  std::uint64_t hashOfCorners(const btQuantizedBvhNode& leaf) {
    if (leaf.getPartId() != part_) lock(leaf.getPartId());
    const unsigned char* indices =
        indices_ + std::ptrdiff_t{indexStride_} * leaf.getTriangleIndex();
    std::uint64_t hash = 0;
    for (int k = 0; k < 3; ++k) {
      const std::ptrdiff_t index = indexType_ == PHY_INTEGER ? read<std::uint32_t>(indices, k)
                                   : indexType_ == PHY_SHORT ? read<std::uint16_t>(indices, k)
                                                             : read<std::uint8_t>(indices, k);
      const unsigned char* vertex = vertices_ + vertexStride_ * index;
      hash = kNextCorner * hash +
             (vertexType_ == PHY_FLOAT ? weighedWords<3>(vertex) : weighedWords<6>(vertex));
    }
    return hash;
  }

  int nodeCount = 0;  // zero unless there is a quantized tree

 private:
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
  const btQuantizedBvhNode* nodes_ = nullptr;
  const btStridingMeshInterface* mesh_ = nullptr;
  btVector3 outerScaling_{1, 1, 1};
  unsigned short low_[3] = {}, high_[3] = {};
  int part_ = -1, vertexStride_ = 0, indexStride_ = 0;
  const unsigned char *vertices_ = nullptr, *indices_ = nullptr;
  PHY_ScalarType vertexType_{}, indexType_{};
};

BvhWitness::BvhWitness(const btConcaveShape& shape, const Box& region) {
  LiveBvh live(shape);
  if (live.nodeCount == 0) return;
  frame_ = live.frame();
  live.aimAt(region);
  nodeCount_ = live.nodeCount;
  if (live.isWithinAim()) entries_.reserve(live.nodeCount);
  // Returns whether the node is leaky.
  const auto record = [&](const auto& self, int index) -> bool {
    const btQuantizedBvhNode& node = live.node(index);
    const std::size_t own = entries_.size();
    entries_.push_back({node, node.isLeafNode() ? live.hashOfCorners(node) : 0});
    if (node.isLeafNode()) return false;
    bool isLeaky = false;
    if (live.isAimedAt(node)) {
      for (const int child : {index + 1, index + 1 + subtreeSize(live.node(index + 1))}) {
        isLeaky = self(self, child) || !holds(node, live.node(child)) || isLeaky;
      }
    }
    entries_[own].detail = entries_.size() | (isLeaky ? kLeaky : 0);
    return isLeaky;
  };
  record(record, 0);
}

bool BvhWitness::confirms(const btConcaveShape& shape, const Box& box) const {
  if (entries_.empty()) return false;
  if (entries_.size() <= kMostFetchedAhead) prefetch(entries_.data(), entries_.size());
  LiveBvh live(shape);
  if (live.nodeCount != nodeCount_ || live.frame() != frame_) return false;
  live.aimAt(box);
  int liveIndex = 0;
  for (std::size_t i = 0, end = entries_.size(); i < end;) {
    // The record steers the walk, so that it need not wait for the live node to be fetched.
    const auto& [node, detail] = entries_[i];
    if (std::memcmp(&node, &live.node(liveIndex), sizeof node) != 0) return false;
    const bool isInBox = live.isAimedAt(node);
    if (isInBox && node.isLeafNode() && live.hashOfCorners(node) != detail) return false;
    const bool isSkipped = !isInBox && !node.isLeafNode() && detail < kLeaky;
    liveIndex += isSkipped ? node.getEscapeIndex() : 1;
    i = isSkipped ? detail : i + 1;
  }
  return true;
}

}  // namespace octobb::adapter
