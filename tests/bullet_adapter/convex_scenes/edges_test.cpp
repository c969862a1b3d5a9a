// Convex shapes on edges, tips, slopes and moving meshes.
#include "convex_bodies.h"

namespace octobb::test {
namespace {

void forEachStance(const std::function<void(World&, const Stance&)>& test) {
  World owner;
  for (const Stance& stance : stances(owner)) {
    SCOPED_TRACE(stance.name);
    World w;
    test(w, stance);
  }
}

TEST(ConvexOnEdges, StaysWithItsCentreOnATableAndFallsWithItOff) {
  for (const Shape& table :
       {boxShape({-1, -1, -1}, {1, 0, 0}), floorShape(2, 1).moved(at(0, -1, 0))}) {
    for (const double overhang : {-0.015, 0.015}) {
      forEachStance([&](World& w, const Stance& stance) {
        w.add(w.shapeOf(table));
        btRigidBody& body = addInStance(w, stance, {0.1, overhang, 0.002});
        w.run(2);
        if (overhang < 0) {
          w.run(0.5, [&] { EXPECT_NEAR(heightOf(body), stance.height, 5e-4); });
        } else {
          EXPECT_LT(heightOf(body), -0.2);
        }
      });
    }
  }
}

TEST(ConvexOnEdges, LiesAcrossBladesAndOnSpikes) {
  Shape blades, spikes;
  for (int i = -6; i <= 6; ++i) {
    blades.add(sheet({-1, 0.03 * i, -0.5}, {2, 0, 0}, {0, 0, 0.5}));
    for (int j = -6; j <= 6; ++j) {
      spikes.add(gridShape(3, 1, [&](std::uint32_t row, std::uint32_t column) -> Vec3 {
        const double angle = 2 * kPi * (row % 3) / 3, foot = column == 0 ? 0.01 : 0;
        return {0.03 * i + foot * std::cos(angle), 0.03 * j + foot * std::sin(angle), -30 * foot};
      }));
    }
  }
  for (const Shape* bed : {&blades, &spikes}) {
    forEachStance([&](World& w, const Stance& stance) {
      const bool isRound =
          stance.name == "sphere" || stance.name == "ellipsoid" ||
          (bed == &spikes && (stance.rollingRadius > 0 || stance.name == "lying cone"));
      if (isRound) return;
      w.add(w.shapeOf(*bed));
      btRigidBody& body = addInStance(w, stance, {0.004, 0.007, 0.02});
      w.run(1.5);
      EXPECT_NEAR(heightOf(body), stance.height, 2e-4) << (bed == &spikes);
      EXPECT_LT(body.getLinearVelocity().length(), 5e-3) << (bed == &spikes);
    });
  }
}

TEST(ConvexOnEdges, RoundShapesRestInAGrooveAndBetweenRails) {
  const Shape groove =
      sheet({0, -1, 0}, {1, 0, 1}, {0, 2, 0}, 3).add(sheet({0, -1, 0}, {0, 2, 0}, {-1, 0, 1}, 3));
  const Shape rails =
      boxShape({-1, -1, -1}, {-0.03, 1, 0}).add(boxShape({0.03, -1, -1}, {1, 1, 0}));
  for (const Shape* bed : {&groove, &rails}) {
    forEachStance([&](World& w, const Stance& stance) {
      const double radius = stance.rollingRadius;
      if (radius == 0) return;
      w.add(w.shapeOf(*bed));
      btRigidBody& body = addInStance(w, stance, {0.005, 0.3, 0.1});
      w.run(2);
      EXPECT_NEAR(heightOf(body),
                  bed == &groove ? radius * std::sqrt(2) : std::sqrt(radius * radius - 9e-4), 2e-4);
      EXPECT_LT(body.getLinearVelocity().length(), 0.01);
    });
  }
}

TEST(ConvexOnEdges, RoundShapesRollDownASlopeAsTheirInertiaSays) {
  forEachStance([](World& w, const Stance& stance) {
    if (stance.rollingRadius == 0) return;
    const Pose slope = turned(15, Vec3::UnitY());
    w.add(w.shapeOf(floorShape(6, 20).moved(slope))).setFriction(1);
    btRigidBody& body =
        w.add(stance.shape, 1, slope * Pose{stance.rotation, {-1, 0, stance.height}});
    w.run(1);
    const double share = body.getLocalInertia().z() / std::pow(stance.rollingRadius, 2);
    EXPECT_NEAR(body.getLinearVelocity().length(), kGravity * std::sin(kPi / 12) / (1 + share),
                0.02);
  });
}

TEST(ConvexOnEdges, FastShapesAreStoppedByAThinRodAndMissItWhenTheyPass) {
  for (const bool misses : {false, true}) {
    forEachStance([misses](World& w, const Stance& stance) {
      w.world.setGravity(bt(0, 0, 0));
      w.add(w.shapeOf(boxShape({-0.001, -1, -0.002}, {0.001, 1, 0})));
      btRigidBody& body = addInStance(w, stance, {-2.2, 0, misses ? 0.002 : -stance.height});
      body.setLinearVelocity(bt(30, 0, 0));
      w.run(0.1);
      if (misses) {
        EXPECT_NEAR(body.getLinearVelocity().x(), 30, 1e-3);
      } else {
        EXPECT_LT(body.getLinearVelocity().x(), 25);
      }
    });
  }
}

TEST(ConvexOnEdges, TumblesOverRoughGroundWithoutSinking) {
  Random random(3);
  const Mesh rough = gridShape(60, 60, [&](double row, double column) -> Vec3 {
                       const Vec3 level(row / 10 - 3, column / 10 - 3, 0);
                       return level + Vec3(0, 0, random.between(0, 0.05) + level.squaredNorm() / 5);
                     }).mesh();
  forEachStance([&](World& w, const Stance& stance) {
    const auto* convex = static_cast<const btConvexShape*>(stance.shape);
    w.add(w.make<MeshShape>(rough));
    btRigidBody& body = w.add(stance.shape, 1, at(1.5, 0, 1.5) * random.pose(0.2));
    double deepest = 0;
    w.run(4, [&] {
      for (int i = 0; i < 20; ++i) {
        const btVector3 local = convex->localGetSupportingVertex(toBtVector(random.direction()));
        const Vec3 point = toOctobb(body.getWorldTransform()(local));
        if (const auto above = castRay(rough, {}, {point, Vec3::UnitZ()})) {
          deepest = std::max(deepest, above->distance * above->normal.z());
        }
      }
    });
    // A step turns these shapes by up to 45 degrees, and edges are met as if it did not.
    EXPECT_LT(deepest, 0.02);
  });
}

TEST(ConvexOnEdges, PegsDropThroughACloseHoleAndStayOnASmallOne) {
  for (const double hole : {0.1002, 0.099}) {
    for (const double block : {0.3, 3.0}) {
      World w;
      w.add(w.shapeOf(holedBlock(block, hole, 0.4)));
      btRigidBody& peg = w.add(w.make<btBoxShape>(bt(0.05, 0.05, 0.15)), 1, at(0, 0, 0.36));
      w.run(1);
      EXPECT_NEAR(heightOf(peg), hole > 0.1 ? 0.36 - kGravity / 2 * (1 + kStep) : 0.35, 1e-3);
    }
  }
}

TEST(ConvexAndMovingMesh, IsPushedOutOfASolid) {
  forEachStance([](World& w, const Stance& stance) {
    w.add(w.shapeOf(boxShape({-2, -2, -2}, {2, 2, 0})));
    btRigidBody& body = addInStance(w, stance, {0, 0, -0.4});
    w.run(3);
    EXPECT_GT(heightOf(body), 0.048);
    EXPECT_LT(heightOf(body), 0.11);
  });
}

TEST(ConvexAndMovingMesh, RidesAKinematicLiftAndADynamicTray) {
  forEachStance([](World& w, const Stance& stance) {
    btRigidBody& lift = w.addKinematic(w.shapeOf(floorShape(2, 3)));
    btRigidBody& tray =
        w.add(w.shapeOf(boxShape({-0.4, -0.4, -0.02}, {0.4, 0.4, 0.02})), 2, at(0, 0, 0.02));
    btRigidBody& body = addInStance(w, stance, {0.1, 0, 0.04});
    double speed = 0;
    w.run(1.5, [&] {
      speed = std::min(1.0, speed + 0.05);
      lift.getWorldTransform().getOrigin() += bt(0, 0, speed * kStep);
    });
    EXPECT_NEAR(heightOf(body) - heightOf(tray), stance.height + 0.02, 3e-4);
    EXPECT_NEAR(body.getLinearVelocity().z(), 1, 0.01);
    EXPECT_NEAR(heightOf(tray) - heightOf(lift), 0.02, 3e-4 + kStep);
  });
}

TEST(ConvexAndMovingMesh, CarriesAMeshWhileFixed) {
  forEachStance([](World& w, const Stance& stance) {
    w.add(stance.shape, 0, {stance.rotation, Vec3::Zero()});
    btRigidBody& plate =
        w.add(w.shapeOf(boxShape({-0.3, -0.3, -0.01}, {0.3, 0.3, 0.01}, 3)), 1, at(0, 0, 0.5));
    plate.setAngularFactor(0);
    w.run(1);
    const btVector3 up = toBtVector(stance.rotation.row(2));
    const double top =
        up.dot(static_cast<btConvexShape*>(stance.shape)->localGetSupportingVertex(up));
    EXPECT_NEAR(heightOf(plate), top + 0.01, 2e-4);
  });
}

TEST(MeshAndPlane, RestsRollsAndNeverTunnels) {
  World w;
  w.add(w.make<btStaticPlaneShape>(bt(0, 0, 1), 0.5f), 0, at(0, 0, -0.5));
  btRigidBody& ring =
      w.add(w.shapeOf(torusShape(0.1, 0.02, 12)), 1, turned(30, Vec3::UnitX(), {0, 0, 1}));
  btRigidBody& fast = w.add(w.shapeOf(cubeShape(0.1)), 1, at(2, 0, 3));
  btRigidBody& buried = w.add(w.shapeOf(cubeShape(0.1)), 1, at(4, 0, -0.3));
  btRigidBody& panel =
      w.add(w.shapeOf(floorShape(0.3, 3)), 1, turned(10, Vec3::UnitY(), {6, 0, 0.2}));
  fast.setLinearVelocity(bt(0, 0, -100));
  double lowest = 1;
  w.run(3, [&] { lowest = std::min(lowest, heightOf(fast)); });
  EXPECT_NEAR(heightOf(ring), 0.02, 1e-4);
  EXPECT_NEAR(lowest, 0.05, 5e-3);
  EXPECT_NEAR(heightOf(buried), 0.05, 1e-4);
  EXPECT_NEAR(heightOf(panel), 0, 1e-4);
}

// Two legs of the shape given, 0.1 high, in a compound within a compound, under a plank.
btCollisionShape* bench(World& w, btCollisionShape* leg) {
  auto* legs = w.make<btCompoundShape>();
  for (int i = 0; i < 4; ++i) {
    legs->addChildShape(toBtTransform(at(i / 2 == 0 ? -0.2 : 0.2, i % 2 == 0 ? -0.2 : 0.2, 0)),
                        leg);
  }
  auto* whole = w.make<btCompoundShape>(false);
  whole->addChildShape(toBtTransform(at(0, 0, -0.06)), legs);
  whole->addChildShape(toBtTransform({}),
                       w.shapeOf(boxShape({-0.4, -0.4, -0.01}, {0.4, 0.4, 0.01})));
  return whole;
}

TEST(Compounds, StackWithoutSinkingOnImpact) {
  for (int kind = 0; kind < 3; ++kind) {
    World w;
    btCollisionShape* const legs[] = {w.make<btSphereShape>(0.05f), w.shapeOf(cubeShape(0.1)),
                                      w.shapeOf(cubeShape(0.1), Form::kGImpact)};
    w.addFloor(Form::kBvh);
    btRigidBody& lower = w.add(bench(w, legs[kind]), 1, at(0, 0, 0.5));
    btRigidBody& upper = w.add(bench(w, legs[kind]), 1, turnedAboutZ(30, {0, 0, 2}));
    double lowest = 1;
    w.run(2, [&] { lowest = std::min(lowest, heightOf(lower)); });
    EXPECT_NEAR(lowest, 0.11, 2e-3) << kind;
    EXPECT_NEAR(heightOf(upper), 0.23, 2e-4) << kind;
  }
}

}  // namespace
}  // namespace octobb::test
