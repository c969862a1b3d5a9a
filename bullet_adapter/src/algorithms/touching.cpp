#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <octobb/bullet/algorithms.h>

namespace octobb {
inline namespace OCTOBB_PRECISION {

bool touching(btDispatcher& dispatcher, const btCollisionObject& a, const btCollisionObject& b) {
  for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
    const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
    const bool ofThisPair = (manifold.getBody0() == &a && manifold.getBody1() == &b) ||
                            (manifold.getBody0() == &b && manifold.getBody1() == &a);
    for (int k = 0; ofThisPair && k < manifold.getNumContacts(); ++k) {
      const btManifoldPoint& point = manifold.getContactPoint(k);
      if (point.getDistance() <= 0 || point.getAppliedImpulse() > 0) return true;
    }
  }
  return false;
}

}  // namespace OCTOBB_PRECISION
}  // namespace octobb
