#pragma once

#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <octobb/bullet/precision.h>
#include <octobb/mesh.h>

namespace octobb {
inline namespace OCTOBB_PRECISION {

/// A concave shape for moving and static bodies alike. Its margin is zero, and its inertia is that
/// of the solid (exact for a mesh in its principal frame). Several bodies may share it.
class MeshShape : public btConcaveShape {
 public:
  /// `placement` is where the mesh lies in the shape's frame, before scaling.
  explicit MeshShape(Mesh mesh, const Pose& placement = {});

  /// The mesh as now scaled, and where it lies in the shape's frame.
  const Mesh& mesh() const { return mesh_; }
  const Pose& placement() const { return placement_; }

  void getAabb(const btTransform& transform, btVector3& low, btVector3& high) const override;
  void processAllTriangles(btTriangleCallback* callback, const btVector3& low,
                           const btVector3& high) const override;
  /// Builds a new tree. Throws std::invalid_argument if a factor is not finite.
  void setLocalScaling(const btVector3& scaling) override;
  const btVector3& getLocalScaling() const override { return scaling_; }
  void calculateLocalInertia(btScalar mass, btVector3& inertia) const override;
  /// Ignored: bodies touch where their triangles do.
  void setMargin(btScalar /*margin*/) override {}
  const char* getName() const override { return "octobb::MeshShape"; }

 private:
  Mesh unscaledMesh_, mesh_;
  Pose unscaledPlacement_, placement_;
  btVector3 scaling_{1, 1, 1};
  Box bounds_;
};

}  // namespace OCTOBB_PRECISION
}  // namespace octobb
