#include <gtest/gtest.h>
#include <octobb/octobb.h>

#include "scenes/parts/parts.h"
#include "support/test_meshes.h"

namespace octobb::test {
namespace {

// The first of evenly spaced fractions at which the parts collide, or two.
double firstSampledHit(const Mesh& a, const Pose& poseA, const Screw& motion, const Mesh& b,
                       const Pose& poseB, int samples) {
  for (int i = 0; i <= samples; ++i) {
    if (collide(a, motion.at(double(i) / samples) * poseA, b, poseB)) return double(i) / samples;
  }
  return 2;
}

TEST(Screw, TurnsAndAdvancesAboutItsAxis) {
  const Screw screw = Screw::about({1, 0, 0}, {0, 0, 2}, 5 * kPi, 10);
  EXPECT_LT((screw.at(0.1) * Vec3(2, 0, 0) - Vec3(1, 1, 1)).norm(), 1e-12);
  EXPECT_LT((screw.at(1) * Vec3(2, 0, 0) - Vec3(0, 0, 10)).norm(), 1e-12);
}

TEST(Screw, JoinsAnyTwoPoses) {
  Random random(1);
  for (const double angle : {0.0, 1e-12, 1e-5, 2e-4, 1.0, 3.14}) {
    const Pose from = random.pose(3);
    const Pose to = Screw::about(random.point(1), random.direction(), angle, 2).at(1) * from;
    const Pose reached = Screw::between(from, to).at(1) * from;
    EXPECT_LT((reached.rotation - to.rotation).norm() + (reached.position - to.position).norm(),
              1e-11);
  }
}

TEST(Sweep, AgreesWithDenseSampling) {
  Random random(2);
  const Mesh meshes[] = {torusShape(0.7, 0.15, 6).mesh(),
                         boxShape({-1, 0, 0}, {1, 0.2, 0.1}).mesh(),
                         scatteredTriangles(6, 0.8, random).mesh()};
  int hits = 0;
  int misses = 0;
  for (int i = 0; i < 300; ++i) {
    const Mesh& a = meshes[i % 3];
    const Mesh& b = meshes[i / 3 % 3];
    const Pose poseA = random.pose(1);
    const Pose poseB = random.pose(1);
    const double angle = i % 5 == 0 ? std::pow(10, random.between(-13, 0)) : random.between(0, 20);
    const Screw motion = Screw::about(i % 4 == 0 ? poseA.position : random.point(1),
                                      random.direction(), angle, i % 7 * random.between(-0.5, 0.5));
    if (closerThan(a, poseA, b, poseB, 1e-3)) continue;
    const std::optional<SweepHit> hit = sweep(a, poseA, motion, b, poseB, {1e-4});
    const double sampled = firstSampledHit(a, poseA, motion, b, poseB, 600);
    ASSERT_LE(hit ? hit->fraction : 2, sampled) << i;
    ++(hit ? hits : misses);
    if (!hit) continue;
    const Pose stop = motion.at(hit->fraction) * poseA;
    EXPECT_GT(distance(a, stop, b, poseB).value, 0) << i;
    EXPECT_LT(distance(a, stop, b, poseB).value, 1e-4) << i;
    EXPECT_LT(closestPoint(a, stop, hit->point).distance, 1e-4) << i;
  }
  EXPECT_GT(hits, 50);
  EXPECT_GT(misses, 30);
}

TEST(Sweep, CopesWithAxesThroughCornersEdgesAndFaces) {
  Random random(4);
  const Mesh block = boxShape({0, 0, 0}, {2, 1, 1}).mesh();
  int hits = 0;
  for (int i = 0; i < 400; ++i) {
    const Pose other{Mat3::Identity(), random.gridPoint(2)};
    const Vec3 axis = i % 2 == 0 ? Vec3::Unit(i % 3) : random.gridPoint(1);
    if (axis.isZero() || collide(block, {}, block, other)) continue;
    const Screw motion =
        Screw::about(random.gridPoint(1), axis, kPi * random.integer(-3, 3), random.integer(-2, 2));
    const std::optional<SweepHit> hit = sweep(block, {}, motion, block, other, {1e-3});
    ASSERT_LE(hit ? hit->fraction : 2, firstSampledHit(block, {}, motion, block, other, 300)) << i;
    if (!hit) continue;
    ++hits;
    EXPECT_LT(distance(block, motion.at(hit->fraction), block, other).value, 1e-3) << i;
  }
  EXPECT_GT(hits, 40);
}

TEST(Sweep, MeetsAThinPlateEdgeOnAtTheRightAngle) {
  const Mesh blade = sheet({1, 0, -0.1}, {1, 0, 0}, {0, 0, 0.2}).mesh();
  const Mesh plate = sheet({0, 1.2, 0}, {0, 0.1, 0}, {-0.001, 0, 0}).mesh();
  const auto hit = sweep(blade, {}, Screw::about({0, 0, 0}, {0, 0, 1}, 200 * kPi), plate, {});
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->fraction * 200 * kPi, kPi / 2, 1e-5);
  EXPECT_NEAR(hit->normal.x(), 1, 1e-3);
}

TEST(Sweep, SlidesAndLeavesFromATouch) {
  const Mesh cube = cubeShape(1).mesh();
  const Mesh slab = boxShape({-5, -5, -1}, {5, 5, 0}, 4).mesh();
  const Pose world = Random(3).pose(10);
  const Pose start = world * at(0, 0, 0.5);
  const Vec3 up = world.rotation.col(2);
  const Vec3 along = world.rotation.col(0);
  const auto fraction = [&](const Screw& motion) {
    const std::optional<SweepHit> hit = sweep(cube, start, motion, slab, world);
    return hit ? hit->fraction : 1;
  };
  EXPECT_EQ(fraction(Screw::slide(3 * along)), 1);
  EXPECT_EQ(fraction(Screw::about(world * Vec3(1, 0, 0), up, 9)), 1);
  EXPECT_EQ(fraction(Screw::about(world.position, up, 9, 1)), 1);
  EXPECT_EQ(fraction(Screw::about(world * Vec3(0, -0.5, 0), along, 1.5)), 1);
  EXPECT_EQ(fraction({}), 1);
  EXPECT_LT(fraction(Screw::slide(-up)), 2e-5);
  EXPECT_LT(fraction(Screw::about(world.position, along, 1)), 4e-5);
  EXPECT_EQ(sweep(cube, at(0, 0, 0.4), Screw::slide({0, 0, 1}), slab, {}).value().fraction, 0);
}

TEST(Sweep, FollowsATightThreadOnlyAtItsPitch) {
  parts::Thread thread;
  thread.clearance = 0.01 * parts::kMm;
  const Mesh nut = parts::nut(thread);
  const Mesh bolt = parts::bolt(thread, 0.02);
  const Pose start = parts::nutPose(thread, 0.002);
  const auto turns = [&](double pitch) {
    return Screw::about({0, 0, 0}, {0, 0, 1}, 30 * kPi, 15 * pitch);
  };
  EXPECT_FALSE(sweep(nut, start, turns(thread.pitch), bolt, {}));
  const Screw off = turns(1.002 * thread.pitch);
  const double sampled = firstSampledHit(nut, start, off, bolt, {}, 400);
  const double fraction = sweep(nut, start, off, bolt, {}).value().fraction;
  EXPECT_LE(fraction, sampled);
  EXPECT_GT(fraction, 0.1);
}

TEST(Sweep, FindsTheFirstPartOfAScene) {
  Scene scene;
  const Mesh cube = cubeShape(1).mesh();
  const PartId far = scene.add(cube, at(6, 0, 0));
  const PartId part = scene.add(cube);
  const PartId near = scene.add(cube, at(3, 0, 0));
  scene.add(cube, at(0, 0, -1));
  const SweepHit hit = sweep(scene, part, Screw::slide({10, 0, 0})).value();
  EXPECT_EQ(hit.part, near);
  EXPECT_NEAR(hit.fraction, 0.2, 1e-5);
  EXPECT_NEAR(freeTravel(scene, part, {1, 0, 0}).distance, 2, 1e-12);
  scene.exclude(part, near);
  EXPECT_EQ(sweep(scene, part, Screw::slide({10, 0, 0})).value().part, far);
  EXPECT_EQ(freeTravel(scene, part, {1, 0, 0}).part, far);
  EXPECT_FALSE(freeTravel(scene, part, {0, 1, 0}).part);
}

TEST(Sweep, RefusesBadInput) {
  const Mesh cube = cubeShape(1).mesh();
  EXPECT_THROW(Screw::about({0, 0, 0}, {0, 0, 0}, 1), std::invalid_argument);
  EXPECT_THROW(sweep(cube, {}, Screw::slide({NAN, 0, 0}), cube, {}), std::invalid_argument);
  EXPECT_THROW(sweep(cube, {}, {{0, 0, 1e9}, {0, 0, 0}}, cube, {}), std::invalid_argument);
  EXPECT_THROW(sweep(cube, {}, {}, cube, {}, {-1}), std::invalid_argument);
}

}  // namespace
}  // namespace octobb::test
