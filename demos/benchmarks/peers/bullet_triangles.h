#pragma once

#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>
#include <octobb/bullet/conversions.h>

#include "scenes/parts/part.h"

namespace octobb::benchmarks {

/// An indexed copy of a part, as Bullet's mesh shapes take it.
class BulletTriangles : public btTriangleIndexVertexArray {
 public:
  explicit BulletTriangles(const parts::Part& part) : triangles_(part.triangles) {
    vertices_.reserve(part.vertices.size());
    for (const Vec3& vertex : part.vertices) vertices_.push_back(toBtVector(vertex));
    btIndexedMesh mesh;
    mesh.m_numTriangles = int(triangles_.size());
    mesh.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(triangles_.data());
    mesh.m_triangleIndexStride = sizeof(Triangle);
    mesh.m_numVertices = int(vertices_.size());
    mesh.m_vertexBase = reinterpret_cast<const unsigned char*>(vertices_.data());
    mesh.m_vertexStride = sizeof(btVector3);
    addIndexedMesh(mesh);
  }
  BulletTriangles(const BulletTriangles&) = delete;
  BulletTriangles& operator=(const BulletTriangles&) = delete;

 private:
  std::vector<Triangle> triangles_;
  std::vector<btVector3> vertices_;
};

}  // namespace octobb::benchmarks
