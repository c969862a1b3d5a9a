#include "shapes/shape_kinds.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <btBulletCollisionCommon.h>

#include <typeinfo>

namespace octobb::adapter {
namespace {

bool hasStockArrays(const btCollisionShape& shape) {
  const btStridingMeshInterface& mesh =
      *static_cast<const btTriangleMeshShape&>(shape).getMeshInterface();
  return typeid(mesh) == typeid(btTriangleIndexVertexArray) ||
         typeid(mesh) == typeid(btTriangleMesh);
}

}  // namespace

bool isStaticMeshType(int type) {
  return type == TRIANGLE_MESH_SHAPE_PROXYTYPE || type == SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE ||
         type == MULTIMATERIAL_TRIANGLE_MESH_PROXYTYPE || type == TERRAIN_SHAPE_PROXYTYPE;
}

bool isMeshType(int shapeType) {
  return shapeType == kMeshShapeType || shapeType == GIMPACT_SHAPE_PROXYTYPE ||
         isStaticMeshType(shapeType);
}

bool hasChildren(const btCollisionShape& shape) {
  return shape.isCompound() ||
         (shape.getShapeType() == GIMPACT_SHAPE_PROXYTYPE &&
          static_cast<const btGImpactShapeInterface&>(shape).getGImpactShapeType() ==
              CONST_GIMPACT_COMPOUND_SHAPE);
}

bool holdsMesh(const btCollisionShape& shape) {
  if (!shape.isCompound()) return isMeshType(shape.getShapeType());
  const auto& compound = static_cast<const btCompoundShape&>(shape);
  for (int i = 0; i < compound.getNumChildShapes(); ++i) {
    if (holdsMesh(*compound.getChildShape(i))) return true;
  }
  return false;
}

bool suitsThreads(const btCollisionShape& shape) {
  switch (shape.getShapeType()) {
    case TRIANGLE_MESH_SHAPE_PROXYTYPE:
      return typeid(shape) == typeid(btBvhTriangleMeshShape) && hasStockArrays(shape);
    case SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE:
      return suitsThreads(*static_cast<const btScaledBvhTriangleMeshShape&>(shape).getChildShape());
    case UNIFORM_SCALING_SHAPE_PROXYTYPE:
      return suitsThreads(*static_cast<const btUniformScalingShape&>(shape).getChildShape());
    case TERRAIN_SHAPE_PROXYTYPE:
      return typeid(shape) == typeid(btHeightfieldTerrainShape);
    case CONVEX_TRIANGLEMESH_SHAPE_PROXYTYPE:
    case MULTIMATERIAL_TRIANGLE_MESH_PROXYTYPE:
    case CUSTOM_POLYHEDRAL_SHAPE_TYPE:
    case CUSTOM_CONVEX_SHAPE_TYPE:
      return false;
    default:
      return true;
  }
}

}  // namespace octobb::adapter
