#include "assembly/removal/cage.h"

#include <array>
#include <cmath>
#include <limits>
#include <queue>
#include <set>
#include <utility>

#include "assembly/removal/touches.h"
#include "query/local.h"

namespace octobb::assembly {
namespace {

constexpr std::size_t kMostCageCells = 40'000;

struct Ball {
  Vec3 centre;
  double radius;
};

// The best of the midpoints of chords through the solid, in the mesh's frame.
Ball ballInside(const Whiskers& whiskers) {
  constexpr double kChords = 200;
  constexpr double kFar = std::numeric_limits<double>::infinity();
  const MeshData& mesh = whiskers.mesh().data();
  const double skin = 1e-6 * mesh.tree.bounds.sizes().norm();
  Ball best{Vec3::Zero(), 0};
  for (std::size_t i = 0; i < whiskers.all().size(); ++i) {
    if (!isKept(i, kChords / whiskers.all().size())) continue;
    const auto& [root, direction] = whiskers.all()[i];
    const std::optional<RayHit> far =
        query::nearestHit(mesh, {root - skin * direction, -direction});
    if (!far) continue;
    const Vec3 middle = (root + far->point) / 2;
    const std::optional<SurfacePoint> wall = query::nearestPoint(mesh, middle, kFar);
    if (wall && wall->distance > best.radius && query::holdsPoint(mesh, middle)) {
      best = {middle, wall->distance};
    }
  }
  return best;
}

std::optional<PartId> partWithin(const Workspace& space, const Vec3& point, double reach) {
  for (const Obstacle& other : space.obstaclesIn(Box(point), reach)) {
    if (query::nearestPoint(other.body.mesh.data(), other.body.pose.inverse() * point, reach)) {
      return other.part;
    }
  }
  return std::nullopt;
}

}  // namespace

// Floods a grid, outermost cell first. A cell reaches the slack from its middle, so the ball's
// centre can be nowhere in one whose middle is within the rest of the radius of a surface.
std::vector<PartId> cageAround(const Workspace& space, const Box& exit, double slack) {
  const Body part = space.at({});
  if (!part.mesh.report().closed) return {};
  const Ball ball = ballInside(space.whiskersOf(part.mesh));
  if (ball.radius == 0) return {};
  const double side = 2 * slack * ball.radius / std::sqrt(3.0);

  using Cell = std::array<int, 3>;
  std::set<Cell> seen{Cell{}};
  std::priority_queue<std::pair<int, Cell>> open;
  open.push({0, {}});
  std::set<PartId> bars;
  while (!open.empty()) {
    const Cell cell = open.top().second;
    open.pop();
    const Vec3 middle = part.pose * Vec3(ball.centre + side * Vec3(cell[0], cell[1], cell[2]));
    if (!exit.contains(middle) || seen.size() > kMostCageCells) return {};
    if (const std::optional<PartId> bar = partWithin(space, middle, (1 - slack) * ball.radius)) {
      bars.insert(*bar);
      continue;
    }
    for (int face = 0; face < 6; ++face) {
      Cell next = cell;
      next[face / 2] += face % 2 == 0 ? 1 : -1;
      if (!seen.insert(next).second) continue;
      open.push({std::abs(next[0]) + std::abs(next[1]) + std::abs(next[2]), next});
    }
  }
  return {bars.begin(), bars.end()};
}

}  // namespace octobb::assembly
