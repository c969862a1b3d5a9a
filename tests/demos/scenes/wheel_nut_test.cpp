#include "scenes/wheel_nut.h"

#include <gtest/gtest.h>

namespace octobb::scenes {
namespace {

TEST(WheelNut, HasThePapersNumberOfTriangles) {
  EXPECT_NEAR(double(WheelParts().triangleCount()), 128'056, 1000);
}

TEST(WheelNut, TheWrenchUnscrewsANutAndThePlannerTakesTheWheelOff) {
  WheelNut scene;
  while (scene.phase() == WheelNut::Phase::kSeating && scene.simulation().time() < 5) scene.step();
  EXPECT_NEAR(scene.nutTurns(), 0, 0.1);
  // Seated, the socket is within its play of the nut's flats.
  EXPECT_LT(scene.feel().clearance, 0.25e-3);
  EXPECT_LT(scene.feel().depth, 0.05e-3);

  run(scene, {});
  EXPECT_TRUE(scene.succeeded()) << scene.outcome()[0];
  EXPECT_GT(scene.nutTurns(), 8);
  EXPECT_NEAR(scene.nutRise(), 1.5e-3 * scene.nutTurns(), 0.2e-3);
  ASSERT_EQ(scene.plan().steps.size(), 6u);
  EXPECT_EQ(scene.plan().steps.back().part, WheelNut::kRim);
  EXPECT_GT(scene.simulation().pose(WheelNut::kTyre).position.z(), 0.1);
}

}  // namespace
}  // namespace octobb::scenes
