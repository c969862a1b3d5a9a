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

Surface Surface::coarsened(double share) const {
  constexpr double kFewestTriangles = 200;
  double area = 0;
  for (const auto& [a, b, c] : triangles) {
    const Eigen::Vector3f& corner = vertices[a].position;
    area += (vertices[b].position - corner).cross(vertices[c].position - corner).norm() / 2;
  }
  const double wanted = std::max(kFewestTriangles, share * double(triangles.size()));
  if (area == 0 || 2 * wanted > double(triangles.size())) return *this;
  const auto cell = float(std::sqrt(3 * area / wanted));

  // A cell has one position, and a vertex there for each way that its faces look.
  struct Cell {
    Eigen::Vector3f position;
    std::array<std::uint32_t, 6> vertexByFacing;
  };
  std::map<std::array<float, 3>, Cell> cells;
  Surface result;
  result.origin = origin;
  std::vector<std::uint32_t> merged;
  for (const auto& [position, normal] : vertices) {
    const Eigen::Vector3f at = (position / cell).array().floor();
    const auto [entry, added] = cells.try_emplace({at.x(), at.y(), at.z()}, Cell{position, {}});
    if (added) entry->second.vertexByFacing.fill(kNoVertex);
    int axis = 0;
    normal.cwiseAbs().maxCoeff(&axis);
    std::uint32_t& index = entry->second.vertexByFacing[2 * axis + int(normal[axis] < 0)];
    if (index == kNoVertex) {
      index = std::uint32_t(result.vertices.size());
      result.vertices.push_back({entry->second.position, normal});
    }
    merged.push_back(index);
  }
  const auto at = [&](std::uint32_t i) { return result.vertices[merged[i]].position; };
  for (const auto& [a, b, c] : triangles) {
    if (at(a) == at(b) || at(b) == at(c) || at(c) == at(a)) continue;
    result.triangles.push_back({merged[a], merged[b], merged[c]});
  }
  return result;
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
