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

// Count of nodes. A body touches much of a patch this small, which is seldom still in the cache.
constexpr std::size_t kMostFetchedAhead = 512;

template <class Value>
static bool hasSameBits(const Value& first, const Value& second) {
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): -0 for +0 only costs a fingerprint.
  return std::memcmp(&first, &second, sizeof first) == 0;
}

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

  RawCorners cornersOf(const btQuantizedBvhNode& leaf) {
    if (leaf.getPartId() != part_) lock(leaf.getPartId());
    const unsigned char* indices =
        indices_ + std::ptrdiff_t{indexStride_} * leaf.getTriangleIndex();
    const Triangle triangle =
        indexType_ == PHY_INTEGER ? readThree<std::uint32_t, Triangle>(indices)
        : indexType_ == PHY_SHORT ? readThree<std::uint16_t, Triangle>(indices)
                                  : readThree<std::uint8_t, Triangle>(indices);
    return vertexType_ == PHY_FLOAT ? readCorners<float>(triangle) : readCorners<double>(triangle);
  }

  int nodeCount = 0;  // zero unless there is a quantized tree

 private:
  template <class Stored, class Result>
  static Result readThree(const unsigned char* bytes) {
    Stored values[3];
    std::memcpy(values, bytes, sizeof values);
    using Value = typename Result::value_type;
    return {Value(values[0]), Value(values[1]), Value(values[2])};
  }

  template <class Stored>
  RawCorners readCorners(const Triangle& triangle) const {
    const auto corner = [&](int k) {
      return readThree<Stored, RawPoint>(vertices_ + std::ptrdiff_t{vertexStride_} * triangle[k]);
    };
    return {corner(0), corner(1), corner(2)};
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
  if (live.isWithinAim()) {
    entries_.reserve(live.nodeCount);
    corners_.reserve(live.nodeCount / 2);
  }
  const auto record = [&](const auto& self, int index) -> void {
    const btQuantizedBvhNode& node = live.node(index);
    const std::size_t own = entries_.size();
    entries_.push_back({node, index, static_cast<std::uint32_t>(corners_.size())});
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
  if (entries_.size() <= kMostFetchedAhead) {
    prefetch(entries_.data(), entries_.size());
    prefetch(corners_.data(), corners_.size());
  }
  LiveBvh live(shape);
  if (live.nodeCount <= entries_.back().liveIndex || live.frame() != frame_) return false;
  live.aimAt(box);
  for (std::size_t i = 0; i < entries_.size();) {
    const Entry& entry = entries_[i];
    // The record steers the walk, so that it need not wait for the live node to be fetched.
    const btQuantizedBvhNode& node = entry.node;
    if (!hasSameBits(node, live.node(entry.liveIndex))) return false;
    const bool isInBox = live.isAimedAt(node);
    if (isInBox && node.isLeafNode() && !hasSameBits(live.cornersOf(node), corners_[entry.next])) {
      return false;
    }
    i = isInBox || node.isLeafNode() ? i + 1 : entry.next;
  }
  return true;
}

}  // namespace octobb::adapter
