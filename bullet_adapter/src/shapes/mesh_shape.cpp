#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <LinearMath/btAabbUtil2.h>
#include <octobb/bullet/conversions.h>
#include <octobb/bullet/mesh_shape.h>
#include <octobb/mass.h>

#include <stdexcept>
#include <utility>

#include "query/checks.h"
#include "query/mesh/mesh_data.h"
#include "shapes/shape_kinds.h"
#include "tree/walk.h"

namespace octobb {
inline namespace OCTOBB_PRECISION {
namespace {

// Hands triangles to one of Bullet's callbacks, in the shape's frame.
class TriangleFeed {
 public:
  TriangleFeed(const MeshShape& shape, btTriangleCallback& callback)
      : mesh_(shape.mesh().data()), placement_(shape.placement()), callback_(callback) {}

  void inBox(const btVector3& low, const btVector3& high) const {
    const Box box(toOctobb(low), toOctobb(high));
    const Vec3 centre = toMesh(box.center()), half = halfInMesh(box.sizes() / 2);
    tree::visitBox(mesh_.tree, Box(centre - half, centre + half), [&](std::uint32_t triangle) {
      std::array<btVector3, 3> corners = cornersOf(triangle);
      if (TestTriangleAgainstAabb2(corners.data(), low, high)) hand(corners, triangle);
    });
  }

  // The callback lowers `fraction` as it finds hits, and nothing beyond that is wanted.
  void along(const Vec3& from, const Vec3& to, const Vec3& half, const btScalar& fraction) const {
    const Vec3 start = toMesh(from);
    const tree::Segment segment{start, toMesh(to) - start, fraction, halfInMesh(half)};
    tree::visitSegment(mesh_.tree, segment, [&](std::uint32_t triangle) {
      std::array<btVector3, 3> corners = cornersOf(triangle);
      hand(corners, triangle);
      return double{fraction};
    });
  }

 private:
  Vec3 toMesh(const Vec3& point) const {
    return placement_.rotation.transpose() * (point - placement_.position);
  }
  Vec3 halfInMesh(const Vec3& half) const {
    return placement_.rotation.transpose().cwiseAbs() * half;
  }
  std::array<btVector3, 3> cornersOf(std::uint32_t triangle) const {
    const geometry::Corners corners = placement_ * mesh_.corners(triangle);
    return {toBtVector(corners[0]), toBtVector(corners[1]), toBtVector(corners[2])};
  }
  void hand(std::array<btVector3, 3>& corners, std::uint32_t triangle) const {
    callback_.processTriangle(corners.data(), 0, static_cast<int>(triangle));
  }

  const MeshData& mesh_;
  const Pose& placement_;
  btTriangleCallback& callback_;
};

}  // namespace

MeshShape::MeshShape(Mesh mesh, const Pose& placement)
    : unscaledMesh_(mesh),
      mesh_(std::move(mesh)),
      unscaledPlacement_(placement),
      placement_(placement) {
  query::checkPose(placement, "the placement");
  m_shapeType = adapter::kMeshShapeType;
  bounds_ = mesh_.data().tightBounds(placement_);
}

void MeshShape::getAabb(const btTransform& transform, btVector3& low, btVector3& high) const {
  btTransformAabb(toBtVector(bounds_.min()), toBtVector(bounds_.max()), 0, transform, low, high);
}

void MeshShape::processAllTriangles(btTriangleCallback* callback, const btVector3& low,
                                    const btVector3& high) const {
  const TriangleFeed feed(*this, *callback);
  // Rays and sweeps arrive as their bounding boxes, but their callbacks know the path.
  if (const auto* ray = dynamic_cast<const btTriangleRaycastCallback*>(callback)) {
    feed.along(toOctobb(ray->m_from), toOctobb(ray->m_to), Vec3::Zero(), ray->m_hitFraction);
  } else if (const auto* sweep = dynamic_cast<const btTriangleConvexcastCallback*>(callback)) {
    const btTransform toShape = sweep->m_triangleToWorld.inverse();
    const Vec3 from = toOctobb(toShape(sweep->m_convexShapeFrom.getOrigin()));
    const Vec3 to = toOctobb(toShape(sweep->m_convexShapeTo.getOrigin()));
    const Vec3 below = from.cwiseMin(to) - toOctobb(low),
               above = toOctobb(high) - from.cwiseMax(to);
    feed.along(from, to, below.cwiseAbs().cwiseMax(above.cwiseAbs()), sweep->m_hitFraction);
  } else {
    feed.inBox(low, high);
  }
}

void MeshShape::setLocalScaling(const btVector3& scaling) {
  const Vec3 factors = toOctobb(scaling);
  if (!factors.allFinite()) throw std::invalid_argument("a mesh's scaling is not finite");
  if (scaling == scaling_) return;
  if (factors.isOnes(0)) {
    mesh_ = unscaledMesh_;
    placement_ = unscaledPlacement_;
  } else {
    std::vector<Vec3> vertices = unscaledMesh_.vertices();
    for (Vec3& vertex : vertices) vertex = factors.cwiseProduct(unscaledPlacement_ * vertex);
    mesh_ = Mesh(std::move(vertices), unscaledMesh_.triangles());
    placement_ = {};
  }
  scaling_ = scaling;
  bounds_ = mesh_.data().tightBounds(placement_);
}

void MeshShape::calculateLocalInertia(btScalar mass, btVector3& inertia) const {
  const MassProperties solid = massProperties(mesh_);
  const Pose frame = placement_ * solid.frame;
  const Vec3 arm = frame.position.cwiseAbs2();
  Vec3 perMass = Vec3::Constant(arm.sum()) - arm;
  if (solid.mass > 0) perMass += frame.rotation.cwiseAbs2() * solid.inertia / solid.mass;
  inertia = toBtVector(mass * perMass);
}

}  // namespace OCTOBB_PRECISION
}  // namespace octobb
