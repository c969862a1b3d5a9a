#include "contact/convex/separation.h"

#include <gtest/gtest.h>

#include "geometry/intersection.h"
#include "support/test_meshes.h"

namespace octobb::contact {
namespace {

constexpr double kNoReach = std::numeric_limits<double>::infinity();

PointHull randomHull(int count, test::Random& random) {
  PointHull hull;
  for (int i = 0; i < count; ++i) hull.points.push_back(random.point(1));
  hull.measure();
  return hull;
}

// Over every triangle of the hull's points. Zero if one meets the target.
double bruteForceGap(const PointHull& hull, const Pose& pose, const Corners& target) {
  double least = kNoReach;
  const std::vector<Vec3>& p = hull.points;
  for (std::size_t i = 0; i < p.size(); ++i) {
    for (std::size_t j = i; j < p.size(); ++j) {
      for (std::size_t k = j; k < p.size(); ++k) {
        const Corners own = pose * Corners{p[i], p[j], p[k]};
        if (geometry::trianglesMeet(own, target)) return 0;
        least = std::min(least, geometry::closestOfTriangles(own, target).squaredDistance());
      }
    }
  }
  return std::sqrt(least);
}

TEST(Separation, OfAHullIsThatOfBruteForce) {
  test::Random random(1);
  int apart = 0;
  for (int i = 0; i < 600; ++i) {
    PointHull hull = randomHull(1 + i % 7, random);
    hull.rounding = 0.01;
    const Pose pose = random.pose(1);
    const int count = 2 + i % 2;
    Corners target{Vec3(3, 0, 0) + random.point(0.2), random.point(3), random.point(3)};
    if (count == 2) target[2] = target[1];
    const double expected = bruteForceGap(hull, pose, target);
    const auto found = separate({hull, pose}, target.data(), count, kNoReach, 1e-4);
    ASSERT_TRUE(found) << i;
    if (expected == 0) {
      EXPECT_LE(found->gap, -hull.rounding + 1e-9) << i;
      continue;
    }
    ++apart;
    EXPECT_NEAR(found->gap, expected - hull.rounding, 1e-6) << i;
    EXPECT_NEAR(bruteForceGap(hull, pose, {found->point, found->point, found->point}), expected,
                1e-6);
    EXPECT_FALSE(separate({hull, pose}, target.data(), count, found->gap - 1e-3, 1e-4)) << i;
  }
  EXPECT_GT(apart, 300);
}

TEST(Separation, OfACylinderAndAConeIsThatOfAFinePrism) {
  test::Random random(2);
  for (int i = 0; i < 200; ++i) {
    const double upper = i % 2 == 0 ? 0.4 : 0;
    const Frustum frustum(2, 0.5, 0.4, upper);
    PointHull prism;
    for (int k = 0; k < 720; ++k) {
      const Vec3 spoke = test::turnedAboutZ(k / 2.0) * Vec3::UnitX();
      prism.points.emplace_back(0.4 * spoke - 0.5 * Vec3::UnitZ());
      prism.points.emplace_back(upper * spoke + 0.5 * Vec3::UnitZ());
    }
    prism.measure();
    const Pose pose = random.pose(0.2);
    const Vec3 edge[2] = {Vec3(1.6, 0, 0) + random.point(0.6), Vec3(1.6, 0, 0) + random.point(0.6)};
    EXPECT_NEAR(separate({frustum, pose}, edge, 2, kNoReach, 1e-4)->gap,
                separate({prism, pose}, edge, 2, kNoReach, 1e-4)->gap, 1e-5);
  }
}

TEST(Separation, AFloorThatCutsDeeperIsNeverRuledOut) {
  test::Random random(3);
  for (int i = 0; i < 300; ++i) {
    PointHull hull = randomHull(i % 3 == 0 ? 2 : 8, random);
    hull.rounding = i % 2 == 0 ? 0.1 : 0;
    const PlacedConvex placed(hull, random.pose(1));
    const double lowest = placed.heightOver(Vec3::UnitZ(), Vec3::Zero());
    const auto floorAt = [](double z) {
      return Corners{Vec3(-20, -20, z), Vec3(20, -20, z), Vec3(0, 20, z)};
    };
    EXPECT_TRUE(mayCutDeeper(placed, floorAt(lowest + 0.011), 0.01)) << i;
    EXPECT_FALSE(mayCutDeeper(placed, floorAt(lowest - 0.001), 0.01)) << i;
  }
}

TEST(Separation, AnEdgeLeavesAPlankByItsFlat) {
  const Vec3 half(0.2, 0.05, 0.02);
  PointHull plank;
  for (int i = 0; i < 8; ++i) plank.points.push_back(Box(-half, half).corner(Box::CornerType(i)));
  plank.measure();
  const Vec3 ends[2] = {{0.14, -3, -0.01}, {0.14, 3, -0.01}};
  const auto cut = separate(PlacedConvex(plank, {}), ends, 2, 1, 2e-4);
  ASSERT_TRUE(cut);
  EXPECT_NEAR(cut->gap, -0.01, 1e-6);
  EXPECT_NEAR(cut->normal.z(), 1, 1e-6);
}

}  // namespace
}  // namespace octobb::contact
