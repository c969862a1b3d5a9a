// Drops a pyramid on a plane, and prints the precision of the Bullet that it did so with.
#include <btBulletDynamicsCommon.h>
#include <octobb/bullet.h>

#include <cmath>
#include <cstdio>

#include "pyramid.h"

int main() {
  btStaticPlaneShape plane({0, 0, 1}, 0);
  btRigidBody ground(0, nullptr, &plane);
  const auto body = octobb::makeRigidBody(pyramid(), 1000, raisedBy(0.5));

  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  octobb::registerAlgorithms(dispatcher);
  octobb::OctreeBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
  world.setGravity({0, 0, -10});
  world.addRigidBody(&ground);
  world.addRigidBody(body.get());
  for (int step = 0; step < 120; ++step) world.stepSimulation(btScalar(1) / 60, 0);

  std::puts(btIsDoublePrecision() ? "double" : "single");
  return std::abs(body->meshPose().position.z()) < 0.01 ? 0 : 1;
}
