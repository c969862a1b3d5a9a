#include <octobb/bullet/conversions.h>
#include <octobb/bullet/mesh_body.h>
#include <octobb/mass.h>

#include <cmath>
#include <stdexcept>
#include <utility>

#include "query/checks.h"

namespace octobb {
inline namespace OCTOBB_PRECISION {

MeshBody::MeshBody(std::unique_ptr<MeshShape> shape, btScalar mass, const btVector3& inertia)
    : btRigidBody(mass, nullptr, shape.get(), inertia), shape_(std::move(shape)) {}

Pose MeshBody::meshPose() const {
  Pose pose = toOctobb(getWorldTransform());
  // A float rotation is not quite orthonormal.
  pose.rotation = Eigen::Quaterniond(pose.rotation).normalized().toRotationMatrix();
  return pose * shape_->placement();
}

void MeshBody::setMeshPose(const Pose& pose) {
  query::checkPose(pose, "the pose");
  setCenterOfMassTransform(toBtTransform(pose * shape_->placement().inverse()));
}

std::unique_ptr<MeshBody> makeRigidBody(const Mesh& mesh, double density, const Pose& pose) {
  query::checkAmount(density, "the density");
  const MassProperties solid = density > 0 ? massProperties(mesh, density) : MassProperties{};
  auto body = std::make_unique<MeshBody>(std::make_unique<MeshShape>(mesh, solid.frame.inverse()),
                                         btScalar(solid.mass), toBtVector(solid.inertia));
  body->setMeshPose(pose);
  return body;
}

}  // namespace OCTOBB_PRECISION
}  // namespace octobb
