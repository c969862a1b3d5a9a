#pragma once

#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <octobb/types.h>

#include <array>
#include <vector>

namespace octobb::adapter {

/// The raw heights that a heightfield held in a region. Comparing them with the live ones is many
/// times quicker than a fingerprint. Other shapes leave it empty.
class HeightWitness {
 public:
  HeightWitness(const btConcaveShape& shape, const Box& region);

  /// True proves that the triangles in `box`, which must lie in the region, are as they were.
  /// False proves nothing.
  bool confirms(const btConcaveShape& shape, const Box& box) const;

 private:
  class LiveHeights;
  using Posts = Eigen::AlignedBox2i;  // by column and row, both ends included
  using Settings = std::array<btScalar, 15>;

  Settings settings_{};  // all but the heights that decides where the triangles are
  Posts posts_;
  std::vector<unsigned char> bytes_;  // row by row
};

}  // namespace octobb::adapter
