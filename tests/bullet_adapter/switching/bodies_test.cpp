// The kinds of body that programs have, on stock Bullet and on octobb.
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>
#include <BulletSoftBody/btSoftBodyHelpers.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>

#include "algorithms/body_motion.h"
#include "bullet_adapter/test_world.h"

namespace octobb::test {
namespace {

using MultiWorld = BasicWorld<btMultiBodyDynamicsWorld, btMultiBodyConstraintSolver>;

// A base and links 0.3 apart along x, on hinges about `axes`.
btMultiBody& addChain(MultiWorld& w, btCollisionShape* shape, const std::vector<Vec3>& axes,
                      const Pose& pose) {
  const btVector3 inertia = bt(0.004, 0.004, 0.004), arm = bt(0.15, 0, 0);
  const int links = static_cast<int>(axes.size());
  auto& chain = *w.make<btMultiBody>(links, btScalar(1), inertia, false, false);
  for (int i = 0; i < links; ++i) {
    chain.setupRevolute(i, 1, inertia, i - 1, btQuaternion::getIdentity(), toBtVector(axes[i]), arm,
                        arm, true);
  }
  chain.finalizeMultiDof();
  chain.setBaseWorldTransform(toBtTransform(pose));
  chain.setLinearDamping(0);
  chain.setAngularDamping(0);
  w.world.addMultiBody(&chain);
  for (int i = -1; i < links; ++i) {
    auto* collider = w.make<btMultiBodyLinkCollider>(&chain, i);
    collider->setCollisionShape(shape);
    collider->setWorldTransform(toBtTransform(pose * at(0.3 * (i + 1), 0, 0)));
    w.world.addCollisionObject(collider, 1, -1);
    if (i < 0) {
      chain.setBaseCollider(collider);
    } else {
      chain.getLink(i).m_collider = collider;
    }
  }
  return chain;
}

TEST(MultiBody, LinksRestOnMeshes) {
  onStockAndEachForm([](Engine engine, Form form) {
    for (const bool ofMeshes : {false, true}) {
      if (ofMeshes && engine == Engine::kStock) continue;
      MultiWorld w(engine);
      w.addFloor(form);
      btCollisionShape* link =
          ofMeshes ? w.shapeOf(cubeShape(0.2)) : w.make<btSphereShape>(btScalar(0.1));
      btMultiBody& chain = addChain(w, link, {Vec3::UnitY(), Vec3::UnitY()}, at(0, 0.3, 0.15));
      w.run(2);
      for (int i = 0; i < 2; ++i) {
        EXPECT_NEAR(heightOf(*chain.getLink(i).m_collider), 0.1,
                    engine == Engine::kStock ? 0.01 : 2e-4);
      }
    }
  });
}

TEST(MultiBody, LinkMotionIsThatOfTheNextStep) {
  MultiWorld w;
  w.world.setGravity(bt(0, 0, 0));
  btMultiBody& chain =
      addChain(w, w.make<btSphereShape>(btScalar(0.01)),
               {Vec3::UnitY(), Vec3::UnitZ(), Vec3(0.6, 0.8, 0)}, turned(40, {1, 2, 3}));
  chain.setBaseVel(bt(1, 0, 0.5));
  chain.setBaseOmega(bt(0.5, 2, -1));
  for (int i = 0; i < 3; ++i) chain.setJointVel(i, btScalar(3 - 2 * i));
  w.run(0.2);
  const btCollisionObject& tip = *chain.getLink(2).m_collider;
  const double time = 1e-3;
  const contact::Twist foretold = adapter::motionOf(tip, time).coasting;
  const Pose before = toOctobb(tip.getWorldTransform());
  w.world.stepSimulation(btScalar(time), 0);
  const Mat3 turn = toOctobb(tip.getWorldTransform().getBasis()) * before.rotation.transpose();
  EXPECT_LT((placeOf(tip) - before.position - foretold.shift).norm(), 0.02 * foretold.shift.norm());
  EXPECT_LT((Vec3(turn(2, 1), turn(0, 2), turn(1, 0)) - foretold.turn).norm(),
            0.02 * foretold.turn.norm());
}

TEST(MultiBody, FallsIntoAMeshPocketWithoutSinking) {
  MultiWorld w;
  w.add(w.shapeOf(holedBlock(1, 0.201, 1).add(boxShape({-1, -1, -1}, {1, 1, -0.5}))));
  btMultiBody& peg = addChain(w, w.shapeOf(cubeShape(0.2)), {}, at(0, 0, 0.7));
  double lowest = 1;
  w.run(1.5, [&] { lowest = std::min<double>(lowest, peg.getBasePos().z()); });
  EXPECT_NEAR(lowest, -0.4, 1e-3);
  EXPECT_NEAR(peg.getBasePos().z(), -0.4, 3e-4);
}

TEST(Character, WalksOnAMeshAndStopsAtAWall) {
  onStockAndEachForm([](Engine engine, Form form) {
    btGhostPairCallback ghostPairs;
    World w(engine);
    w.broadphase->getOverlappingPairCache()->setInternalGhostPairCallback(&ghostPairs);
    w.addFloor(form);
    w.add(w.shapeOf(boxShape({2, -2, 0}, {3, 2, 3}),
                    form == Form::kHeightfield ? Form::kMesh : form));
    auto* capsule = w.make<btCapsuleShape>(btScalar(0.3), btScalar(1));
    auto* ghost = w.make<btPairCachingGhostObject>();
    ghost->setCollisionShape(capsule);
    ghost->setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    ghost->setWorldTransform(toBtTransform(turned(90, Vec3::UnitX(), {0, 0.1, 0.55})));
    w.world.addCollisionObject(ghost, btBroadphaseProxy::CharacterFilter, -1);
    auto* walker =
        w.make<btKinematicCharacterController>(ghost, capsule, btScalar(0.2), bt(0, 0, 1));
    ghost->setWorldTransform(toBtTransform(turned(90, Vec3::UnitX(), {0, 0.1, 0.9})));
    walker->setGravity(bt(0, 0, -kGravity));
    walker->setWalkDirection(bt(0.02, 0, 0));
    w.world.addAction(walker);
    w.run(2.5);
    EXPECT_NEAR(placeOf(*ghost).x(), 1.7, 0.1);
    EXPECT_NEAR(heightOf(*ghost), 0.8, 0.06);
    EXPECT_TRUE(walker->onGround());
  });
}

TEST(Vehicle, DrivesAsFarOnEveryFormOfMesh) {
  double stock = 0;
  onStockAndEachForm([&](Engine engine, Form form) {
    World w(engine);
    w.addFloor(form, 20);
    btRigidBody& chassis = w.add(w.make<btBoxShape>(bt(0.8, 1.5, 0.2)), 100, at(0.1, -5, 0.8));
    const btRaycastVehicle::btVehicleTuning tuning;
    auto* car =
        w.make<btRaycastVehicle>(tuning, &chassis, w.make<btDefaultVehicleRaycaster>(&w.world));
    car->setCoordinateSystem(0, 2, 1);
    for (int i = 0; i < 4; ++i) {
      car->addWheel(bt(i % 2 == 0 ? -0.7 : 0.7, i < 2 ? -1.2 : 1.2, -0.2), bt(0, 0, -1),
                    bt(1, 0, 0), btScalar(0.6), btScalar(0.3), tuning, i < 2);
      car->applyEngineForce(50, i);
    }
    w.world.addAction(car);
    w.run(2);
    if (engine == Engine::kStock) stock = placeOf(chassis).y();
    EXPECT_GT(std::abs(stock + 5), 3);
    EXPECT_NEAR(placeOf(chassis).y(), stock, 0.02);
  });
}

TEST(SoftBody, LiesOnEveryFormOfMesh) {
  onStockAndEachForm([](Engine engine, Form form) {
    BasicWorld<btSoftRigidDynamicsWorld, btSequentialImpulseConstraintSolver,
               btSoftBodyRigidBodyCollisionConfiguration>
        w(engine);
    w.world.getWorldInfo().m_gravity = bt(0, 0, -kGravity);
    w.addFloor(form, 8, 2);
    const std::unique_ptr<btSoftBody> cloth(
        btSoftBodyHelpers::CreatePatch(w.world.getWorldInfo(), bt(1, 2.5, 0.4), bt(1.5, 2.5, 0.4),
                                       bt(1, 3, 0.4), bt(1.5, 3, 0.4), 3, 3, 0, true));
    w.world.addSoftBody(cloth.get());
    w.run(0.7);
    for (int i = 0; i < cloth->m_nodes.size(); ++i)
      EXPECT_NEAR(cloth->m_nodes[i].m_x.z(), 0.15, 0.2);
    w.world.removeSoftBody(cloth.get());
  });
}

TEST(Sleep, EndsWhenAKinematicMeshArrivesAndNotBefore) {
  onStockAndEachForm([](Engine engine, Form form) {
    World w(engine);
    w.addFloor(form);
    btRigidBody& box = w.add(w.make<btBoxShape>(bt(0.2, 0.2, 0.2)), 1, at(0.3, 0.4, 0.25));
    box.forceActivationState(ACTIVE_TAG);
    w.run(3);
    EXPECT_FALSE(box.isActive());
    btRigidBody& plough =
        w.addKinematic(w.shapeOf(cubeShape(1), form == Form::kHeightfield ? Form::kMesh : form),
                       at(-1, 0.4, 0.51));
    const auto advance = [&] { plough.getWorldTransform().getOrigin() += bt(kStep, 0, 0); };
    w.run(0.4, advance);
    EXPECT_FALSE(box.isActive());
    w.run(1, advance);
    EXPECT_NEAR(placeOf(box).x(), placeOf(plough).x() + 0.7, 0.05);
  });
}

TEST(Room, KeepsBodiesInside) {
  onStockAndEachForm(
      [](Engine engine, Form form) {
        // A closed mesh that can move is a solid, unless it faces inwards.
        const bool mayMove = form == Form::kMesh || form == Form::kGImpact;
        World w(engine);
        const Shape room = boxShape({-2, -2, 0}, {2, 2, 3});
        w.add(w.shapeOf(mayMove ? room.reversed() : room, form));
        btRigidBody& ball = w.add(w.make<btSphereShape>(btScalar(0.2)), 1, at(0, 0, 1));
        btRigidBody& box = w.add(w.make<btBoxShape>(bt(0.2, 0.2, 0.2)), 1, at(1, 1, 1));
        ball.setLinearVelocity(bt(4, 0, 0));
        w.run(2);
        EXPECT_NEAR(heightOf(ball), 0.2, 0.01);
        EXPECT_NEAR(heightOf(box), 0.2, 0.01);
        EXPECT_LT(placeOf(ball).x(), 1.81);
      },
      false);
}

TEST(Compound, OfGImpactRestsOnAMesh) {
  onStockAndEachForm([](Engine engine, Form form) {
    World w(engine);
    w.addFloor(form);
    auto* compound = w.make<btGImpactCompoundShape>();
    compound->addChildShape(toBtTransform(at(0.3, 0, 0)), w.make<btBoxShape>(bt(0.2, 0.2, 0.2)));
    compound->addChildShape(toBtTransform(at(-0.3, 0, 0)),
                            engine == Engine::kStock ? w.make<btBoxShape>(bt(0.2, 0.2, 0.2))
                                                     : w.shapeOf(cubeShape(0.4)));
    compound->updateBound();
    btRigidBody& body = w.add(compound, 1, at(0.1, 0.3, 0.25));
    w.run(1);
    EXPECT_NEAR(heightOf(body), 0.2, 0.05);
    EXPECT_GT(body.getWorldTransform().getBasis()[2][2], 0.99);
  });
}

TEST(Compound, FollowsItsChildrenAsTheyChange) {
  onStockAndEachForm([](Engine engine, Form form) {
    World w(engine);
    w.addFloor(form);
    auto* compound = w.make<btCompoundShape>();
    compound->addChildShape(toBtTransform(at(0, 0, -0.3)), w.make<btSphereShape>(btScalar(0.2)));
    compound->addChildShape(toBtTransform({}), w.make<btBoxShape>(bt(0.2, 0.2, 0.2)));
    btRigidBody& body = w.add(compound, 1, at(0.1, 0.3, 0.5));
    body.setAngularFactor(0);
    w.run(0.5);
    EXPECT_NEAR(heightOf(body), 0.5, 0.01);
    compound->removeChildShapeByIndex(0);
    w.run(1);
    EXPECT_NEAR(heightOf(body), 0.2, 0.01);
  });
}

TEST(DebugDrawing, DrawsAsManyLinesForAMeshShapeAsForABvh) {
  struct Counter : btIDebugDraw {
    void drawLine(const btVector3&, const btVector3&, const btVector3&) override { ++lines; }
    void drawContactPoint(const btVector3&, const btVector3&, btScalar, int,
                          const btVector3&) override {
      ++points;
    }
    void reportErrorWarning(const char*) override {}
    void draw3dText(const btVector3&, const char*) override {}
    void setDebugMode(int) override {}
    int getDebugMode() const override { return DBG_DrawWireframe | DBG_DrawContactPoints; }
    int lines = 0, points = 0;
  };
  int stock = 0;
  onStockAndEachForm([&](Engine engine, Form form) {
    Counter counter;
    World w(engine);
    w.addFloor(form);
    w.add(w.make<btSphereShape>(btScalar(0.2)), 1, at(0.3, 0.1, 0.2));
    w.run(0.1);
    w.world.setDebugDrawer(&counter);
    w.world.debugDrawWorld();
    if (engine == Engine::kStock) stock = counter.lines;
    EXPECT_EQ(counter.lines, stock);
    EXPECT_GT(counter.points, 0);
  });
}

}  // namespace
}  // namespace octobb::test
