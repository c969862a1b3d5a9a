// Each kind of convex shape in each of its stances, and each kind of level ground.
#pragma once

#include <BulletCollision/CollisionShapes/btMinkowskiSumShape.h>

#include "bullet_adapter/test_world.h"

namespace octobb::test {

/// All are about 0.2 across, times the unit.
struct Stance {
  std::string name;
  btCollisionShape* shape;
  Mat3 rotation;
  double height;  // of its origin, at rest
  double rollingRadius = 0;
};

inline std::vector<Stance> stances(World& w, double unit = 1) {
  const auto s = [unit](double length) { return btScalar(unit * length); };
  const auto thin = [&](btCollisionShape* shape) {
    shape->setMargin(s(0.004));
    return shape;
  };
  const auto prism = [&](int sides, double margin) {
    auto* hull = w.make<btConvexHullShape>();
    for (int i = 0; i < 2 * sides; ++i) {
      const double angle = 2 * kPi * i / sides;
      hull->addPoint(bt(std::cos(angle), std::sin(angle), i < sides ? -0.5 : 0.5) * s(0.1));
    }
    hull->setMargin(s(margin));
    hull->recalcLocalAabb();
    return hull;
  };
  const btVector3 centres[] = {bt(0.08, 0, 0) * s(1), bt(-0.04, 0.07, 0) * s(1),
                               bt(-0.04, -0.07, 0) * s(1)};
  const btScalar radii[] = {s(0.05), s(0.05), s(0.05)};
  auto* ellipsoid = w.make<btMultiSphereShape>(std::vector{bt(0, 0, 0)}.data(), radii, 1);
  ellipsoid->setLocalScaling(bt(2, 2, 1));
  auto* box = w.make<btBoxShape>(bt(0.05, 0.04, 0.025) * s(1));
  auto* cylinder = w.make<btCylinderShapeZ>(bt(0.08, 0.08, 0.1) * s(1));
  btCollisionShape* cone = thin(w.make<btConeShapeZ>(s(0.1), s(0.2)));
  const Mat3 upright = turnedAboutZ(20).rotation, lying = turned(90, Vec3::UnitX()).rotation;
  const double slant = std::atan(0.5);
  return {
      {"sphere", w.make<btSphereShape>(s(0.1)), upright, 0.1 * unit, 0.1 * unit},
      {"box", w.make<btBoxShape>(bt(0.1, 0.08, 0.05) * s(1)), upright, 0.05 * unit},
      {"hull", prism(5, 0.004), upright, 0.054 * unit},
      {"sharp hull", prism(4, 0), upright, 0.05 * unit},
      {"fine hull", prism(60, 0.004), upright, 0.054 * unit},
      {"capsule", w.make<btCapsuleShapeZ>(s(0.05), s(0.2)), lying, 0.05 * unit, 0.05 * unit},
      {"standing cylinder", cylinder, upright, 0.1 * unit},
      {"lying cylinder", cylinder, lying, 0.08 * unit, 0.08 * unit},
      {"standing cone", cone, upright, 0.104 * unit},
      {"lying cone", cone, turned(90 + slant * 180 / kPi, Vec3::UnitX()).rotation,
       (0.1 * std::sin(slant) + 0.004) * unit},
      {"three spheres", thin(w.make<btMultiSphereShape>(centres, radii, 3)), upright, 0.05 * unit},
      {"ellipsoid", ellipsoid, upright, 0.05 * unit},
      {"scaled box", w.make<btUniformScalingShape>(box, 2), upright, 0.05 * unit},
      {"scaled cylinder", w.make<btUniformScalingShape>(cylinder, 1), upright, 0.1 * unit},
  };
}

struct Ground {
  std::string name;
  Shape shape;
  Form form;
};

/// Four units square, with the top at zero.
inline std::vector<Ground> grounds(double unit = 1) {
  Shape tiles, cracked;
  for (int i = 0; i < 8; ++i) {
    const double x = -2 + 0.5 * i;
    tiles.add(boxShape({x, -2, -0.5}, {x + 0.5, 2, 0}));
    cracked.add(sheet({x, -2, 0}, {0.5 - 1e-5, 0, 0}, {0, 4, 0}, 2 + i % 2));
  }
  return {{"slab", boxShape({-2, -2, -0.5}, {2, 2, 0}, 5).moved({}, unit), Form::kMesh},
          {"tiles", tiles.moved({}, unit), Form::kGImpact},
          {"cracked sheet", cracked.moved({}, unit), Form::kMesh},
          {"fine sheet", floorShape(4, 50).moved({}, unit), Form::kBvh},
          {"sheet face down", floorShape(4, 8).reversed().moved({}, unit), Form::kBvh}};
}

/// Runs the test with each stance on each ground, in a world of its own.
inline void forEachStanceAndGround(const std::function<void(World&, const Stance&)>& test,
                                   double unit = 1) {
  World owner;
  const std::vector<Stance> all = stances(owner, unit);
  for (const Ground& ground : grounds(unit)) {
    btCollisionShape* shape = owner.shapeOf(ground.shape, ground.form);
    for (const Stance& stance : all) {
      SCOPED_TRACE(stance.name + " on " + ground.name);
      World w;
      w.world.setGravity(bt(0, 0, -kGravity * unit));
      w.add(shape).setFriction(1);
      test(w, stance);
    }
  }
}

inline btRigidBody& addInStance(World& w, const Stance& stance, const Vec3& offset) {
  return w.add(stance.shape, 1, {stance.rotation, offset + Vec3(0, 0, stance.height)});
}

}  // namespace octobb::test
