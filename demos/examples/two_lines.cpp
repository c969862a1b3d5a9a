// A plain Bullet world in which a frictionless nut runs down its bolt.

#include <btBulletDynamicsCommon.h>
#include <octobb/bullet.h>

#include <cstdio>
#include <exception>

#include "scenes/parts/parts.h"

int main() try {
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btSequentialImpulseConstraintSolver solver;

  octobb::OctreeBroadphase broadphase;     // was: btDbvtBroadphase
  octobb::registerAlgorithms(dispatcher);  // was: btGImpactCollisionAlgorithm::registerAlgorithm

  const octobb::parts::Thread m10;
  const octobb::Mesh boltMesh = octobb::parts::bolt(m10, 0.02), nutMesh = octobb::parts::nut(m10);
  const octobb::Pose seat = octobb::parts::nutPose(m10, 0.01);

  const auto bolt = octobb::makeRigidBody(boltMesh, 0);         // no density: it stands still
  const auto nut = octobb::makeRigidBody(nutMesh, 7850, seat);  // steel, with its true inertia
  nut->setFriction(0);

  btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
  world.setGravity({0, 0, -9.81f});
  world.addRigidBody(bolt.get());
  world.addRigidBody(nut.get());
  for (int step = 0; step < 500; ++step) world.stepSimulation(0.001f, 0);

  const double descent = seat.position.z() - nut->meshPose().position.z();
  std::printf("The nut ran down %.2f mm.\n", 1000 * descent);
  return descent > m10.pitch / 2 && descent < 2 * m10.pitch ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
