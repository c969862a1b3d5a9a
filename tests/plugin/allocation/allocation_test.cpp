// A program of its own, because it replaces operator new.
#include <gtest/gtest.h>
#include <octobb/octobb.h>

#include "support/count_allocations.h"
#include "support/test_meshes.h"

namespace octobb::test {
namespace {

TEST(Allocation, QueriesMakeNoneOnceTheMeshesAreKnown) {
  const Mesh ring = torusShape(1, 0.3, 20).mesh();
  const Mesh cube = cubeShape(0.3, 4).mesh();
  ASSERT_TRUE(ring.report().closed && cube.report().closed);
  ASSERT_GT(allocations, 0u);
  Random random(15);
  int collisions = 0;
  const std::size_t before = allocations;
  for (int i = 0; i < 200; ++i) {
    const Pose pose = random.pose(1);
    if (collide(cube, pose, ring, {})) {
      ++collisions;
    } else {
      intersectingTriangles(cube, pose, ring, {});
    }
    distance(cube, pose, ring, {});
    closerThan(cube, pose, ring, {}, 0.1);
    freeTravel(cube, pose, random.direction(), ring, {});
    castRay(ring, pose, {Vec3::Zero(), random.direction()});
    signedDistance(ring, {}, pose.position);
  }
  freeTravel(cube, at(0.3, 0, 0), Vec3::UnitY(), cube, {});
  EXPECT_EQ(allocations, before);
  EXPECT_GT(collisions, 20);
}

}  // namespace
}  // namespace octobb::test
