#include "viewer/surface.h"

#include <octobb/parallel.h>

#include <map>

namespace octobb::viewer {
namespace {

constexpr float kCreaseCosine = 0.87F;  // faces that meet at over 30° keep their edge
constexpr std::uint32_t kNoVertex = UINT32_MAX;

}  // namespace

Surface::Surface(const Mesh& mesh) : origin(mesh.bounds().center()), triangles(mesh.triangles()) {
  // The copies of each vertex form a list. A copy serves the faces that are like its first.
  struct Copy {
    Eigen::Vector3f firstNormal;
    std::uint32_t next;
  };
  const std::vector<Vec3>& points = mesh.vertices();
  std::vector<std::uint32_t> firstCopy(points.size(), kNoVertex);
  std::vector<Copy> copies;
  for (Triangle& triangle : triangles) {
    const Vec3& corner = points[triangle[0]];
    const Vec3 across = (points[triangle[1]] - corner).cross(points[triangle[2]] - corner);
    const Eigen::Vector3f normal =
        (across.squaredNorm() > 0 ? across.normalized() : Vec3::UnitZ()).cast<float>();
    for (std::uint32_t& index : triangle) {
      std::uint32_t copy = firstCopy[index];
      while (copy != kNoVertex && copies[copy].firstNormal.dot(normal) < kCreaseCosine) {
        copy = copies[copy].next;
      }
      if (copy == kNoVertex) {
        copy = std::uint32_t(copies.size());
        copies.push_back({normal, firstCopy[index]});
        vertices.push_back({(points[index] - origin).cast<float>(), Eigen::Vector3f::Zero()});
        firstCopy[index] = copy;
      }
      // By area, so that a broad flat face stays flat beside its fillet.
      vertices[copy].normal += normal * float(across.norm() / mesh.bounds().sizes().squaredNorm());
      index = copy;
    }
  }
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    Eigen::Vector3f& normal = vertices[i].normal;
    normal = normal.squaredNorm() > 0 ? normal.normalized() : copies[i].firstNormal;
  }
}

Surfaces::Surfaces(const Drawing& drawing) {
  std::map<const MeshData*, std::size_t> indices;
  std::vector<const Mesh*> meshes;
  for (const Item& item : drawing.items) {
    const auto [entry, added] = indices.emplace(&item.mesh.data(), meshes.size());
    if (added) meshes.push_back(&item.mesh);
    indexOfItem.push_back(entry->second);
  }
  distinct.resize(meshes.size());
  parallelFor(meshes.size(), [&](std::size_t i) { distinct[i] = Surface(*meshes[i]); });
}

}  // namespace octobb::viewer
