#include "algorithms/manifold_point.h"

#include <BulletCollision/CollisionDispatch/btManifoldResult.h>
#include <octobb/bullet/conversions.h>

#include "algorithms/touched_side.h"

namespace octobb::adapter {
namespace {

// Share of a friction anchor's offset that Bullet's solver asks for as slip, by default.
constexpr double kFrictionErp = 0.2;
// Share of the slop. Torque that slides a point by less in a step does no harm.
constexpr double kHarmlessSlip = 0.02;

// How far applied torques slide one point over the other in a step.
Vec3 slipByTorque(const contact::Body& a, const Vec3& onA, const contact::Body& b, const Vec3& onB,
                  const Vec3& normal) {
  const Vec3 slip = a.push.turn.cross(onA - a.centre) - b.push.turn.cross(onB - b.centre);
  return slip - normal * normal.dot(slip);
}

// The solver for links has torque in its friction rows.
bool isLink(const btCollisionObjectWrapper& wrapper) {
  return wrapper.getCollisionObject()->getInternalType() == btCollisionObject::CO_FEATHERSTONE_LINK;
}

}  // namespace

btManifoldPoint materialsOf(const btCollisionObject& a, const btCollisionObject& b) {
  const btVector3 zero(0, 0, 0);
  btManifoldPoint point(zero, zero, zero, 0);
  point.m_combinedFriction = gCalculateCombinedFrictionCallback(&a, &b);
  point.m_combinedRestitution = gCalculateCombinedRestitutionCallback(&a, &b);
  point.m_combinedRollingFriction = gCalculateCombinedRollingFrictionCallback(&a, &b);
  point.m_combinedSpinningFriction = gCalculateCombinedSpinningFrictionCallback(&a, &b);
  const int flags = a.getCollisionFlags() | b.getCollisionFlags();
  if ((flags & btCollisionObject::CF_HAS_CONTACT_STIFFNESS_DAMPING) != 0) {
    point.m_combinedContactDamping1 = gCalculateCombinedContactDampingCallback(&a, &b);
    point.m_combinedContactStiffness1 = gCalculateCombinedContactStiffnessCallback(&a, &b);
    point.m_contactPointFlags |= BT_CONTACT_FLAG_CONTACT_STIFFNESS_DAMPING;
  }
  if ((flags & btCollisionObject::CF_HAS_FRICTION_ANCHOR) != 0) {
    point.m_contactPointFlags |= BT_CONTACT_FLAG_FRICTION_ANCHOR;
  }
  return point;
}

void placePoint(const ContactJob& job, const contact::Contact& contact,
                const btCollisionObjectWrapper& a, const btCollisionObjectWrapper& b,
                btManifoldPoint& point) {
  const contact::Body &bodyA = job.a().body, &bodyB = job.b().body;
  const Vec3 normal = bodyB.pose.rotation * contact.normal;
  Vec3 onA = bodyB.pose * contact.onA, onB = bodyB.pose * contact.onB;

  // Bullet's friction rows leave out applied torque, so sticking friction would drive a torqued
  // body round. An anchor cancels that, and takes back creep. Moving the heavier body's point does
  // least harm.
  const Vec3 creep = bodyB.pose.rotation * job.generator().creepAt(contact.onB);
  Vec3 slip = kFrictionErp * (creep - normal * normal.dot(creep));
  if (!isLink(a) && !isLink(b)) slip += slipByTorque(bodyA, onA, bodyB, onB, normal);
  const double harmless = kHarmlessSlip * job.generator().slop();
  if (slip.squaredNorm() > harmless * harmless) {
    point.m_contactPointFlags |= BT_CONTACT_FLAG_FRICTION_ANCHOR;
  }
  if ((point.m_contactPointFlags & BT_CONTACT_FLAG_FRICTION_ANCHOR) != 0) {
    const Vec3 offset = contact.distance * normal + slip / kFrictionErp;
    if (bodyA.inverseMass > bodyB.inverseMass) {
      onB = onA - offset;
    } else {
      onA = onB + offset;
    }
  }

  point.m_positionWorldOnA = toBtVector(onA);
  point.m_positionWorldOnB = toBtVector(onB);
  point.m_localPointA = a.getCollisionObject()->getWorldTransform().invXform(toBtVector(onA));
  point.m_localPointB = b.getCollisionObject()->getWorldTransform().invXform(toBtVector(onB));
  point.m_normalWorldOnB = toBtVector(normal);
  point.m_distance1 = btScalar(contact.distance);
  point.m_appliedImpulse = btScalar(contact.impulse);
  btPlaneSpace1(point.m_normalWorldOnB, point.m_lateralFrictionDir1, point.m_lateralFrictionDir2);
  const TriangleName idsA = idsOf(a, job.a().reader, contact.triangleA);
  const TriangleName idsB = idsOf(b, job.b().reader, contact.triangleB);
  point.m_partId0 = idsA.part;
  point.m_index0 = idsA.index;
  point.m_partId1 = idsB.part;
  point.m_index1 = idsB.index;
}

void correctRestitution(const contact::Contact& contact, btManifoldPoint& point) {
  if (contact.distance <= 0 || point.m_combinedRestitution <= 0) return;
  const bool arrives = contact.closing > contact.distance;
  point.m_combinedRestitution =
      arrives ? point.m_combinedRestitution + btScalar(contact.distance / contact.closing) : 0;
}

void releaseAnchorIfDriven(btManifoldPoint& point) {
  if (point.m_contactMotion1 == 0 && point.m_contactMotion2 == 0) return;
  point.m_contactPointFlags &= ~BT_CONTACT_FLAG_FRICTION_ANCHOR;
}

}  // namespace octobb::adapter
