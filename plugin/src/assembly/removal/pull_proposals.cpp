#include <Eigen/Eigenvalues>

#include <algorithm>
#include <cmath>

#include "assembly/removal/proposals.h"

namespace octobb::assembly {
namespace {

constexpr std::size_t kMostWalls = 8;
constexpr std::size_t kMostSideWalls = 3;
// In radians: normals this close are one wall, and directions this close are one pull.
constexpr double kSameWall = 0.01;
constexpr double kSamePull = 1e-7;
// The sine of the least angle at which two walls give a sound line between them.
constexpr double kLeastWallAngle = 0.05;

struct Wall {
  Vec3 normal;
  double weight;
};

void addBothWays(std::vector<Vec3>& directions, const Vec3& direction, double sameWithin) {
  const auto isSame = [&](const Vec3& other) { return (other - direction).norm() < sameWithin; };
  if (direction.isZero(0) || std::any_of(directions.begin(), directions.end(), isSame)) return;
  directions.push_back(direction);
  directions.emplace_back(-direction);
}

// Near walls count for more. Opposite walls are one.
std::vector<Wall> heaviestWalls(const std::vector<Wall>& facets) {
  constexpr std::size_t kMostGathered = 256;
  std::vector<Wall> walls;
  for (const Wall& facet : facets) {
    const auto same = std::find_if(walls.begin(), walls.end(), [&](const Wall& wall) {
      return std::abs(wall.normal.dot(facet.normal)) > 1 - kSameWall * kSameWall / 2;
    });
    if (same != walls.end()) {
      same->weight += facet.weight;
    } else if (walls.size() < kMostGathered) {
      walls.push_back(facet);
    }
  }
  std::stable_sort(walls.begin(), walls.end(),
                   [](const Wall& a, const Wall& b) { return a.weight > b.weight; });
  walls.resize(std::min(walls.size(), kMostWalls));
  return walls;
}

// The direction most nearly along all the facets that run within `slope` of the given one, if they
// fix one.
std::optional<Vec3> alongFacets(const std::vector<Wall>& facets, const Vec3& direction,
                                double slope) {
  constexpr double kLeastSpread = 1e-3;
  Vec3 squares = Vec3::Zero();
  double xy = 0, xz = 0, yz = 0;
  for (const auto& [normal, weight] : facets) {
    if (std::abs(normal.dot(direction)) > slope) continue;
    const double x = weight * normal.x(), y = weight * normal.y(), z = weight * normal.z();
    squares += Vec3(x * normal.x(), y * normal.y(), z * normal.z());
    xy += x * normal.y();
    xz += x * normal.z();
    yz += y * normal.z();
  }
  const Mat3 moments{{squares.x(), xy, xz}, {xy, squares.y(), yz}, {xz, yz, squares.z()}};
  const Eigen::SelfAdjointEigenSolver<Mat3> solver(moments);
  if (!(solver.eigenvalues()[1] > kLeastSpread * solver.eigenvalues()[2])) return std::nullopt;
  return solver.eigenvectors().col(0);
}

// A long, close fit needs the mean of many facets: two alone carry their rounding.
Vec3 polished(const std::vector<Wall>& facets, Vec3 direction) {
  for (const double slope : {2e-2, 2e-3, 2e-4}) {
    direction = alongFacets(facets, direction, slope).value_or(direction);
  }
  return direction;
}

void proposeFrom(const std::vector<Wall>& facets, Pulls& pulls) {
  if (facets.empty()) return;
  const std::vector<Wall> walls = heaviestWalls(facets);
  for (std::size_t i = 0; i < walls.size(); ++i) {
    if (i < kMostSideWalls) addBothWays(pulls.sideways, walls[i].normal, kSameWall);
    for (std::size_t j = 0; j < i; ++j) {
      const Vec3 line = walls[i].normal.cross(walls[j].normal);
      if (line.norm() < kLeastWallAngle) continue;
      const Vec3 along = polished(facets, line.normalized());
      addBothWays(pulls.guided, along, kSamePull);
      if (i < kMostSideWalls) addBothWays(pulls.sideways, along, kSameWall);
    }
  }
  // The axis of a bore or a taper, whose facets may all be lighter than its end faces.
  if (const std::optional<Vec3> axis = alongFacets(facets, walls.front().normal, 0.5)) {
    addBothWays(pulls.guided, polished(facets, *axis), kSamePull);
  }
  if (const std::optional<Vec3> axis = alongFacets(facets, Vec3::Zero(), 1)) {
    addBothWays(pulls.guided, polished(facets, *axis), kSamePull);
  }
  for (const Wall& wall : walls) addBothWays(pulls.guided, wall.normal, kSameWall);
}

}  // namespace

Pulls proposePulls(const std::vector<Touch>& touches, double girth) {
  std::vector<Touch> nearestFirst = touches;
  std::stable_sort(nearestFirst.begin(), nearestFirst.end(),
                   [](const Touch& a, const Touch& b) { return a.gap < b.gap; });
  Pulls pulls;
  Vec3 away = Vec3::Zero();
  // A piston that is askew runs along its bore, but a rod that is askew runs along itself.
  for (const bool onPart : {true, false}) {
    std::vector<Wall> facets;
    for (const Touch& touch : nearestFirst) {
      if (touch.onPart != onPart) continue;
      facets.push_back({touch.facet, 1 / (std::abs(touch.gap) + girth / 20)});
      away += facets.back().weight * touch.facet;
    }
    proposeFrom(facets, pulls);
  }
  addBothWays(pulls.guided, away.normalized(), kSameWall);
  return pulls;
}

std::vector<Vec3> spreadDirections() {
  constexpr int kCount = 32;
  constexpr double kGoldenAngle = 2.399963229728653;
  std::vector<Vec3> directions;
  for (int k = 2; k >= 0; --k) addBothWays(directions, Vec3::Unit(k), kSamePull);
  for (int i = 0; i < kCount; ++i) {
    const double z = 1 - (2.0 * i + 1) / kCount;
    const double across = std::sqrt(1 - z * z);
    directions.emplace_back(across * std::cos(kGoldenAngle * i),
                            across * std::sin(kGoldenAngle * i), z);
  }
  return directions;
}

}  // namespace octobb::assembly
