#include "algorithms/body_motion.h"

#include <BulletCollision/CollisionShapes/btCollisionShape.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <LinearMath/btTransformUtil.h>
#include <octobb/bullet/conversions.h>

#include "contact/tolerances.h"

namespace octobb::adapter {
namespace {

bool isGhost(const btCollisionObject& object) {
  return object.getInternalType() == btCollisionObject::CO_GHOST_OBJECT;
}

// Bullet turns a body by no more than this in a step.
Vec3 limitedTurn(const Vec3& turn) {
  const double most = ANGULAR_MOTION_THRESHOLD;
  return turn.squaredNorm() > most * most ? Vec3(most * turn.normalized()) : turn;
}

void readRigidBody(const btRigidBody& rigid, double time, contact::Body& body) {
  // The solver ignores any velocity that a static body has been given.
  if (rigid.getInvMass() == 0 && !rigid.isKinematicObject()) return;
  body.coasting = {time * toOctobb(rigid.getLinearVelocity()),
                   limitedTurn(time * toOctobb(rigid.getAngularVelocity()))};
  if (rigid.getInvMass() == 0) return;
  const Vec3 freedom = toOctobb(rigid.getAngularFactor());
  body.inverseMass = rigid.getInvMass();
  body.inverseInertia =
      freedom.asDiagonal() * toOctobb(rigid.getInvInertiaTensorWorld()) * freedom.asDiagonal();
  body.push = {time * time * body.inverseMass * toOctobb(rigid.getTotalForce()),
               time * time * (body.inverseInertia * toOctobb(rigid.getTotalTorque()))};
}

// The furthest that a step moves any of the object's points within a ball.
double furthestTravel(const btCollisionObject& object, double time, const Vec3& centre,
                      double radius) {
  if (time == 0 || object.isStaticObject()) return 0;
  const contact::Body body = motionOf(object, time);
  return body.coasting.shift.norm() + body.push.shift.norm() +
         (body.coasting.turn.norm() + body.push.turn.norm()) *
             ((centre - body.centre).norm() + radius);
}

}  // namespace

double lookAheadTime(btDispatcher& dispatcher, const btCollisionObject& a,
                     const btCollisionObject& b, const btDispatcherInfo& info) {
  return isGhost(a) || isGhost(b) || !dispatcher.needsResponse(&a, &b) ? 0 : info.m_timeStep;
}

contact::Body motionOf(const btCollisionObject& object, double time) {
  contact::Body body;
  body.centre = toOctobb(object.getWorldTransform().getOrigin());
  if (time == 0) return body;
  if (const btRigidBody* rigid = btRigidBody::upcast(&object)) readRigidBody(*rigid, time, body);
  return body;
}

Box regionReached(const btCollisionObjectWrapper& shape, const btCollisionObjectWrapper& other,
                  double time, double reach) {
  btVector3 low, high;
  other.getCollisionShape()->getAabb(
      shape.getWorldTransform().inverseTimes(other.getWorldTransform()), low, high);
  const Vec3 centre = toOctobb(shape.getWorldTransform()((low + high) / 2));
  const double radius = toOctobb(high - low).norm() / 2;
  // Twice the travel, because the generator looks as far again around the coasting path.
  const double travel = furthestTravel(*shape.getCollisionObject(), time, centre, radius) +
                        furthestTravel(*other.getCollisionObject(), time, centre, radius);
  const Vec3 margin = Vec3::Constant(reach + 2 * (travel + contact::kRestingReach * radius));
  return {toOctobb(low) - margin, toOctobb(high) + margin};
}

}  // namespace octobb::adapter
