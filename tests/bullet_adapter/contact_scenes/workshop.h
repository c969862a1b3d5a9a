#pragma once

#include "bullet_adapter/test_world.h"
#include "scenes/parts/parts.h"

namespace octobb::test {

using parts::kMm;

/// A world of steel parts that is solved with care: 50 iterations and two friction directions.
class Workshop : public World {
 public:
  /// `unit` is the number of Bullet's units in a metre. Parts and poses are given in metres.
  explicit Workshop(double timeStep = 1.0 / 240, double unit = 1) : step_(timeStep), unit_(unit) {
    world.getSolverInfo().m_numIterations = 50;
    world.getSolverInfo().m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    world.setGravity(bt(0, 0, -kGravity * unit));
  }

  MeshBody& put(const parts::Part& part, const Pose& pose, double density = parts::kSteelDensity) {
    MeshBody& body = **make<std::unique_ptr<MeshBody>>(
        makeRigidBody(part.scaled(unit_), density / (unit_ * unit_ * unit_),
                      {pose.rotation, unit_ * pose.position}));
    body.setFriction(btScalar(std::sqrt(friction)));
    if (density > 0) body.setActivationState(DISABLE_DEACTIVATION);
    world.addRigidBody(&body);
    return body;
  }
  MeshBody& fix(const parts::Part& part, const Pose& pose = {}) { return put(part, pose, 0); }
  /// Its top is at the pose.
  MeshBody& fixSlab(double side, int cells, const Pose& pose = {}) {
    return fix(parts::box({side, side, side / 10}, {cells, cells, 1}), pose * at(0, 0, -side / 20));
  }

  void play(double seconds, const std::function<void()>& afterStep = {}) {
    for (long i = 0; i < std::lround(seconds / step_); ++i) {
      world.stepSimulation(btScalar(step_), 0);
      if (afterStep) afterStep();
    }
  }

  double friction = 0.5;  // between the parts that are added from here on

 private:
  double step_, unit_;
};

}  // namespace octobb::test
