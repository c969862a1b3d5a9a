#include "algorithms/compound_algorithm.h"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <BulletCollision/CollisionDispatch/btCompoundCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btManifoldResult.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <octobb/bullet/conversions.h>

#include <algorithm>

#include "algorithms/body_motion.h"

namespace octobb::adapter {
namespace {

const btCollisionShape* childOf(const btCollisionShape& whole, int index) {
  return whole.isCompound()
             ? static_cast<const btCompoundShape&>(whole).getChildShape(index)
             : static_cast<const btGImpactCompoundShape&>(whole).getChildShape(index);
}

btTransform placeOfChild(const btCollisionShape& whole, int index) {
  if (whole.isCompound())
    return static_cast<const btCompoundShape&>(whole).getChildTransform(index);
  const auto& gimpact = static_cast<const btGImpactCompoundShape&>(whole);
  return gimpact.childrenHasTransform() ? gimpact.getChildTransform(index)
                                        : btTransform::getIdentity();
}

std::pair<const btCollisionObjectWrapper&, const btCollisionObjectWrapper&> compoundFirst(
    const btCollisionObjectWrapper& first, const btCollisionObjectWrapper& second) {
  if (hasChildren(*first.getCollisionShape())) return {first, second};
  return {second, first};
}

// A wrapper holds its transform by reference, so the two stay together.
struct ChildWrapper {
  ChildWrapper(const btCollisionObjectWrapper& whole, int index)
      : transform(whole.getWorldTransform() * placeOfChild(*whole.getCollisionShape(), index)),
        wrapper(&whole, childOf(*whole.getCollisionShape(), index), whole.getCollisionObject(),
                transform, -1, index) {}

  btTransform transform;
  btCollisionObjectWrapper wrapper;
};

void findChildrenIn(const btCollisionShape& whole, const btVector3& low, const btVector3& high,
                    std::vector<int>& found) {
  found.clear();
  const auto* compound = whole.isCompound() ? static_cast<const btCompoundShape*>(&whole) : nullptr;
  if (const btDbvt* tree = compound != nullptr ? compound->getDynamicAabbTree() : nullptr) {
    struct Collector : btDbvt::ICollide {
      using ICollide::Process;
      void Process(const btDbvtNode* leaf) override { indices->push_back(leaf->dataAsInt); }
      std::vector<int>* indices = nullptr;
    } collector;
    collector.indices = &found;
    thread_local btNodeStack stack;
    tree->collideTVNoStackAlloc(tree->m_root, btDbvtVolume::FromMM(low, high), stack, collector);
    return std::sort(found.begin(), found.end());
  }
  const int count = compound != nullptr
                        ? compound->getNumChildShapes()
                        : static_cast<const btGImpactCompoundShape&>(whole).getNumChildShapes();
  for (int i = 0; i < count; ++i) {
    btVector3 childLow, childHigh;
    childOf(whole, i)->getAabb(placeOfChild(whole, i), childLow, childHigh);
    if (TestAabbAgainstAabb2(low, high, childLow, childHigh)) found.push_back(i);
  }
}

// Bullet asks about a child once the other side is down to a single shape.
bool isAllowed(const btCollisionShape& child, const btCollisionShape& other) {
  return gCompoundChildShapePairCallback == nullptr || hasChildren(other) ||
         gCompoundChildShapePairCallback(&other, &child);
}

}  // namespace

CompoundAlgorithm::~CompoundAlgorithm() {
  for (const Child& child : children_) release(child);
}

void CompoundAlgorithm::release(const Child& child) {
  child.algorithm->~btCollisionAlgorithm();
  m_dispatcher->freeCollisionAlgorithm(child.algorithm);
}

void CompoundAlgorithm::updateChildren(const btCollisionObjectWrapper& whole,
                                       const btCollisionObjectWrapper& other,
                                       const btDispatcherInfo& info, double reach) {
  const double time = kind_ == BT_CLOSEST_POINT_ALGORITHMS
                          ? 0
                          : lookAheadTime(*m_dispatcher, *whole.getCollisionObject(),
                                          *other.getCollisionObject(), info);
  const btCollisionShape& compound = *whole.getCollisionShape();
  const Box region = regionReached(whole, other, time, reach);
  findChildrenIn(compound, toBtVector(region.min()), toBtVector(region.max()), near_);

  previous_.swap(children_);
  children_.clear();
  auto old = previous_.begin();
  for (const int index : near_) {
    for (; old != previous_.end() && old->index < index; ++old) release(*old);
    const btCollisionShape* shape = childOf(compound, index);
    if (!isAllowed(*shape, *other.getCollisionShape())) continue;
    if (old != previous_.end() && old->index == index && old->shape == shape &&
        old->shapeType == shape->getShapeType()) {
      children_.push_back(*old++);
      continue;
    }
    const ChildWrapper part(whole, index);
    if (btCollisionAlgorithm* algorithm =
            m_dispatcher->findAlgorithm(&part.wrapper, &other, nullptr, kind_)) {
      children_.push_back({index, shape, shape->getShapeType(), algorithm});
    }
  }
  for (; old != previous_.end(); ++old) release(*old);
}

void CompoundAlgorithm::gatherAhead(const btCollisionObjectWrapper& first,
                                    const btCollisionObjectWrapper& second,
                                    const btDispatcherInfo& info,
                                    std::vector<ContactAlgorithm*>& jobs) {
  const auto [whole, other] = compoundFirst(first, second);
  updateChildren(whole, other, info, 0);
  isAhead_ = true;
  for (const Child& child : children_) {
    if (auto* own = dynamic_cast<PairAlgorithm*>(child.algorithm)) {
      own->gatherAhead(ChildWrapper(whole, child.index).wrapper, other, info, jobs);
    }
  }
}

void CompoundAlgorithm::processCollision(const btCollisionObjectWrapper* first,
                                         const btCollisionObjectWrapper* second,
                                         const btDispatcherInfo& info, btManifoldResult* result) {
  const auto [whole, other] = compoundFirst(*first, *second);
  if (!std::exchange(isAhead_, false)) {
    updateChildren(whole, other, info, result->m_closestPointDistanceThreshold);
  }
  const bool isFirstInResult = result->getBody0Internal() == whole.getCollisionObject();
  const auto show = [&](const btCollisionObjectWrapper* wrapper) {
    if (isFirstInResult) {
      result->setBody0Wrap(wrapper);
      result->setShapeIdentifiersA(wrapper->m_partId, wrapper->m_index);
    } else {
      result->setBody1Wrap(wrapper);
      result->setShapeIdentifiersB(wrapper->m_partId, wrapper->m_index);
    }
  };
  const btCollisionObjectWrapper* shown =
      isFirstInResult ? result->getBody0Wrap() : result->getBody1Wrap();
  for (const Child& child : children_) {
    const ChildWrapper part(whole, child.index);
    show(&part.wrapper);
    child.algorithm->processCollision(&part.wrapper, &other, info, result);
    show(shown);
  }
}

void CompoundAlgorithm::getAllContactManifolds(btManifoldArray& manifolds) {
  for (const Child& child : children_) child.algorithm->getAllContactManifolds(manifolds);
}

}  // namespace octobb::adapter
