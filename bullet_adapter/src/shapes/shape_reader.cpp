#include "shapes/shape_reader.h"

#include <btBulletCollisionCommon.h>
#include <octobb/bullet/conversions.h>
#include <octobb/bullet/mesh_shape.h>

#include "query/mesh/mesh_data.h"
#include "shapes/box_meshes.h"

namespace octobb::adapter {
namespace {

// Factor. A mesh that is this much larger than a box is its ground, and not its fellow.
constexpr double kGroundFactor = 10;

void readPoints(const btConvexShape& shape, std::vector<Vec3>& points) {
  if (shape.getShapeType() == SPHERE_SHAPE_PROXYTYPE) {
    points.emplace_back(Vec3::Zero());
  } else if (shape.getShapeType() == CAPSULE_SHAPE_PROXYTYPE) {
    const auto& capsule = static_cast<const btCapsuleShape&>(shape);
    const Vec3 end = Vec3::Unit(capsule.getUpAxis()) * capsule.getHalfHeight();
    points.insert(points.end(), {-end, end});
  } else {
    const auto& polyhedron = static_cast<const btPolyhedralConvexShape&>(shape);
    btVector3 vertex;
    for (int i = 0, count = polyhedron.getNumVertices(); i < count; ++i) {
      polyhedron.getVertex(i, vertex);
      points.push_back(toOctobb(vertex));
    }
  }
}

}  // namespace

bool ShapeReader::read(const btCollisionShape& shape, const btCollisionShape& other,
                       FunctionRef<Box()> region) {
  placement_.reset();
  type_ = shape.getShapeType();
  if (type_ == kMeshShapeType) {
    const auto& own = static_cast<const MeshShape&>(shape);
    hold(own.mesh());
    if (own.placement().rotation != Mat3::Identity() || own.placement().position != Vec3::Zero()) {
      placement_ = own.placement();
    }
  } else if (isMeshType(type_)) {
    const TriangleCopy& copy = adopted_.update(static_cast<const btConcaveShape&>(shape), region);
    if (!copy.mesh()) return false;
    hold(*copy.mesh());
  } else if (type_ == STATIC_PLANE_PROXYTYPE) {
    const auto& plane = static_cast<const btStaticPlaneShape&>(shape);
    geometry_ =
        contact::HalfSpace{toOctobb(plane.getPlaneNormal()).normalized(), plane.getPlaneConstant()};
  } else if (type_ == BOX_SHAPE_PROXYTYPE) {
    readBox(toOctobb(static_cast<const btBoxShape&>(shape).getHalfExtentsWithMargin()).cwiseAbs(),
            other);
  } else if (shape.isConvex()) {
    readConvex(static_cast<const btConvexShape&>(shape));
  } else {
    return false;
  }
  const auto* hull = std::get_if<contact::PointHull>(&geometry_);
  return hull == nullptr || !hull->points.empty();
}

void ShapeReader::hold(const Mesh& mesh) {
  const auto* held = std::get_if<Mesh>(&geometry_);
  if (held == nullptr || &held->data() != &mesh.data()) geometry_ = mesh;
}

void ShapeReader::readConvex(const btConvexShape& shape) {
  contact::Convex* convex = nullptr;
  double rounding = shape.getMargin();
  switch (type_) {
    case CAPSULE_SHAPE_PROXYTYPE:
      rounding = static_cast<const btCapsuleShape&>(shape).getRadius();
      [[fallthrough]];
    case SPHERE_SHAPE_PROXYTYPE:
    case CONVEX_HULL_SHAPE_PROXYTYPE:
    case CONVEX_POINT_CLOUD_SHAPE_PROXYTYPE:
    case TETRAHEDRAL_SHAPE_PROXYTYPE:
    case TRIANGLE_SHAPE_PROXYTYPE: {
      contact::PointHull& hull = emptyHull();
      readPoints(shape, hull.points);
      if (!hull.points.empty()) hull.measure();
      convex = &hull;
      break;
    }
    case CYLINDER_SHAPE_PROXYTYPE: {
      const auto& cylinder = static_cast<const btCylinderShape&>(shape);
      const btVector3& half = cylinder.getHalfExtentsWithoutMargin();
      const int axis = cylinder.getUpAxis();
      const double radius = half[axis == 0 ? 1 : 0];
      convex = &geometry_.emplace<contact::Frustum>(axis, half[axis], radius, radius);
      break;
    }
    case CONE_SHAPE_PROXYTYPE: {
      const auto& cone = static_cast<const btConeShape&>(shape);
      convex = &geometry_.emplace<contact::Frustum>(cone.getConeUpIndex(), cone.getHeight() / 2,
                                                    cone.getRadius(), 0);
      break;
    }
    default:
      convex = &geometry_.emplace<contact::SupportHull>([&shape](const Vec3& direction) {
        return toOctobb(shape.localGetSupportingVertexWithoutMargin(toBtVector(direction)));
      });
  }
  convex->rounding = rounding;
}

// A box has sharp edges, as it has against other boxes in Bullet. It is a mesh, which suits a floor
// or a wall, unless the other shape is the ground to it.
void ShapeReader::readBox(const Vec3& half, const btCollisionShape& other) {
  btVector3 low, high;
  other.getAabb(btTransform::getIdentity(), low, high);
  if (low.distance(high) > kGroundFactor * 2 * half.norm()) {
    contact::PointHull& hull = emptyHull();
    for (int i = 0; i < 8; ++i) hull.points.push_back(Box(-half, half).corner(Box::CornerType(i)));
    hull.rounding = 0;
    return hull.measure();
  }
  const auto* held = std::get_if<Mesh>(&geometry_);
  if (held == nullptr || held->bounds().max() != half) geometry_ = boxMesh(half);
}

contact::PointHull& ShapeReader::emptyHull() {
  auto* hull = std::get_if<contact::PointHull>(&geometry_);
  if (hull == nullptr) return geometry_.emplace<contact::PointHull>();
  hull->points.clear();
  return *hull;
}

contact::Shape ShapeReader::shape() const {
  return std::visit(
      [](const auto& geometry) -> contact::Shape {
        using Type = std::decay_t<decltype(geometry)>;
        if constexpr (std::is_same_v<Type, Mesh>) {
          return contact::MeshSurface(geometry);
        } else if constexpr (std::is_same_v<Type, contact::HalfSpace>) {
          return geometry;
        } else {
          return &geometry;
        }
      },
      geometry_);
}

bool ShapeReader::mayBeRoom() const {
  if (!isMeshType(type_)) return false;
  const MeshReport& report = std::get<Mesh>(geometry_).report();
  return report.closed && (report.insideOut || isStaticMeshType(type_));
}

std::optional<TriangleName> ShapeReader::nameOf(std::uint32_t triangle) const {
  if (type_ == kMeshShapeType) return TriangleName{0, static_cast<int>(triangle)};
  return isMeshType(type_) ? std::optional(adopted_.copy().nameOf(triangle)) : std::nullopt;
}

std::array<btVector3, 3> ShapeReader::cornersOf(std::uint32_t triangle) const {
  const geometry::Corners corners =
      placement_.value_or(Pose{}) * std::get<Mesh>(geometry_).data().corners(triangle);
  return {toBtVector(corners[0]), toBtVector(corners[1]), toBtVector(corners[2])};
}

}  // namespace octobb::adapter
