// Fast bodies that pass close by a mesh. Their free flight is the answer: nothing may be felt.
#include <octobb/queries.h>

#include "bullet_adapter/test_world.h"

namespace octobb::test {
namespace {

const Vec3 kBar(0.4, 0.05, 0.05);

btCollisionShape* barShape(World& w, bool isMesh) {
  const Shape bar = boxShape(-kBar, kBar);
  if (isMesh) return w.shapeOf(bar, Form::kGImpact);
  auto* hull = w.make<btConvexHullShape>();
  for (const Vec3& corner : bar.vertices) hull->addPoint(toBtVector(corner), false);
  hull->setMargin(0);
  hull->recalcLocalAabb();
  return hull;
}

TEST(NearMisses, ATumblingBarFliesPastAPost) {
  const Shape post = boxShape({-0.05, -0.05, -2}, {0.05, 0.05, 2});
  const Mesh postMesh = post.mesh(), barMesh = boxShape(-kBar, kBar).mesh();
  Random random(1);
  for (int flights = 0; flights < 40;) {
    const Vec3 start(-1, random.between(0.1, 0.5), 0), velocity(random.between(4, 24), 0, 0);
    const double spin = random.between(5, 30), heading = random.between(0, 180);
    const double seconds = 2 / velocity.x();
    double clearance = 1;
    for (int i = 0; i < 600 && clearance > 0.025; ++i) {
      const double time = (seconds + kStep) * i / 600;
      const Pose pose = turnedAboutZ(heading + spin * time * 180 / kPi, start + time * velocity);
      clearance = std::min(clearance, distance(barMesh, pose, postMesh, {}).value);
    }
    if (clearance < 0.025 || clearance > 0.1) continue;
    World w;
    w.world.setGravity(bt(0, 0, 0));
    const btRigidBody& fixed = w.add(w.shapeOf(post, Form::kBvh));
    btRigidBody& bar = w.add(barShape(w, ++flights % 2 == 0), 1, turnedAboutZ(heading, start));
    bar.setLinearVelocity(toBtVector(velocity));
    bar.setAngularVelocity(bt(0, 0, spin));
    w.run(seconds, [&] { EXPECT_FALSE(touching(w.dispatcher, bar, fixed)) << flights; });
    EXPECT_EQ(bar.getLinearVelocity(), toBtVector(velocity)) << flights;
  }
}

// The last is faster than Bullet can turn a body.
TEST(NearMisses, AHingedBarSpinsJustAboveAFloor) {
  for (const bool isMesh : {true, false}) {
    for (const double spin : {10, 25, 45, 100}) {
      World w;
      const btRigidBody& floor = w.addFloor(Form::kBvh);
      btRigidBody& bar = w.add(barShape(w, isMesh), 1, at(0, 0, kBar.head<2>().norm() + 0.01));
      w.world.addConstraint(w.make<btHingeConstraint>(bar, bt(0, 0, 0), bt(0, 1, 0)));
      bar.setAngularVelocity(bt(0, spin, 0));
      int touches = 0;
      w.run(2, [&] { touches += int(touching(w.dispatcher, bar, floor)); });
      EXPECT_EQ(touches, 0) << spin;
      EXPECT_NEAR(bar.getAngularVelocity().y(), spin, 0.01 * spin);
    }
  }
}

// Its fall would take it past the beam's lower edge, and the floor sends it under that edge.
TEST(NearMisses, ABarThatLandsSeldomCatchesOnABeamAboveIt) {
  Random random(2);
  int caught = 0;
  for (int i = 0; i < 300; ++i) {
    const Vec3 velocity(random.between(3, 13), 0, -random.between(4, 20));
    const Pose pose =
        turned(random.between(-70, 70), Vec3::UnitY(), {0, 0, random.between(0.6, 1)});
    const Vec3 half = pose.rotation.cwiseAbs() * kBar;
    const double landing = (pose.position.z() - half.z()) / -velocity.z();
    const double beam = half.x() + velocity.x() * (landing + kStep) + 0.03;
    Shape level = boxShape({-30, -3, -1}, {30, 3, 0});
    level.add(boxShape({beam, -1, 2 * half.z() + 0.03}, {beam + 2, 1, 2}));
    World w;
    w.world.setGravity(bt(0, 0, 0));
    w.add(w.shapeOf(level, Form::kBvh));
    btRigidBody& bar = w.add(barShape(w, false), 1, pose);
    bar.setFriction(0);
    bar.setAngularFactor(0);
    bar.setLinearVelocity(toBtVector(velocity));
    w.run(0.3);
    caught += int(std::abs(bar.getLinearVelocity().x() - velocity.x()) > 0.1);
  }
  EXPECT_LE(caught, 5);
}

}  // namespace
}  // namespace octobb::test
