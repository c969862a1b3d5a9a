#include "algorithms/query_algorithm.h"

#include <BulletCollision/CollisionDispatch/btManifoldResult.h>
#include <octobb/bullet/conversions.h>

#include "algorithms/touched_side.h"

namespace octobb::adapter {
namespace {

// Shows the result the two sides of a contact, in the result's own order.
void showSides(const btCollisionObjectWrapper* a, const btCollisionObjectWrapper* b,
               btManifoldResult& result) {
  if (result.getBody0Internal() != a->getCollisionObject()) std::swap(a, b);
  result.setBody0Wrap(a);
  result.setBody1Wrap(b);
  result.setShapeIdentifiersA(a->m_partId, a->m_index);
  result.setShapeIdentifiersB(b->m_partId, b->m_index);
}

}  // namespace

void QueryAlgorithm::processCollision(const btCollisionObjectWrapper* first,
                                      const btCollisionObjectWrapper* second,
                                      const btDispatcherInfo& /*info*/, btManifoldResult* result) {
  const auto [a, b] = meshSecond(*first, *second);
  ContactJob job;
  job.prepare(a, b, 0, std::max(btScalar(0), result->m_closestPointDistanceThreshold));
  job.compute();
  if (job.generator().contacts().empty()) return;

  manifold_ = std::make_unique<btPersistentManifold>(a.getCollisionObject(), b.getCollisionObject(),
                                                     0, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
  result->setPersistentManifold(manifold_.get());
  const btCollisionObjectWrapper *shown0 = result->getBody0Wrap(), *shown1 = result->getBody1Wrap();
  const Pose& toWorld = job.b().body.pose;
  for (const contact::Contact& contact : job.generator().contacts()) {
    const TouchedSide sideA(a, job.a().reader, contact.triangleA);
    const TouchedSide sideB(b, job.b().reader, contact.triangleB);
    showSides(sideA.wrapper(), sideB.wrapper(), *result);
    result->addContactPoint(toBtVector(toWorld.rotation * contact.normal),
                            toBtVector(toWorld * contact.onB), btScalar(contact.distance));
    result->setBody0Wrap(shown0);
    result->setBody1Wrap(shown1);
  }
}

void QueryAlgorithm::getAllContactManifolds(btManifoldArray& manifolds) {
  if (manifold_) manifolds.push_back(manifold_.get());
}

}  // namespace octobb::adapter
