#include <BulletCollision/CollisionDispatch/btCollisionConfiguration.h>
#include <BulletCollision/CollisionDispatch/btCollisionCreateFunc.h>
#include <BulletCollision/CollisionShapes/btEmptyShape.h>
#include <octobb/bullet/algorithms.h>

#include "algorithms/compound_algorithm.h"
#include "algorithms/contact_algorithm.h"
#include "algorithms/query_algorithm.h"

namespace octobb {
namespace adapter {
namespace {

class Factory final : public btCollisionAlgorithmCreateFunc {
 public:
  explicit Factory(ebtDispatcherQueryType kind) : kind_(kind) {}

  btCollisionAlgorithm* CreateCollisionAlgorithm(btCollisionAlgorithmConstructionInfo& info,
                                                 const btCollisionObjectWrapper* first,
                                                 const btCollisionObjectWrapper* second) override {
    const btCollisionShape &a = *first->getCollisionShape(), &b = *second->getCollisionShape();
    if (!holdsMesh(a) && !holdsMesh(b)) {
      return stockFactory(info, a, b).CreateCollisionAlgorithm(info, first, second);
    }
    if (hasChildren(a) || hasChildren(b)) return makeAlgorithm<CompoundAlgorithm>(info, kind_);
    return kind_ == BT_CONTACT_POINT_ALGORITHMS ? makeAlgorithm<ContactAlgorithm>(info)
                                                : makeAlgorithm<QueryAlgorithm>(info);
  }

 private:
  btCollisionAlgorithmCreateFunc& stockFactory(const btCollisionAlgorithmConstructionInfo& info,
                                               const btCollisionShape& a,
                                               const btCollisionShape& b) const {
    btCollisionConfiguration& stock =
        *static_cast<btCollisionDispatcher*>(info.m_dispatcher1)->getCollisionConfiguration();
    return kind_ == BT_CONTACT_POINT_ALGORITHMS
               ? *stock.getCollisionAlgorithmCreateFunc(a.getShapeType(), b.getShapeType())
               : *stock.getClosestPointsAlgorithmCreateFunc(a.getShapeType(), b.getShapeType());
  }

  ebtDispatcherQueryType kind_;
};

bool mayHoldMesh(int type) { return isMeshType(type) || btBroadphaseProxy::isCompound(type); }

bool isRigidPartner(int type) {
  return mayHoldMesh(type) || btBroadphaseProxy::isConvex(type) || type == STATIC_PLANE_PROXYTYPE;
}

}  // namespace
}  // namespace adapter

inline namespace OCTOBB_PRECISION {

void registerAlgorithms(btCollisionDispatcher& dispatcher) {
  // This symbol has btScalar in its name, so Bullet's libraries of the other precision do not link.
  static const btEmptyShape probe;
  probe.btCollisionShape::getContactBreakingThreshold(0);
  // The dispatcher does not own its factories.
  static adapter::Factory contacts(BT_CONTACT_POINT_ALGORITHMS);
  static adapter::Factory queries(BT_CLOSEST_POINT_ALGORITHMS);
  for (int first = 0; first < MAX_BROADPHASE_COLLISION_TYPES; ++first) {
    for (int second = 0; second < MAX_BROADPHASE_COLLISION_TYPES; ++second) {
      if (adapter::isRigidPartner(first) && adapter::isRigidPartner(second) &&
          (adapter::mayHoldMesh(first) || adapter::mayHoldMesh(second))) {
        dispatcher.registerCollisionCreateFunc(first, second, &contacts);
        dispatcher.registerClosestPointsCreateFunc(first, second, &queries);
      }
    }
  }
}

}  // namespace OCTOBB_PRECISION
}  // namespace octobb
