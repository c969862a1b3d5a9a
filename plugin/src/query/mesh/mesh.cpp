#include <octobb/mesh.h>

#include <stdexcept>
#include <string>
#include <utility>

#include "query/checks.h"
#include "query/mesh/mesh_data.h"

namespace octobb {
namespace {

void checkCount(std::size_t count, std::size_t limit, const char* what) {
  if (count <= limit) return;
  throw std::invalid_argument("the mesh has " + std::to_string(count) + " " + what +
                              ", and the limit is " + std::to_string(limit));
}

void checkMesh(const std::vector<Vec3>& vertices, const std::vector<Triangle>& triangles) {
  if (triangles.empty()) throw std::invalid_argument("the mesh has no triangles");
  checkCount(triangles.size(), kMaxTriangles, "triangles");
  checkCount(vertices.size(), 3 * kMaxTriangles, "vertices");
  for (std::size_t v = 0; v < vertices.size(); ++v) {
    if (query::isInRange(vertices[v])) continue;
    query::checkPoint(vertices[v], ("vertex " + std::to_string(v)).c_str());
  }
  for (std::size_t t = 0; t < triangles.size(); ++t) {
    for (const std::uint32_t index : triangles[t]) {
      if (index < vertices.size()) continue;
      throw std::invalid_argument("triangle " + std::to_string(t) + " uses vertex " +
                                  std::to_string(index) + ", but the mesh has " +
                                  std::to_string(vertices.size()) + " vertices");
    }
  }
}

}  // namespace

Mesh::Mesh(std::vector<Vec3> vertices, std::vector<Triangle> triangles, TreeSplit split) {
  checkMesh(vertices, triangles);
  data_ = std::make_shared<const MeshData>(std::move(vertices), std::move(triangles), split);
}

const std::vector<Vec3>& Mesh::vertices() const { return data_->vertices; }

const std::vector<Triangle>& Mesh::triangles() const { return data_->triangles; }

const Box& Mesh::bounds() const { return data_->tree.bounds; }

const MeshReport& Mesh::report() const { return data_->solid().report; }

}  // namespace octobb
