#pragma once

#include <BulletCollision/BroadphaseCollision/btQuantizedBvh.h>
#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <octobb/types.h>

#include <array>
#include <cstdint>
#include <vector>

namespace octobb::adapter {

/// The nodes and triangles that a quantized BVH held in a region. One walk compares them with the
/// live ones, which is several times quicker than a fingerprint. Other shapes leave it empty.
class BvhWitness {
 public:
  BvhWitness(const btConcaveShape& shape, const Box& region);

  /// True proves that the triangles in `box`, which must lie in the region, are as they were.
  /// False proves nothing.
  bool confirms(const btConcaveShape& shape, const Box& box) const;

 private:
  struct Entry {
    btQuantizedBvhNode node;
    std::uint64_t detail;  // for a leaf, the hash of its corners; else the entry after its subtree
  };
  class LiveBvh;

  std::vector<Entry> entries_;  // depth first
  int nodeCount_ = 0;
  std::array<btVector3, 4> frame_;  // the scalings and the range of the quantization
};

}  // namespace octobb::adapter
