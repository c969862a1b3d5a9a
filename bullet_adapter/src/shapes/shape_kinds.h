// What kind of shape a Bullet shape is to octobb.
#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

namespace octobb::adapter {

/// That of MeshShape. Bullet never uses this type, and takes the custom one for a distance field.
constexpr int kMeshShapeType = FAST_CONCAVE_MESH_PROXYTYPE;

/// A BVH, scaled or not, or a heightfield.
bool isStaticMeshType(int type);

/// Whether octobb makes the contacts of shapes of this type, as meshes.
bool isMeshType(int shapeType);

/// Whether the shape is a btCompoundShape, or a btGImpactCompoundShape, which has a mesh's type.
bool hasChildren(const btCollisionShape& shape);

/// Whether the shape is a mesh, or a compound with one somewhere in it.
bool holdsMesh(const btCollisionShape& shape);

/// Whether pairs with this shape may be computed side by side. A program's own classes may keep
/// state that was never meant for threads.
bool suitsThreads(const btCollisionShape& shape);

}  // namespace octobb::adapter
