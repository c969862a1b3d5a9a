#pragma once

#include <BulletCollision/CollisionShapes/btConvexShape.h>

#include <optional>
#include <variant>

#include "contact/generator.h"
#include "shapes/adopted_shape.h"
#include "shapes/shape_kinds.h"

namespace octobb::adapter {

/// One side of a pair: a Bullet shape as the contact generator takes it. Bullet gives no notice
/// of a change, so the shape is read afresh for every step.
class ShapeReader {
 public:
  /// False if the shape has nothing to touch. `region` gives the part of the shape's space that
  /// the other body may reach. Throws if the geometry is not valid.
  bool read(const btCollisionShape& shape, const btCollisionShape& other,
            FunctionRef<Box()> region);

  /// May be called on any thread, and may have a surface to build.
  contact::Shape shape() const;
  /// Where the geometry lies in the shape's frame, if not at its origin.
  const std::optional<Pose>& placement() const { return placement_; }
  /// Whether a body inside this closed mesh is meant to be there, as in the walls of a level.
  bool mayBeRoom() const;

  /// Nothing unless the shape is a mesh to Bullet too.
  std::optional<TriangleName> nameOf(std::uint32_t triangle) const;
  /// In the shape's frame.
  std::array<btVector3, 3> cornersOf(std::uint32_t triangle) const;

 private:
  void hold(const Mesh& mesh);
  void readConvex(const btConvexShape& shape);
  void readBox(const Vec3& half, const btCollisionShape& other);
  contact::PointHull& emptyHull();

  std::variant<contact::HalfSpace, Mesh, contact::PointHull, contact::Frustum, contact::SupportHull>
      geometry_;
  std::optional<Pose> placement_;
  AdoptedShape adopted_;
  int type_ = INVALID_SHAPE_PROXYTYPE;
};

}  // namespace octobb::adapter
