#include <octobb/contacts.h>
#include <octobb/queries.h>

#include "placed_pair.h"
#include "scenes/parts/parts.h"

namespace octobb::test {
namespace {

TEST(Contacts, LieWithinTheFootprintOfASunkCubeAndNotAtTheCornersOfTheSlab) {
  const auto found = contacts(cubeShape(1).mesh(), at(1, 2, 0.499), slabMesh(), {});
  Box footprint;
  for (const Contact& contact : found) {
    footprint.extend(contact.pointB);
    EXPECT_TRUE(contact.normal.isApprox(Vec3::UnitZ()));
    EXPECT_NEAR(contact.distance, -0.001, 1e-12);
  }
  EXPECT_TRUE(footprint.isApprox(Box(Vec3(0.5, 1.5, 0), Vec3(1.5, 2.5, 0))));
}

TEST(Contacts, HaveNoMargin) {
  const Mesh cube = cubeShape(0.01).mesh();
  EXPECT_TRUE(contacts(cube, at(0.012, 0, 0), cube, {}).empty());
  const auto near = contacts(cube, at(0.012, 0, 0), cube, {}, 0.003);
  ASSERT_GE(near.size(), 4u);
  for (const Contact& contact : near) EXPECT_NEAR(contact.distance, 0.002, 1e-12);
}

TEST(Contacts, CornersAndEdgesThatTouchHaveOne) {
  const Mesh cube = cubeShape(1).mesh();
  for (const Pose& pose : {at(1, 1, 1), at(1, 1, 0)}) {
    const auto found = contacts(cube, pose, cube, {});
    ASSERT_FALSE(found.empty());
    EXPECT_EQ(found[0].distance, 0);
  }
}

TEST(Contacts, TheFirstIsAtTheLeastDistance) {
  const Mesh ring = torusShape(1, 0.3, 6).mesh(), cube = cubeShape(0.7).mesh();
  Random random(8);
  for (int i = 0; i < 100; ++i) {
    const Pose poseA = random.pose(1.5), poseB = random.pose(0.1);
    const double gap = distance(cube, poseA, ring, poseB).value;
    const auto found = contacts(cube, poseA, ring, poseB, 0.3);
    ASSERT_EQ(found.empty(), gap > 0.3);
    if (found.empty()) continue;
    if (gap > 0) {
      EXPECT_NEAR(found[0].distance, gap, 1e-4);
    } else {
      EXPECT_LT(found[0].distance, 0);
    }
  }
}

TEST(Contacts, RefuseBadArguments) {
  const Mesh cube = cubeShape(1).mesh();
  EXPECT_THROW(contacts(cube, at(NAN, 0, 0), cube, {}), std::invalid_argument);
  EXPECT_THROW(contacts(cube, {}, cube, {}, -1), std::invalid_argument);
  EXPECT_THROW(penetration(cube, at(NAN, 0, 0), cube, {}), std::invalid_argument);
}

TEST(Interference, TellsTouchingFromPressedIn) {
  const Mesh block = holedBlock(3, 1, 1).mesh(), cube = cubeShape(1).mesh();
  const auto pegOf = [](double side) {
    return boxShape({-side / 2, -side / 2, -2}, {side / 2, side / 2, 2}).mesh();
  };
  EXPECT_EQ(interference(pegOf(0.9), {}, block, {}).depth, 0);
  EXPECT_LT(interference(pegOf(1), {}, block, {}).depth, 1e-12);
  EXPECT_NEAR(interference(pegOf(1.1), {}, block, {}).depth, 0.05, 0.021);
  EXPECT_NEAR(interference(cube, at(0.9, 0, 0), cube, {}).depth, 0.1, 1e-9);
  EXPECT_GT(interference(cube, {}, cube, {}).depth, 0.5);
}

TEST(Penetration, IsTheShortestWayOutOfBoxesInAnyFrame) {
  const Mesh cube = cubeShape(1, 2).mesh();
  Random random(9);
  for (int i = 0; i < 10; ++i) {
    const Pose frame = random.pose(3);
    const Vec3 offset = random.point(0.9);
    int axis = 0;
    const double depth = 1 - offset.cwiseAbs().maxCoeff(&axis);
    const Penetration found =
        penetration(cube, frame * Pose{Mat3::Identity(), offset}, cube, frame);
    EXPECT_NEAR(found.depth, depth, 1e-8);
    EXPECT_NEAR(found.direction.dot(frame.rotation.col(axis)), offset[axis] > 0 ? 1 : -1, 1e-8);
  }
  EXPECT_EQ(penetration(cube, at(1, 0, 0), cube, {}).depth, 0);
}

TEST(Penetration, FindsTheLineOfCentresOfTwoBallsAndTheWayOutOfASolid) {
  const Mesh ball = parts::sphere(1, 48);
  const Penetration found = penetration(ball, at(0.9, 0.6, 1), ball, {});
  EXPECT_NEAR(found.depth, 2 - Vec3(0.9, 0.6, 1).norm(), 0.01);
  EXPECT_GT(found.direction.dot(Vec3(0.9, 0.6, 1).normalized()), 0.99);
  EXPECT_NEAR(penetration(cubeShape(0.2).mesh(), at(0, 0, -0.3), slabMesh(), {}).depth, 0.4, 1e-8);
}

}  // namespace
}  // namespace octobb::test
