#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <octobb/bullet/mesh_shape.h>

#include <memory>

namespace octobb {
inline namespace OCTOBB_PRECISION {

/// A rigid body that owns its MeshShape. Bullet's transform of it is that of its principal frame.
class MeshBody : public btRigidBody {
 public:
  MeshBody(std::unique_ptr<MeshShape> shape, btScalar mass, const btVector3& inertia);

  const MeshShape& shape() const { return *shape_; }
  /// Where `shape().mesh()` is in the world, for drawing and for queries.
  Pose meshPose() const;
  void setMeshPose(const Pose& pose);

 private:
  std::unique_ptr<MeshShape> shape_;
};

/// A body with the mass, centre of mass and inertia of the mesh, which lies at `pose`. A density
/// of zero makes it static. Bodies of one mesh share its tree. Throws std::invalid_argument if the
/// density is negative or not finite.
std::unique_ptr<MeshBody> makeRigidBody(const Mesh& mesh, double density, const Pose& pose = {});

}  // namespace OCTOBB_PRECISION
}  // namespace octobb
