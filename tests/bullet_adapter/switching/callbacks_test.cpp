// How programs learn what touches.
#include <BulletCollision/CollisionDispatch/btCompoundCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>

#include "bullet_adapter/test_world.h"

namespace octobb::test {
namespace {

class Callbacks : public testing::Test {
 protected:
  Callbacks() {
    gContactStartedCallback = [](btPersistentManifold* const& manifold) {
      EXPECT_GT(manifold->getNumContacts(), 0);
      log += '(';
    };
    gContactEndedCallback = [](btPersistentManifold* const& /*manifold*/) { log += ')'; };
  }
  ~Callbacks() override {
    gContactStartedCallback = nullptr;
    gContactEndedCallback = nullptr;
    gContactAddedCallback = nullptr;
    gContactProcessedCallback = nullptr;
    gContactDestroyedCallback = nullptr;
    gCompoundChildShapePairCallback = nullptr;
  }

  // Runs the test with a ball, a box, a compound and a mesh, each reaching 0.2 below its origin.
  static void forEachBody(const std::function<void(World&, btRigidBody&, btRigidBody&)>& test) {
    onStockAndEachForm([&](Engine engine, Form form) {
      for (int kind = 0; kind < (engine == Engine::kStock ? 1 : 4); ++kind) {
        SCOPED_TRACE(kind);
        World w(engine);
        auto* compound = w.make<btCompoundShape>();
        compound->addChildShape(toBtTransform({}), w.shapeOf(cubeShape(0.4)));
        btCollisionShape* const shapes[] = {w.make<btSphereShape>(btScalar(0.2)),
                                            w.make<btBoxShape>(bt(0.2, 0.2, 0.2)), compound,
                                            w.shapeOf(cubeShape(0.4))};
        btRigidBody& floor = w.addFloor(form);
        log.clear();
        test(w, floor, w.add(shapes[kind], 1, at(0.7, 0.3, 0.5)));
      }
    });
  }

  static inline std::string log;
};

TEST_F(Callbacks, MayMakeAFloorIntoASlowConveyor) {
  constexpr double kSpeed = 0.01;
  gContactAddedCallback = [](btManifoldPoint& point, const btCollisionObjectWrapper*, int, int,
                             const btCollisionObjectWrapper*, int, int) {
    point.m_contactPointFlags |= BT_CONTACT_FLAG_LATERAL_FRICTION_INITIALIZED;
    point.m_lateralFrictionDir1 = bt(1, 0, 0);
    point.m_lateralFrictionDir2 = bt(0, 1, 0);
    point.m_contactMotion1 = btScalar(kSpeed);
    return true;
  };
  for (const Engine engine : {Engine::kStock, Engine::kOctobb}) {
    World w(engine);
    w.world.getSolverInfo().m_solverMode |= SOLVER_ENABLE_FRICTION_DIRECTION_CACHING;
    btRigidBody& belt = w.addFloor(Form::kBvh);
    belt.setCollisionFlags(belt.getCollisionFlags() |
                           btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
    const btRigidBody& box = w.add(w.make<btBoxShape>(bt(0.2, 0.2, 0.1)), 1, at(0.7, 0.3, 0.1));
    w.run(1);
    const double start = placeOf(box).x();
    w.run(2);
    EXPECT_NEAR(std::abs(placeOf(box).x() - start), 2 * kSpeed, 0.05 * kSpeed) << int(engine);
  }
}

TEST_F(Callbacks, TellOfALandingOnceAndOfItsEnd) {
  forEachBody([](World& w, btRigidBody& floor, btRigidBody& body) {
    w.run(0.2);
    EXPECT_FALSE(touching(w.dispatcher, floor, body));
    w.run(1);
    EXPECT_TRUE(touching(w.dispatcher, floor, body));
    EXPECT_EQ(log, "(");
    // Stock Bullet hops at inner edges.
    if (dynamic_cast<OctreeBroadphase*>(w.broadphase.get()) != nullptr)
      body.setLinearVelocity(bt(3, 0, 0));
    w.run(0.5);
    EXPECT_EQ(log, "(");
    body.setLinearVelocity(bt(0, 0, 3));
    w.run(0.2);
    EXPECT_EQ(log, "()");
    EXPECT_FALSE(touching(w.dispatcher, body, floor));
    w.run(1);
    w.world.removeRigidBody(&body);
    EXPECT_EQ(log, "()()");
  });
}

TEST_F(Callbacks, TellOfABounceOnce) {
  for (const double speed : {2, 5, 9}) {
    forEachBody([speed](World& w, btRigidBody& floor, btRigidBody& body) {
      w.world.setGravity(bt(0, 0, 0));
      floor.setRestitution(1);
      body.setRestitution(1);
      body.setLinearVelocity(bt(0, 0, -speed));
      w.run(0.5);
      EXPECT_GT(body.getLinearVelocity().z(), 0.9 * speed);
      EXPECT_EQ(log, "()");
    });
  }
}

TEST_F(Callbacks, AreSilentForANearMiss) {
  gContactProcessedCallback = [](btManifoldPoint&, void*, void*) { return !(log += '!').empty(); };
  forEachBody([](World& w, btRigidBody& floor, btRigidBody& body) {
    w.world.setGravity(bt(0, 0, 0));
    body.getWorldTransform().setOrigin(bt(-6, 0.3, 0.21));
    body.setLinearVelocity(bt(20, 0, 0));
    w.run(0.6, [&] { EXPECT_FALSE(touching(w.dispatcher, floor, body)); });
    EXPECT_EQ(log, "");
  });
}

TEST_F(Callbacks, MayChangeMaterialsByTriangle) {
  gContactAddedCallback = [](btManifoldPoint& point, const btCollisionObjectWrapper* a, int, int,
                             const btCollisionObjectWrapper* b, int part, int index) {
    EXPECT_FALSE(a->getCollisionObject()->isStaticObject());
    EXPECT_TRUE(part == b->m_partId && index == b->m_index && index >= 0);
    EXPECT_EQ(b->getCollisionShape()->getShapeType(), TRIANGLE_SHAPE_PROXYTYPE);
    const btVector3* corners =
        static_cast<const btTriangleShape*>(b->getCollisionShape())->m_vertices1;
    point.m_combinedFriction = (corners[0] + corners[1] + corners[2]).x() < 0 ? 1 : 0;
    return true;
  };
  onStockAndEachForm([](Engine engine, Form form) {
    World w(engine);
    btRigidBody& floor = w.addFloor(form);
    floor.setCollisionFlags(floor.getCollisionFlags() |
                            btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
    btRigidBody& onIce = w.add(w.make<btBoxShape>(bt(0.2, 0.2, 0.05)), 1, at(1.5, 0.25, 0.05));
    btRigidBody& onSand = w.add(onIce.getCollisionShape(), 1, at(-1.5, 0.25, 0.05));
    for (btRigidBody* body : {&onIce, &onSand}) body->setLinearVelocity(bt(0, 1, 0));
    w.run(0.3);
    EXPECT_NEAR(onIce.getLinearVelocity().y(), 1, 0.1);
    EXPECT_NEAR(onSand.getLinearVelocity().y(), 0, 0.1);
  });
}

TEST_F(Callbacks, ThatMendInnerEdgesDoNoHarm) {
  gContactAddedCallback = [](btManifoldPoint& point, const btCollisionObjectWrapper* a, int, int,
                             const btCollisionObjectWrapper* b, int part, int index) {
    btAdjustInternalEdgeContacts(point, b, a, part, index);
    return true;
  };
  for (const Engine engine : {Engine::kStock, Engine::kOctobb}) {
    World w(engine);
    btRigidBody& floor = w.addFloor(Form::kBvh);
    floor.setCollisionFlags(floor.getCollisionFlags() |
                            btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
    btGenerateInternalEdgeInfo(static_cast<btBvhTriangleMeshShape*>(floor.getCollisionShape()),
                               w.make<btTriangleInfoMap>());
    btRigidBody& box = w.add(w.make<btBoxShape>(bt(0.2, 0.2, 0.1)), 1, at(-2, 0.3, 0.1));
    box.setFriction(0);
    box.setLinearVelocity(bt(3, 0, 0));
    w.run(1);
    EXPECT_NEAR(placeOf(box).x(), 1, engine == Engine::kStock ? 1 : 0.01);
  }
}

TEST_F(Callbacks, HandBackEveryPointsUserData) {
  static int live = 0, made = 0;
  gContactProcessedCallback = [](btManifoldPoint& point, void*, void*) {
    if (std::exchange(point.m_userPersistentData, &live) != nullptr) return true;
    ++made;
    return ++live > 0;
  };
  gContactDestroyedCallback = [](void*) { return --live > 0; };
  forEachBody([](World& w, btRigidBody& /*floor*/, btRigidBody& body) {
    made = 0;
    w.run(2);
    EXPECT_GT(live, 0);
    EXPECT_LT(made, 30);
    w.world.removeRigidBody(&body);
    EXPECT_EQ(live, 0);
  });
}

TEST_F(Callbacks, MayRefuseACompoundsChild) {
  gCompoundChildShapePairCallback = [](const btCollisionShape* a, const btCollisionShape* b) {
    return a->getUserIndex() != 1 && b->getUserIndex() != 1;
  };
  onStockAndEachForm([](Engine engine, Form form) {
    World w(engine);
    w.addFloor(form);
    auto* compound = w.make<btCompoundShape>();
    for (int i = 0; i < 2; ++i) {
      compound->addChildShape(toBtTransform({}), w.make<btSphereShape>(btScalar(0.2 + 0.2 * i)));
      compound->getChildShape(i)->setUserIndex(i);
    }
    btRigidBody& body = w.add(compound, 1, at(0.7, 0.3, 0.4));
    w.run(1);
    EXPECT_NEAR(heightOf(body), 0.2, 0.01);
  });
}

}  // namespace
}  // namespace octobb::test
