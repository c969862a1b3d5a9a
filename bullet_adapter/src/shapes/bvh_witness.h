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
  using RawPoint = std::array<btScalar, 3>;
  using RawCorners = std::array<RawPoint, 3>;

  struct Entry {
    btQuantizedBvhNode node;
    int liveIndex;
    std::uint32_t next;  // the entry after its subtree; for a leaf, the index of its corners
  };
  class LiveBvh;

  std::vector<Entry> entries_;  // depth first
  std::vector<RawCorners> corners_;
  std::array<btVector3, 4> frame_;  // the scalings and the range of the quantization
};

}  // namespace octobb::adapter
