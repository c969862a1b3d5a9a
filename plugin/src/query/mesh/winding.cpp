#include "query/mesh/winding.h"

#include <cmath>
#include <optional>

#include "geometry/intersection.h"
#include "geometry/predicates.h"
#include "tree/precision.h"
#include "tree/walk.h"

namespace octobb::query {
namespace {

// Irrational steps, which line up neither with each other nor with anything in a drawing.
Vec3 probeDirection(int attempt) {
  const Vec3 steps =
      (attempt + 1) * Vec3(0.8191725133961645, 0.6710436067037893, 0.5497004779019703);
  return (steps.array() - steps.array().floor() - 0.5).matrix().normalized();
}

// Counts crossings with their signs, so that shells may overlap. Nothing if the segment runs
// through an edge or a vertex.
std::optional<bool> probeWinding(const MeshData& mesh, const Vec3& point, const Vec3& outside,
                                 FunctionRef<int(std::uint32_t)> weight) {
  int winding = 0;
  bool onSurface = false;
  bool grazed = false;
  tree::visitSegment(mesh.tree, {point, outside - point}, [&](std::uint32_t triangle) {
    const int sign = weight(triangle);
    if (sign == 0) return 1.0;
    const geometry::Corners t = mesh.corners(triangle);
    const geometry::Plane plane(t[0], t[1], t[2]);
    const int side = plane.sideOf(point);
    if (side == 0) {
      onSurface = geometry::trianglesMeet(t, {point, point, point});
    } else if (plane.sideOf(outside) == -side) {
      const geometry::Passage passage = geometry::linePassage(point, outside, t);
      grazed = grazed || passage == geometry::Passage::kOnBoundary;
      if (passage == geometry::Passage::kInside) winding += sign * side;
    }
    return onSurface ? -1.0 : 1.0;
  });
  if (grazed && !onSurface) return std::nullopt;
  return onSurface || winding != 0;
}

}  // namespace

bool windsAround(const MeshData& mesh, const Vec3& point, bool cracked,
                 FunctionRef<int(std::uint32_t)> weight) {
  constexpr int kMaxProbes = 32;
  if (!mesh.tree.bounds.contains(point)) return false;
  const double length = 4 * mesh.tree.radius;
  const int majority = cracked ? 2 : 1;
  int inside = 0;
  int outside = 0;
  for (int i = 0; i < kMaxProbes && inside < majority && outside < majority; ++i) {
    const std::optional<bool> vote =
        probeWinding(mesh, point, point + length * probeDirection(i), weight);
    if (vote) ++(*vote ? inside : outside);
  }
  return inside > outside;
}

}  // namespace octobb::query
