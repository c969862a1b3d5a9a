#include "contact/rehearsal/deflection.h"

#include <gtest/gtest.h>

#include "contact/motion/moment.h"

namespace octobb::contact {
namespace {

// A solid ball of unit mass and radius, as it is after it has met a fixed floor at this gap.
Twist ballAfterLanding(const Vec3& travel, double gap, double friction, double restitution) {
  Body ball, floor;
  ball.centre = ball.pose.position = Vec3(0, 0, 1 + gap);
  ball.coasting.shift = travel;
  ball.inverseMass = 1;
  ball.inverseInertia = 2.5 * Mat3::Identity();
  Settings settings;
  settings.friction = friction;
  settings.restitution = restitution;
  const Step step(ball, {Vec3::Zero(), 1, 1, 2}, floor, {Vec3::Zero(), 9, 9, 9}, settings);
  const auto [a, b] = deflected(step, {planeContact(step.ofA, {0, 0, gap}, Vec3::UnitZ(), gap)});
  EXPECT_TRUE(b.coasting.shift.isZero(0) && b.coasting.turn.isZero(0));
  return a.coasting;
}

TEST(Deflection, ABallClosesItsGapAndNoMore) {
  EXPECT_TRUE(ballAfterLanding({0.7, 0, -1}, 0.25, 0, 0).shift.isApprox(Vec3(0.7, 0, -0.25)));
  EXPECT_TRUE(ballAfterLanding({0.7, 0, -1}, 2, 1, 1).shift.isApprox(Vec3(0.7, 0, -1)));
}

TEST(Deflection, ABallThatGripsRollsOnAtFiveSevenths) {
  const Twist after = ballAfterLanding({0.7, 0, -1}, 0, 1, 0);
  EXPECT_TRUE(after.shift.isApprox(Vec3(0.5, 0, 0)));
  EXPECT_TRUE(after.turn.isApprox(Vec3(0, 0.5, 0)));
}

TEST(Deflection, ABallThatSlipsLosesWhatCoulombSays) {
  EXPECT_TRUE(ballAfterLanding({0.7, 0, -1}, 0, 0.1, 0.5).shift.isApprox(Vec3(0.55, 0, 0.5)));
}

TEST(Deflection, NoBodyTurnsByMoreThanAStepAllows) {
  EXPECT_NEAR(ballAfterLanding({7, 0, -9}, 0, 1, 0).turn.norm(), kMostTurn, 1e-12);
}

}  // namespace
}  // namespace octobb::contact
