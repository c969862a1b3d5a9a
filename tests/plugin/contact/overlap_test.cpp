#include "contact/meshes/far_side.h"
#include "placed_pair.h"
#include "scenes/parts/parts.h"

namespace octobb::test {
namespace {

double contourOf(const PlacedPair& placed, std::vector<contact::Crossing>& contour) {
  std::vector<simd::IdPair> faces;
  simd::filterCrossings(placed.pair.trees(false), placed.leavesWithin(0, false), 0, faces);
  return contact::traceContour(placed.pair, faces, contour);
}

TEST(Overlap, TheContourOfASunkCubeGivesItsDepthAndFootprint) {
  const PlacedPair placed(cubeShape(1).mesh(), bodyAt(at(1.3, -2.1, 0.45)), slabMesh());
  std::vector<contact::Crossing> contour;
  EXPECT_NEAR(contourOf(placed, contour), 0.05, 1e-12);
  EXPECT_TRUE(contact::areaVector(contour).isApprox(Vec3::UnitZ()));

  std::vector<contact::Contact> pushes;
  ASSERT_TRUE(contact::pushBarePatches(placed.pair, contour, 0.1, pushes));
  EXPECT_TRUE(pushes[0].normal.isApprox(Vec3::UnitZ()));
  EXPECT_FALSE(contact::pushBarePatches(placed.pair, contour, 0.1, pushes));
}

TEST(Overlap, SoundingFindsTheDepthBetweenFlushWalls) {
  const Mesh cube = cubeShape(1).mesh();
  const PlacedPair placed(cube, bodyAt(at(0, 0, 0.99)), cube);
  std::vector<contact::Contact> candidates;
  std::vector<contact::Suspect> suspects;
  contact::pairFeatures(placed.pair, {0.05, 1e-4, 0.1}, 0.05, placed.allFeatures(), candidates,
                        suspects);
  EXPECT_NEAR(contact::soundSuspects(placed.pair, suspects), 0.01, 1e-9);
}

TEST(Overlap, AMeshInsideAnotherIsFoundAndOneThatTouchesIsNot) {
  const auto hiddenAt = [](double height) {
    const PlacedPair placed(cubeShape(0.2).mesh(), bodyAt(at(0, 0, height)), slabMesh());
    std::vector<contact::Crossing> contour;
    return contact::findHiddenOverlap(placed.pair, placed.leavesWithin(0), contour);
  };
  EXPECT_GT(hiddenAt(-0.5), 0.39);
  EXPECT_EQ(hiddenAt(0.1), 0);
}

TEST(Recovery, PushesAPiercedPanelBackTheWayItCame) {
  const Mesh panel = boxShape({-1, -1, -0.01}, {1, 1, 0.01}).mesh();
  const Mesh floor = sheet({-5, -5, 0}, {10, 0, 0}, {0, 10, 0}).mesh();
  contact::Generator generator;
  const contact::MeshSurface moving(panel), fixed(floor);
  generator.update(moving, bodyAt(at(0, 1, 0.1), {{0, 0, -0.5}, Vec3::Zero()}), fixed, {}, {});
  for (contact::Contact& contact : generator.contacts()) contact.impulse = 1;

  // Mostly below, so the nearest way out would be down.
  const Pose pierced{Eigen::AngleAxisd(0.1, Vec3::UnitX()).toRotationMatrix(), {0, 1, -0.07}};
  generator.update(moving, bodyAt(pierced), fixed, {}, {});
  int pushes = 0;
  for (const contact::Contact& contact : generator.contacts()) {
    if (contact.distance >= 0) continue;
    ++pushes;
    EXPECT_TRUE(contact.normal.isApprox(Vec3::UnitZ()));
  }
  EXPECT_GE(pushes, 3);
}

TEST(FarSide, WhiskersMeasureThePlayOfAFit) {
  const PlacedPair placed(cubeShape(0.9, 4).mesh(), bodyAt({}), holedBlock(3, 1, 2).mesh());
  std::vector<contact::Contact> found;
  contact::feelFarSide(placed.pair, 0.1, found);
  ASSERT_GT(found.size(), 32u);
  for (const contact::Contact& contact : found) EXPECT_NEAR(contact.distance, 0.05, 1e-12);
}

TEST(ReachBudget, SamplesWhatOnlyTouchesAndKeepsAllThatSinksIn) {
  const Mesh slab = slabMesh();
  Shape studs;
  for (int i = 0; i < 100; ++i) {
    const Vec3 corner(0.3 * (i % 10), 0.03 * (i - i % 10), 0);
    studs.add(boxShape(corner, corner + Vec3::Constant(0.1)));
  }
  const auto countAt = [&](double height, bool crowded) {
    const PlacedPair placed(studs.mesh(), bodyAt(at(-1, -1.1, height)), slab);
    contact::ReachBudget budget;
    for (int i = 0; crowded && i < 3; ++i) budget.noteCandidates(100000, 0.01);
    simd::FeaturePairs features;
    budget.filter(placed.pair.trees(true), placed.leavesWithin(0.01),
                  {0.01f, 0.01f, 0.01f, 0, 0.01f, 0.1f, 0, 0}, 1e-4, features);
    return features.tipsOfA.size();
  };
  EXPECT_GT(countAt(0, true), 0u);
  EXPECT_LT(countAt(0, true), countAt(0, false) / 2);
  EXPECT_EQ(countAt(-0.001, true), countAt(-0.001, false));
}

TEST(ReachBudget, ShortensTheReachOfACloseFitOnly) {
  const parts::Thread thread;
  const Mesh nut = parts::nut(thread), bolt = parts::bolt(thread, 0.012);
  const auto reachAt = [&](const Pose& pose) {
    const PlacedPair placed(nut, bodyAt(pose), bolt);
    std::vector<simd::LeafPair> leaves;
    return contact::ReachBudget().gather(placed.step, placed.pair.trees(true), 1e-3, 0, 0, leaves);
  };
  EXPECT_LT(reachAt(parts::nutPose(thread, 0.002)), thread.clearance / 2);
  EXPECT_EQ(reachAt(at(0.015, 0, 0.002)), 1e-3);
}

}  // namespace
}  // namespace octobb::test
