#include "viewer/hand.h"

#include <gtest/gtest.h>
#include <octobb/io.h>
#include <octobb/queries.h>

#include <random>

#include "scenes/parts/parts.h"

namespace octobb::viewer {
namespace {

const ClashOptions kDefaultLimits;

TEST(Hand, SlidesFromATouchingStartIntoACorner) {
  Scene scene;
  const PartId cube = scene.add(parts::box({1, 1, 1}), parts::placed({0, 0, 0.5}));
  scene.add(parts::bin({10, 10, 5}, 0.001));
  Hand hand(scene, cube, kDefaultLimits);
  hand.pull({50, 20, -30});
  EXPECT_LT((scene.pose(cube).position - Vec3(4.5, 4.5, 0.5)).norm(), 1e-3);
  hand.pull({0, 0, 20});
  EXPECT_LT((scene.pose(cube).position - Vec3(0, 0, 20)).norm(), 1e-3);
}

TEST(Hand, APegLeavesItsHoleOnlyLengthwise) {
  for (const double radius : {0.99, 1.0, 1.01}) {
    Scene scene;
    const PartId peg = scene.add(parts::cylinder(radius, 5));
    scene.add(parts::washer(2, 6, 5));
    Hand hand(scene, peg, kDefaultLimits);
    hand.pull({3, 1, 2});
    EXPECT_NEAR(scene.pose(peg).position.z(), 2, 1e-2) << radius;
    EXPECT_LT(scene.pose(peg).position.head<2>().norm(), 0.011) << radius;
  }
}

TEST(Hand, ATurnedBarStopsAtTheWalls) {
  Scene scene;
  const PartId bar = scene.add(parts::box({4, 0.2, 0.2}), parts::placed({0, 0, 1}));
  scene.add(parts::bin({10, 2, 5}, 0.001));
  Hand hand(scene, bar, kDefaultLimits);
  for (int i = 0; i < 100; ++i) hand.turn({0, 0, 0.02});
  const Mat3 rotation = scene.pose(bar).rotation;
  EXPECT_NEAR(rotation.row(1).cwiseAbs().dot(Vec3(4, 0.2, 0.2)), 2, 1e-2);
  EXPECT_GT(rotation(0, 0), 0.8);
}

// The blade and the pin together are far thinner than one step of a turn.
TEST(Hand, ATurnedBladeStopsAtAThinPin) {
  for (const double angle : {0.0101, 0.1013, 0.2029}) {
    Scene scene;
    const PartId blade = scene.add(parts::box({4, 1e-4, 1}));
    const Vec3 place = 1.9 * Vec3(std::cos(angle), std::sin(angle), 0);
    scene.add(parts::box({1e-4, 1e-4, 3}), parts::placed(place));
    Hand hand(scene, blade, kDefaultLimits);
    hand.turn({0, 0, 0.3});
    EXPECT_GT((scene.pose(blade).inverse() * place).y(), -1e-4) << angle;
    EXPECT_GT(scene.pose(blade).rotation(1, 0), 0.9 * angle);
  }
}

TEST(Hand, ATurnedNutFollowsItsThread) {
  parts::Thread thread;
  thread.segments = 24;
  Scene scene;
  const PartId nut = scene.add(parts::nut(thread, 0.005), parts::nutPose(thread, 0.003));
  scene.add(parts::stud(thread, 0.012));
  Hand hand(scene, nut, kDefaultLimits);
  hand.turn({0, 0, parts::kPi});
  EXPECT_NEAR(scene.pose(nut).position.z(), 0.003 + thread.pitch / 2, 1.5 * thread.clearance);
}

TEST(Hand, ARealNutDoesNotJamInManySmallTurns) {
  const auto folder = std::filesystem::path(OCTOBB_SOURCE_DIR) / "../shared/meshes";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "needs the shared meshes";
  Scene scene;
  const PartId nut = scene.add(io::readMesh(folder / "nut_m16.obj"), parts::placed({0, 0, 0.008}));
  scene.add(io::readMesh(folder / "bolt_m16.obj"));
  Hand hand(scene, nut, kDefaultLimits);
  for (int i = 0; i < 22; ++i) hand.turn({0, 0, 0.05});
  EXPECT_NEAR(Eigen::AngleAxisd(scene.pose(nut).rotation).angle(), 1.1, 0.01);
}

TEST(Hand, NeverLeavesAClosedBox) {
  Scene scene;
  const PartId spanner = scene.add(parts::openSpanner(1, 4, 0.3));
  const std::vector<double> cuts{-5.001, -5, 5, 5.001};
  scene.add(parts::cellSolid({cuts, cuts, cuts},
                             [](int x, int y, int z) { return x != 1 || y != 1 || z != 1; }));
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  const auto any = [&] { return Vec3{normal(random), normal(random), normal(random)}; };
  double path = 0;
  for (int i = 0; i < 60; ++i) {
    const Vec3 before = scene.pose(spanner).position;
    Hand hand(scene, spanner, kDefaultLimits);
    hand.pull(20 * any());
    hand.turn(0.1 * any());
    path += (scene.pose(spanner).position - before).norm();
    for (const Vec3& vertex : scene.mesh(spanner).vertices()) {
      ASSERT_LT((scene.pose(spanner) * vertex).cwiseAbs().maxCoeff(), 5.0005);
    }
  }
  EXPECT_GT(path, 200) << "it should not stick";
}

}  // namespace
}  // namespace octobb::viewer
