#include "assembly/sweep/shrink.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "geometry/welding.h"
#include "parallel/collect_in_order.h"
#include "query/mesh/mesh_data.h"
#include "tree/walk.h"

namespace octobb::assembly {
namespace {

// By position, not by index, so that both lips of a crack or a T-junction move alike.
std::vector<Vec3> normalsAround(const MeshData& mesh, const Vec3& point, double radius) {
  std::vector<Vec3> normals;
  tree::visitNear(mesh.tree, point, radius, [&](std::uint32_t triangle) {
    const Vec3 normal = mesh.trustedNormal(triangle);
    if (!normal.isZero(0)) normals.push_back(normal);
    return radius;
  });
  return normals;
}

// A short step that goes one unit behind every face, by projecting on each in turn.
Vec3 stepBehind(const std::vector<Vec3>& normals) {
  constexpr int kMaxRounds = 64;
  constexpr double kNearEnough = 1e-3;
  Vec3 step = Vec3::Zero();
  for (const Vec3& normal : normals) step -= normal;
  step.normalize();
  double worst = 1;
  for (int round = 0; round < kMaxRounds && worst > kNearEnough; ++round) {
    worst = 0;
    for (const Vec3& normal : normals) {
      const double shortfall = std::max(normal.dot(step) + 1, 0.0);
      step -= shortfall * normal;
      worst = std::max(worst, shortfall);
    }
  }
  return step;
}

}  // namespace

Mesh shrunk(const Mesh& mesh, double tolerance) {
  constexpr std::size_t kLeastRun = 256;
  const std::vector<Vec3>& vertices = mesh.vertices();
  const std::vector<std::uint32_t> welded = geometry::weldVertices(vertices);
  std::vector<Vec3> moved =
      collectInOrder<Vec3>(vertices.size(), kLeastRun, [&](std::size_t i, std::vector<Vec3>& out) {
        const Vec3 step = welded[i] == i
                              ? stepBehind(normalsAround(mesh.data(), vertices[i], tolerance / 2))
                              : Vec3::Zero();
        out.emplace_back(vertices[i] + tolerance / std::max(2.0, step.norm()) * step);
      });
  for (std::size_t i = 0; i < moved.size(); ++i) moved[i] = moved[welded[i]];
  return {std::move(moved), mesh.triangles()};
}

}  // namespace octobb::assembly
