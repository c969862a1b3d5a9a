#include "algorithms/body_motion.h"

#include <BulletCollision/CollisionShapes/btCollisionShape.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>
#include <octobb/bullet/conversions.h>

#include "contact/tolerances.h"

namespace octobb::adapter {
namespace {

// Factor. A blow may turn a body's travel in any direction, and its spin adds a little.
constexpr double kTravelFactor = 1.25;

bool isGhost(const btCollisionObject& object) {
  return object.getInternalType() == btCollisionObject::CO_GHOST_OBJECT;
}

void setCoasting(const contact::Twist& velocity, double time, contact::Body& body) {
  const Vec3 turn = time * velocity.turn;
  body.coasting = {time * velocity.shift, contact::limitedTurn(turn)};
  body.excessTurn = turn - body.coasting.turn;
}

void readRigidBody(const btRigidBody& rigid, double time, contact::Body& body) {
  // The solver ignores any velocity that a static body has been given.
  if (rigid.getInvMass() == 0 && !rigid.isKinematicObject()) return;
  setCoasting({toOctobb(rigid.getLinearVelocity()), toOctobb(rigid.getAngularVelocity())}, time,
              body);
  if (rigid.getInvMass() == 0) return;
  const Vec3 freedom = toOctobb(rigid.getAngularFactor());
  body.inverseMass = rigid.getInvMass();
  body.inverseInertia =
      freedom.asDiagonal() * toOctobb(rigid.getInvInertiaTensorWorld()) * freedom.asDiagonal();
  body.push = {time * time * body.inverseMass * toOctobb(rigid.getTotalForce()),
               time * time * (body.inverseInertia * toOctobb(rigid.getTotalTorque()))};
}

// Sums the joints on the way down to the base. The velocities that links keep are a step old.
contact::Twist velocityOf(const btMultiBodyLinkCollider& collider) {
  const btMultiBody& multi = *collider.m_multiBody;
  btMatrix3x3 axes = collider.getWorldTransform().getBasis();
  btVector3 arm(0, 0, 0), linear(0, 0, 0), angular(0, 0, 0);
  for (int index = collider.m_link; index >= 0; index = multi.getParent(index)) {
    const btMultibodyLink& link = multi.getLink(index);
    for (int dof = 0; dof < link.m_dofCount; ++dof) {
      const btScalar rate = multi.getJointVelMultiDof(index)[dof];
      const btVector3 spin = axes * link.getAxisTop(dof) * rate;
      linear += axes * link.getAxisBottom(dof) * rate + spin.cross(arm);
      angular += spin;
    }
    arm += axes * link.m_cachedRVector;
    axes *= btMatrix3x3(link.m_cachedRotParentToThis);
  }
  return {toOctobb(linear + multi.getBaseVel() + multi.getBaseOmega().cross(arm)),
          toOctobb(angular + multi.getBaseOmega())};
}

// Mass and force only steer the choice of contacts, so a link counts as free of its joints. Its
// torque is left out, since the joints mostly take it.
void readLink(const btMultiBodyLinkCollider& collider, double time, contact::Body& body) {
  if (collider.m_multiBody == nullptr) return;
  const btMultiBody& multi = *collider.m_multiBody;
  setCoasting(velocityOf(collider), time, body);
  const int index = collider.m_link;
  const bool isBase = index < 0;
  const double mass = isBase ? multi.getBaseMass() : multi.getLinkMass(index);
  if (!(mass > 0) || collider.isStaticOrKinematicObject() || (isBase && multi.hasFixedBase())) {
    return;
  }
  const Vec3 inertia = toOctobb(isBase ? multi.getBaseInertia() : multi.getLinkInertia(index));
  const Vec3 inverse = (inertia.array() > 0).select(inertia.cwiseInverse(), 0);
  const Mat3 axes = toOctobb(collider.getWorldTransform().getBasis());
  body.inverseMass = 1 / mass;
  body.inverseInertia = axes * inverse.asDiagonal() * axes.transpose();
  body.push.shift =
      time * time / mass * toOctobb(isBase ? multi.getBaseForce() : multi.getLinkForce(index));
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
  if (const btRigidBody* rigid = btRigidBody::upcast(&object)) {
    readRigidBody(*rigid, time, body);
  } else if (const auto* link = btMultiBodyLinkCollider::upcast(&object)) {
    readLink(*link, time, body);
  }
  return body;
}

Box regionReached(const btCollisionObjectWrapper& shape, const btCollisionObjectWrapper& other,
                  double time, double reach) {
  btVector3 low, high;
  other.getCollisionShape()->getAabb(
      shape.getWorldTransform().inverseTimes(other.getWorldTransform()), low, high);
  const Vec3 centre = toOctobb(shape.getWorldTransform()((low + high) / 2));
  const double radius = toOctobb(high - low).norm() / 2;
  const bool isBall = other.getCollisionShape()->getShapeType() == SPHERE_SHAPE_PROXYTYPE;
  const double travel =
      furthestTravel(*shape.getCollisionObject(), time, centre, radius) +
      furthestTravel(*other.getCollisionObject(), time, centre, isBall ? 0 : radius);
  const Vec3 margin =
      Vec3::Constant(reach + kTravelFactor * travel + 2 * contact::kRestingReach * radius);
  return {toOctobb(low) - margin, toOctobb(high) + margin};
}

}  // namespace octobb::adapter
