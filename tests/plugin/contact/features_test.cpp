#include <octobb/queries.h>

#include <set>

#include "placed_pair.h"
#include "support/every_target.h"

namespace octobb::test {
namespace {

constexpr contact::Window kWindow{0.05, 1e-4, 0.1};

TEST(Features, ACubeOverASlabMeetsItAtItsFourCorners) {
  const PlacedPair placed(cubeShape(1, 3).mesh(), bodyAt(at(0.13, 0.31, 0.51)), slabMesh());
  const auto candidates = placed.candidatesOf(placed.allFeatures(), kWindow);
  ASSERT_EQ(candidates.size(), 4u);
  for (const contact::Contact& contact : candidates) {
    EXPECT_TRUE(contact.normal.isApprox(Vec3::UnitZ()));
    EXPECT_NEAR(contact.distance, 0.01, 1e-12);
  }
}

TEST(Features, CrossedRidgesMeetAtOnePoint) {
  const auto ridge = [](const Vec3& axis) {
    const Vec3 half = Vec3::Constant(0.5) + axis;
    const Pose tipped{Eigen::AngleAxisd(kPi / 4, axis).toRotationMatrix(), Vec3::Zero()};
    return boxShape(-half, half).moved(tipped).mesh();
  };
  const PlacedPair placed(ridge(Vec3::UnitX()), bodyAt(at(0.2, 0.3, std::sqrt(2.0) + 0.02)),
                          ridge(Vec3::UnitY()));
  const auto candidates = placed.candidatesOf(placed.allFeatures(), kWindow);
  ASSERT_EQ(candidates.size(), 1u);
  EXPECT_NEAR(candidates[0].distance, 0.02, 1e-12);
  EXPECT_TRUE(candidates[0].onB.isApprox(Vec3(0, 0.3, std::sqrt(0.5))));
}

TEST(Features, AStepBelowTheSlopIsGrazedAndAHigherOneIsStruck) {
  const auto hindrances = [](double step) {
    const PlacedPair placed(cubeShape(1).mesh(),
                            bodyAt(at(-5.52, 0, 0.5 - step), {{0.04, 0, 0}, Vec3::Zero()}),
                            slabMesh());
    const auto candidates = placed.candidatesOf(placed.allFeatures(), kWindow);
    return std::count_if(candidates.begin(), candidates.end(),
                         [](const contact::Contact& c) { return c.normal.x() < -0.5; });
  };
  EXPECT_EQ(hindrances(2e-5), 0);
  EXPECT_GT(hindrances(1e-2), 0);
}

// Those that bear on the step: struck, or over one another with a gap in reach.
std::set<std::uint64_t> idsOf(const std::vector<contact::Contact>& candidates) {
  std::set<std::uint64_t> ids;
  for (const contact::Contact& contact : candidates) {
    if (contact::slackOf(contact) < kWindow.reach / 2) ids.insert(contact.id);
  }
  return ids;
}

TEST(Filters, LoseNoContactThatBruteForceFinds) {
  const Mesh ring = torusShape(1, 0.3, 6).mesh(), block = holedBlock(1.5, 0.6, 0.8).mesh();
  Random random(5);
  std::size_t found = 0;
  for (int i = 0; i < 200; ++i) {
    const Pose pose = random.pose(0.8);
    const PlacedPair placed(ring, bodyAt(pose, {random.point(0.1), random.point(0.05)}),
                            i % 2 == 0 ? block : ring);
    const auto expected = idsOf(placed.candidatesOf(placed.allFeatures(), kWindow));
    found += expected.size();
    onEveryTarget([&] {
      simd::FeaturePairs features;
      const simd::FeatureLimits limits{0.05f, 1e-4f, 1e-4f, 2e-5f, 0.01f, 0.1f, 0, 0};
      simd::filterFeatures(placed.pair.trees(true), placed.leavesWithin(kWindow.reach), limits,
                           features);
      EXPECT_EQ(idsOf(placed.candidatesOf(features, kWindow)), expected);
    });
  }
  EXPECT_GT(found, 20u);
}

TEST(Filters, FindEveryCrossingThatTheExactQueryFinds) {
  const Mesh ring = torusShape(1, 0.3, 8).mesh();
  Random random(6);
  for (int i = 0; i < 10; ++i) {
    const PlacedPair placed(ring, bodyAt(random.pose(0.5)), ring);
    const std::size_t expected = intersectingTriangles(ring, placed.a.pose, ring, {}).size();
    onEveryTarget([&] {
      std::vector<simd::IdPair> faces;
      std::vector<contact::Crossing> contour;
      simd::filterCrossings(placed.pair.trees(false), placed.leavesWithin(0, false), 0, faces);
      contact::traceContour(placed.pair, faces, contour);
      EXPECT_EQ(contour.size(), expected);
    });
  }
}

}  // namespace
}  // namespace octobb::test
