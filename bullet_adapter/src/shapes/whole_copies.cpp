#include "shapes/whole_copies.h"

#include <BulletCollision/CollisionShapes/btScaledBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btStridingMeshInterface.h>
#include <octobb/bullet/conversions.h>

#include <deque>
#include <iterator>
#include <mutex>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace octobb::adapter {
namespace {

// Triangles. A larger landscape is copied in patches, so that no step stalls on all of it.
constexpr double kMostWholeTriangles = 1 << 17;
// Triangles of copies that are kept although no pair may be using them.
constexpr std::size_t kMostIdleTriangles = 1 << 19;

double countTriangles(const btStridingMeshInterface& mesh) {
  double total = 0;
  for (int part = 0; part < mesh.getNumSubParts(); ++part) {
    const unsigned char *vertices = nullptr, *indices = nullptr;
    int vertexCount = 0, vertexStride = 0, indexStride = 0, triangles = 0;
    PHY_ScalarType vertexType{}, indexType{};
    mesh.getLockedReadOnlyVertexIndexBase(&vertices, vertexCount, vertexType, vertexStride,
                                          &indices, indexStride, triangles, indexType, part);
    mesh.unLockReadOnlyVertexBase(part);
    total += triangles;
  }
  return total;
}

// A heightfield's cells are one unit wide before scaling. Its height cannot be told from its width
// here, so the two longest sides are taken.
double mostHeightfieldTriangles(const btConcaveShape& shape) {
  btVector3 low, high;
  shape.getAabb(btTransform::getIdentity(), low, high);
  const Vec3 cells = toOctobb((high - low) / shape.getLocalScaling()).cwiseAbs();
  return 2 * cells.maxCoeff() * (cells.sum() - cells.maxCoeff() - cells.minCoeff());
}

// At most; and zero for a GImpact shape, whose mark tells all.
double trianglesIn(const btConcaveShape& shape) {
  switch (shape.getShapeType()) {
    case GIMPACT_SHAPE_PROXYTYPE:
      return 0;
    case TERRAIN_SHAPE_PROXYTYPE:
      return mostHeightfieldTriangles(shape);
    case SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE:
      return trianglesIn(*static_cast<const btScaledBvhTriangleMeshShape&>(shape).getChildShape());
    default:
      return countTriangles(*static_cast<const btTriangleMeshShape&>(shape).getMeshInterface());
  }
}

// Pairs compare only the triangles near them, in which two shapes at one address may well agree.
using Outline = std::tuple<int, double, Vec3, Vec3>;

Outline outlineOf(const btConcaveShape& shape) {
  btVector3 low, high;
  shape.getAabb(btTransform::getIdentity(), low, high);
  return {shape.getShapeType(), trianglesIn(shape), toOctobb(low), toOctobb(high)};
}

struct KeptCopy {
  std::weak_ptr<const TriangleCopy> copy;
  Outline outline;
};

template <class Key>
void eraseExpired(std::unordered_map<Key, KeptCopy>& copies) {
  for (auto entry = copies.begin(); entry != copies.end();) {
    entry = entry->second.copy.expired() ? copies.erase(entry) : std::next(entry);
  }
}

class CopyStore {
 public:
  std::shared_ptr<const TriangleCopy> kept(const btConcaveShape& shape) {
    const std::lock_guard lock(mutex_);
    const auto entry = byAddress_.find(&shape);
    const bool isKept = entry != byAddress_.end() && entry->second.outline == outlineOf(shape);
    return isKept ? entry->second.copy.lock() : nullptr;
  }

  std::shared_ptr<const TriangleCopy> copy(const btConcaveShape& shape) {
    const std::lock_guard lock(mutex_);
    Gathering gathered(shape, everywhere());
    std::weak_ptr<const TriangleCopy>& same = byContent_[gathered.fingerprint].copy;
    std::shared_ptr<const TriangleCopy> result = same.lock();
    if (!result) {
      if (std::exchange(hasWorldEnded_, false)) letGoDownTo(0);
      same = result = std::make_shared<const TriangleCopy>(shape, std::move(gathered));
      hold(result);
    }
    byAddress_[&shape] = {result, outlineOf(shape)};
    if (byAddress_.size() + byContent_.size() > tidyAt_) {
      eraseExpired(byAddress_);
      eraseExpired(byContent_);
      tidyAt_ = 2 * (byAddress_.size() + byContent_.size());
    }
    return result;
  }

  void noteEndOfWorld() {
    const std::lock_guard lock(mutex_);
    hasWorldEnded_ = true;
  }

 private:
  void hold(const std::shared_ptr<const TriangleCopy>& copy) {
    recent_.push_back(copy);
    heldTriangles_ += copy->size();
    letGoDownTo(kMostIdleTriangles);
  }

  void letGoDownTo(std::size_t triangles) {
    for (; heldTriangles_ > triangles; recent_.pop_front())
      heldTriangles_ -= recent_.front()->size();
  }

  std::mutex mutex_;
  std::unordered_map<const void*, KeptCopy> byAddress_;
  std::unordered_map<Fingerprint, KeptCopy> byContent_;
  std::deque<std::shared_ptr<const TriangleCopy>> recent_;
  std::size_t heldTriangles_ = 0, tidyAt_ = 0;
  bool hasWorldEnded_ = false;
};

// Never destroyed, because a static world may end later.
CopyStore& copyStore() {
  static auto* store = new CopyStore;
  return *store;
}

}  // namespace

bool isWorthCopyingWhole(const btConcaveShape& shape) {
  return trianglesIn(shape) <= kMostWholeTriangles;
}

std::shared_ptr<const TriangleCopy> keptCopy(const btConcaveShape& shape) {
  return copyStore().kept(shape);
}

std::shared_ptr<const TriangleCopy> copyWhole(const btConcaveShape& shape) {
  return copyStore().copy(shape);
}

void noteEndOfWorld() { copyStore().noteEndOfWorld(); }

}  // namespace octobb::adapter
