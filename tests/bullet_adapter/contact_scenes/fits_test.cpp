#include "workshop.h"

namespace octobb::test {
namespace {

constexpr double kThreadStep = 1e-3;
constexpr parts::Thread kM16{16 * kMm, 2 * kMm, 0.2 * kMm, 36};

// A nut on an upright, fixed bolt.
struct Joint {
  Joint(Workshop& shop, const parts::Thread& thread, double height, const Pose& place = {})
      : bolt(shop.fix(parts::bolt(thread, height + 1.3 * thread.nutHeight()), place)),
        nut(shop.put(parts::nut(thread), place * parts::nutPose(thread, height))),
        startHeight(heightOf(nut)) {}

  void play(Workshop& shop, double seconds, double torque = 0) {
    shop.play(seconds, [&] {
      turns += nut.getAngularVelocity().z() * kThreadStep / (2 * kPi);
      nut.applyTorque(bt(0, 0, torque));
    });
  }
  double rise() const { return heightOf(nut) - startHeight; }

  MeshBody &bolt, &nut;
  double startHeight, turns = 0;
};

TEST(Thread, AFrictionlessNutRunsDownClockwiseAPitchATurn) {
  struct Setting {
    double unit;
    Pose place;
  };
  for (const auto& [unit, place] : {Setting{1, {}}, {1000, {}}, {1, at(14, 14, 0)}}) {
    Workshop shop(kThreadStep, unit);
    shop.friction = 0;
    Joint joint(shop, kM16, 4 * kMm, place);
    joint.play(shop, 0.1);
    const double turns = joint.turns, rise = joint.rise();
    joint.play(shop, 0.5);
    ASSERT_LT(joint.turns - turns, -0.5);
    EXPECT_NEAR((joint.rise() - rise) / (joint.turns - turns) / unit, 2 * kMm, 0.04 * kMm);
  }
}

TEST(Thread, FrictionLocksIt) {
  Workshop shop(kThreadStep);
  shop.friction = 0.2;
  Joint joint(shop, kM16, 4 * kMm);
  joint.play(shop, 0.5);
  EXPECT_NEAR(joint.turns, 0, 0.005);
  EXPECT_NEAR(joint.rise(), 0, kM16.clearance);
}

TEST(Thread, ASeatedM10NutHoldsOneNewtonMetre) {
  Workshop shop(kThreadStep);
  shop.friction = 0.15;
  const parts::Thread thread{10 * kMm, 1.5 * kMm, 0.15 * kMm, 36};
  Joint joint(shop, thread, 0.02 * kMm);
  joint.play(shop, 0.15, -3e-4);
  const double seated = joint.turns;
  for (int percent = 1; percent <= 100; ++percent) joint.play(shop, 0.002, -0.01 * percent);
  joint.play(shop, 0.1, -1);
  EXPECT_NEAR(joint.turns, seated, 0.1);
  EXPECT_NEAR(joint.rise(), 0, 0.1 * kMm);
}

TEST(Fit, APegFallsThroughAHoleATenthLargerAndNotOneATenthSmaller) {
  for (const double hole : {10.1 * kMm, 9.9 * kMm}) {
    Workshop shop;
    const Shape block = holedBlock(40 * kMm, hole, 20 * kMm);
    shop.fix({block.vertices, block.triangles});
    const MeshBody& peg = shop.put(parts::box(Vec3(10, 10, 30) * kMm), at(0, 0, 27 * kMm));
    shop.play(0.25);
    const double expected = hole > 10 * kMm ? 27 * kMm - kGravity * 0.25 * 0.25 / 2 : 25 * kMm;
    EXPECT_NEAR(heightOf(peg), expected, hole > 10 * kMm ? 6 * kMm : 0.05 * kMm);
  }
}

TEST(Fit, ASelfLockingTaperSeats) {
  Workshop shop;
  shop.friction = 0.2;
  const double slope = std::tan(1.5 * kPi / 180);
  shop.fix(parts::revolve({{0.01, 0}, {0.03, 0}, {0.03, 0.05}, {0.01 + 0.05 * slope, 0.05}}));
  const MeshBody& plug = shop.put(
      parts::revolve({{0, 0}, {0.01 + 0.01 * slope, 0}, {0.01 + 0.07 * slope, 0.06}, {0, 0.06}}),
      at(0, 0, 0.03));
  shop.play(1.5);
  EXPECT_NEAR(plug.meshPose().position.z(), 0.01, 0.3 * kMm);
}

TEST(Fit, APressedInBlockStaysPut) {
  Workshop shop;
  const Shape block = holedBlock(60 * kMm, 20 * kMm, 40 * kMm);
  shop.fix({block.vertices, block.triangles});
  const MeshBody& key = shop.put(parts::box(Vec3(20.1, 10, 20) * kMm), {});
  shop.play(2);
  EXPECT_LT(placeOf(key).norm(), 1 * kMm);
}

TEST(Fit, GearsKeepTheirRatio) {
  Workshop shop(kThreadStep);
  shop.friction = 0.1;
  const parts::Gear small{18}, large{27};
  MeshBody* gears[] = {&shop.put(parts::gear(small), {}),
                       &shop.put(parts::gear(large), parts::meshingPose(small, large))};
  for (MeshBody* gear : gears) {
    const btVector3 axle = gear->getWorldTransform().getBasis()[2];
    shop.world.addConstraint(shop.make<btHingeConstraint>(*gear, bt(0, 0, 0), axle));
  }
  double turned[2] = {0, 0};
  shop.play(0.4, [&] {
    for (int k = 0; k < 2; ++k) turned[k] += gears[k]->getAngularVelocity().z() * kThreadStep;
    gears[0]->applyTorque(bt(0, 0, 1e-3));
  });
  ASSERT_GT(turned[0], 1);
  EXPECT_NEAR(turned[0] * small.pitchRadius(), -turned[1] * large.pitchRadius(), 0.2 * kMm);
}

}  // namespace
}  // namespace octobb::test
