#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>

#include <optional>

#include "shapes/shape_reader.h"

namespace octobb::adapter {

/// The ids under which Bullet reports a contact on this side: a mesh's triangle, or else whatever
/// the wrapper holds, such as the index of a compound's child.
inline TriangleName idsOf(const btCollisionObjectWrapper& wrapper, const ShapeReader& reader,
                          std::uint32_t triangle) {
  return reader.nameOf(triangle).value_or(TriangleName{wrapper.m_partId, wrapper.m_index});
}

/// One side of a contact as Bullet's callbacks expect it: a mesh appears as the triangle touched.
class TouchedSide {
 public:
  TouchedSide(const btCollisionObjectWrapper& whole, const ShapeReader& reader,
              std::uint32_t triangle)
      : whole_(whole) {
    const std::optional<TriangleName> name = reader.nameOf(triangle);
    if (!name) return;
    const std::array<btVector3, 3> corners = reader.cornersOf(triangle);
    shape_.emplace(corners[0], corners[1], corners[2]).setMargin(0);
    wrapper_.emplace(&whole, &*shape_, whole.getCollisionObject(), whole.getWorldTransform(),
                     name->part, name->index);
  }

  const btCollisionObjectWrapper* wrapper() const { return wrapper_ ? &*wrapper_ : &whole_; }

 private:
  const btCollisionObjectWrapper& whole_;
  std::optional<btTriangleShape> shape_;
  std::optional<btCollisionObjectWrapper> wrapper_;
};

}  // namespace octobb::adapter
