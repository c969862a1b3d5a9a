#include "shapes/box_meshes.h"

#include <array>
#include <functional>
#include <mutex>
#include <optional>
#include <string_view>

namespace octobb::adapter {
namespace {

constexpr std::size_t kRememberedBoxes = 1024;

Mesh makeBoxMesh(const Vec3& half) {
  // Bit k of a corner's index says on which side of axis k it lies.
  std::vector<Vec3> corners;
  corners.reserve(8);
  for (int i = 0; i < 8; ++i) {
    corners.emplace_back(half.cwiseProduct(2 * Vec3(i & 1, i >> 1 & 1, i >> 2) - Vec3::Ones()));
  }
  std::vector<Triangle> triangles;
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    const std::uint32_t w = 1u << axis, u = 1u << (axis + 1) % 3, v = 1u << (axis + 2) % 3;
    triangles.insert(triangles.end(), {{0, v, u + v}, {0, u + v, u}, {w, w + u, 7}, {w, 7, w + v}});
  }
  return {std::move(corners), std::move(triangles)};
}

}  // namespace

Mesh boxMesh(const Vec3& half) {
  static std::mutex mutex;
  static std::array<std::optional<Mesh>, kRememberedBoxes> remembered;
  const std::string_view bytes(reinterpret_cast<const char*>(half.data()), sizeof half);
  const std::lock_guard lock(mutex);
  std::optional<Mesh>& mesh = remembered[std::hash<std::string_view>()(bytes) % kRememberedBoxes];
  if (!mesh || mesh->bounds().max() != half) mesh = makeBoxMesh(half);
  return *mesh;
}

}  // namespace octobb::adapter
