#include "shapes/gimpact_mark.h"

#include <BulletCollision/Gimpact/btGImpactShape.h>

namespace octobb::adapter {
namespace {

// A derived class may name a protected member.
struct UpdateFlag : btGImpactShapeInterface {
  static bool of(const btGImpactShapeInterface& shape) {
    return shape.*&UpdateFlag::m_needs_update;
  }
};

const btGImpactMeshShape& asGImpactMesh(const btConcaveShape& shape) {
  return static_cast<const btGImpactMeshShape&>(shape);
}

}  // namespace

bool canBeMarked(const btConcaveShape& shape) {
  if (shape.getShapeType() != GIMPACT_SHAPE_PROXYTYPE) return false;
  const auto& gimpact = static_cast<const btGImpactShapeInterface&>(shape);
  return gimpact.getGImpactShapeType() == CONST_GIMPACT_TRIMESH_SHAPE && !UpdateFlag::of(gimpact) &&
         asGImpactMesh(shape).getMeshPartCount() > 0;
}

void mark(const btConcaveShape& shape, int serial) {
  auto& mesh = const_cast<btGImpactMeshShape&>(asGImpactMesh(shape));
  mesh.getMeshPart(0)->setUserIndex2(serial);
  for (int i = 0; i < mesh.getMeshPartCount(); ++i) mesh.getMeshPart(i)->postUpdate();
}

bool isMarked(const btConcaveShape& shape, int serial) {
  const btGImpactMeshShape& mesh = asGImpactMesh(shape);
  for (int i = 0; i < mesh.getMeshPartCount(); ++i) {
    if (!UpdateFlag::of(*mesh.getMeshPart(i))) return false;
  }
  return mesh.getMeshPart(0)->getUserIndex2() == serial;
}

}  // namespace octobb::adapter
