#include <gtest/gtest.h>
#include <octobb/octobb.h>

#include "support/test_meshes.h"

namespace octobb::test {
namespace {

constexpr double kNoSpacing = std::numeric_limits<double>::infinity();

Shape ballShape(double radius, std::uint32_t steps) {
  return gridShape(steps, 2 * steps, [&](std::uint32_t row, std::uint32_t column) -> Vec3 {
    const double down = kPi * row / steps;
    const double around = kPi * (column % (2 * steps)) / steps;
    const double out = row % steps == 0 ? 0 : std::sin(down);
    return radius * Vec3(out * std::cos(around), out * std::sin(around), std::cos(down));
  });
}

std::size_t countOf(const WhiskerReport& report, WhiskerClass state) {
  return std::count_if(report.readings.begin(), report.readings.end(),
                       [&](const WhiskerReading& reading) { return reading.state == state; });
}

TEST(Whiskers, ACornerCarriesOneForEachFace) {
  for (const Shape& cube : {cubeShape(2), cubeShape(2).soup(), cubeShape(2).reversed()}) {
    const Whiskers whiskers(cube.mesh(), {kNoSpacing});
    ASSERT_EQ(whiskers.all().size(), 24u);
    for (const Whisker& whisker : whiskers.all()) {
      EXPECT_NEAR(whisker.root.dot(whisker.direction), 1, 1e-12);
    }
  }
}

TEST(Whiskers, RadiateFromABall) {
  const Whiskers whiskers(ballShape(1, 24).mesh(), {kNoSpacing});
  EXPECT_EQ(whiskers.all().size(), 23u * 48 + 2);
  for (const Whisker& whisker : whiskers.all()) {
    EXPECT_LT((whisker.direction - whisker.root).norm(), 0.01);
  }
}

TEST(Whiskers, FillFacesToTheSpacing) {
  const Whiskers whiskers(cubeShape(2).mesh(), {0.1});
  EXPECT_LT(whiskers.all().size(), 2u * 6 * 400);
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    const Vec3 point(random.between(-1, 1), random.between(-1, 1), 1);
    double nearest = 1;
    for (const Whisker& whisker : whiskers.all()) {
      if (whisker.direction.z() > 0.5) nearest = std::min(nearest, (whisker.root - point).norm());
    }
    EXPECT_LT(nearest, 0.1);
  }
}

TEST(Whiskers, ResidualLengthsToAPlaneAreExact) {
  const Whiskers ball(ballShape(1, 16).mesh());
  const Mesh slab = boxShape({-9, -9, -1}, {9, 9, 0}).mesh();
  Random random(2);
  const Pose world = random.pose(5);
  const Pose over{random.pose(0).rotation, {0, 0, 1.25}};
  const WhiskerReport report = castWhiskers(ball, world * over, slab, world, {2});
  for (std::size_t i = 0; i < ball.all().size(); ++i) {
    const double fall = -(over.rotation * ball.all()[i].direction).z();
    const double length = (over * ball.all()[i].root).z() / fall;
    if (fall > 0 && length < 2) {
      EXPECT_NEAR(report.readings[i].residual, length, 1e-12);
    } else {
      EXPECT_EQ(report.readings[i].state, WhiskerClass::kFree);
    }
  }
  EXPECT_EQ(report.state, WhiskerClass::kNear);
  EXPECT_NEAR(report.clearance, 0.25, 0.01);
  EXPECT_GT(report.wayOut.dot(world.rotation.col(2)), 0.99);
}

TEST(Whiskers, FeelTheBackOfASheetAndAPartInTheSamePlace) {
  const Mesh mesh = cubeShape(1).mesh();
  const Whiskers cube(mesh);
  const Mesh ceiling = sheet({-5, -5, 0.5}, {10, 0, 0}, {0, 10, 0}).mesh();
  EXPECT_EQ(castWhiskers(cube, {}, ceiling, {}).state, WhiskerClass::kTouching);
  EXPECT_EQ(castWhiskers(cube, {}, mesh, {}).state, WhiskerClass::kInterfering);
  EXPECT_EQ(castWhiskers(cube, at(1, 0, 0), mesh, {}).state, WhiskerClass::kTouching);
}

TEST(Whiskers, TellTouchingFromInterfering) {
  const Whiskers cube(cubeShape(1).mesh());
  const Mesh slab = boxShape({-5, -5, -1}, {5, 5, 0}).mesh();
  const WhiskerReport resting = castWhiskers(cube, at(0, 0, 0.5), slab, {});
  EXPECT_EQ(resting.state, WhiskerClass::kTouching);
  EXPECT_NEAR(resting.clearance, 0, 1e-12);
  EXPECT_EQ(resting.depth, 0);

  const WhiskerReport sunk = castWhiskers(cube, at(0, 0, 0.499), slab, {});
  EXPECT_EQ(sunk.state, WhiskerClass::kInterfering);
  EXPECT_NEAR(sunk.depth, 0.001, 1e-12);
  EXPECT_NEAR(sunk.wayOut.z(), 1, 1e-9);
  for (const WhiskerReading& reading : sunk.readings) {
    if (reading.direction.z() > -0.5) continue;
    EXPECT_NEAR(reading.residual, -0.001, 1e-12);
  }
}

TEST(Whiskers, DepthOfTwoBalls) {
  const Whiskers large(ballShape(1, 48).mesh());
  const Whiskers small(ballShape(0.5, 48).mesh());
  const Vec3 way = Vec3(1, 2, 3).normalized();
  const WhiskerReport report = castWhiskers(small, {Mat3::Identity(), 1.4 * way}, large, {});
  EXPECT_NEAR(report.depth, 0.1, 0.003);
  EXPECT_GT(report.wayOut.dot(way), 0.999);
  const WhiskerReport both = castWhiskers(large, {}, small, {Mat3::Identity(), 1.4 * way});
  EXPECT_NEAR(both.depth, 0.1, 0.003);
  EXPECT_LT(both.wayOut.dot(way), -0.999);
}

TEST(Whiskers, SwappedRolesFindASpikeBetweenThem) {
  const Whiskers cube(cubeShape(2).mesh(), {kNoSpacing});
  const Whiskers spike(boxShape({0, 0.1, 1.05}, {0.01, 0.11, 3}).mesh(), {kNoSpacing});
  EXPECT_EQ(castWhiskers(cube, {}, spike.mesh(), {}).state, WhiskerClass::kFree);
  EXPECT_NEAR(castWhiskers(cube, {}, spike, {}).clearance, 0.05, 1e-12);
}

TEST(Whiskers, PassThroughFacesOfASolidThatLookAway) {
  const Whiskers cube(cubeShape(2).mesh(), {kNoSpacing});
  // Two of the upward whiskers start on the edge of the neighbour's top, which faces up too.
  const Mesh neighbour = boxShape({1, -2, -2}, {3, 2, 1}).mesh();
  for (const WhiskerReading& reading : castWhiskers(cube, {}, neighbour, {}).readings) {
    EXPECT_TRUE(reading.direction.z() < 0.5 || reading.state == WhiskerClass::kFree);
  }
}

TEST(Whiskers, FeelAnOpenSurfaceFromEitherSide) {
  const Whiskers cube(cubeShape(2).mesh(), {kNoSpacing});
  const Shape facingUp = sheet({-2, -2, 1.1}, {4, 0, 0}, {0, 4, 0});
  for (const Shape& ceiling : {facingUp, facingUp.reversed()}) {
    EXPECT_EQ(countOf(castWhiskers(cube, {}, ceiling.mesh(), {}), WhiskerClass::kNear), 4u);
  }
}

TEST(Whiskers, RefineWhereNeighboursDisagree) {
  const Whiskers cube(cubeShape(2).mesh(), {kNoSpacing});
  const Mesh ledge = boxShape({0.3, -2, 1.1}, {2, 2, 2}).mesh();
  double rim = 1;
  for (const WhiskerReading& reading : castWhiskers(cube, {}, ledge, {}, {0, 0, 12}).readings) {
    if (reading.state == WhiskerClass::kNear) rim = std::min(rim, reading.root.x());
  }
  EXPECT_NEAR(rim, 0.3, 1e-3);
}

TEST(Whiskers, NameTheirPartsInAScene) {
  Scene scene;
  const Whiskers cube(cubeShape(1).mesh());
  const PartId part = scene.add(cube.mesh());
  const PartId left = scene.add(cube.mesh(), at(-1.1, 0, 0));
  const PartId right = scene.add(cube.mesh(), at(1.05, 0, 0));
  const WhiskerReport report = castWhiskers(scene, part, cube, {}, true);
  EXPECT_NEAR(report.clearance, 0.05, 1e-12);
  EXPECT_LT(report.wayOut.x(), -0.99);
  for (const WhiskerReading& reading : report.readings) {
    if (reading.state == WhiskerClass::kFree) continue;
    EXPECT_EQ(reading.part, reading.root.x() < 0 ? left : right);
  }
  scene.exclude(part, right);
  EXPECT_NEAR(castWhiskers(scene, part, cube).clearance, 0.1, 1e-12);
}

TEST(Whiskers, EachReadsWhatOneRayWould) {
  test::Random random(5);
  const Whiskers whiskers(test::torusShape(1, 0.3, 16).mesh());
  const Mesh other = test::torusShape(0.9, 0.5, 12).mesh();
  std::array<int, 4> counts{};
  for (int i = 0; i < 12; ++i) {
    const Pose pose = random.pose(1), otherPose = random.pose(1);
    const double length = i % 4 == 0 ? std::numeric_limits<double>::infinity() : 0.4;
    for (const WhiskerReading& reading :
         castWhiskers(whiskers, pose, other, otherPose, {length, 1e-9}).readings) {
      const bool isInside = contains(other, otherPose, reading.root);
      const auto hit = castRay(other, otherPose,
                               isInside ? Ray{reading.root, -reading.direction}
                                        : Ray{reading.root, reading.direction, length});
      ++counts[static_cast<int>(reading.state)];
      ASSERT_EQ(reading.state == WhiskerClass::kFree, !hit);
      if (!hit) continue;
      ASSERT_NEAR(reading.residual, isInside ? -hit->distance : hit->distance, 1e-7);
    }
  }
  for (const auto state : {WhiskerClass::kFree, WhiskerClass::kNear, WhiskerClass::kInterfering}) {
    EXPECT_GT(counts[static_cast<int>(state)], 500);
  }
}

TEST(Whiskers, RefuseBadInput) {
  const Mesh cube = cubeShape(1).mesh();
  EXPECT_THROW(Whiskers(cube, {-1}), std::invalid_argument);
  EXPECT_THROW(Whiskers(cube, {1e-9}), std::length_error);
  EXPECT_THROW(Whiskers(cube, {0, NAN}), std::invalid_argument);
  EXPECT_THROW(castWhiskers(Whiskers(cube), {}, cube, {}, {NAN}), std::invalid_argument);
  EXPECT_THROW(castWhiskers(Whiskers(cube), at(NAN, 0, 0), cube, {}), std::invalid_argument);
}

}  // namespace
}  // namespace octobb::test
