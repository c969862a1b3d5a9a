#include "contact/escape.h"

#include <octobb/queries.h>

#include <Eigen/Geometry>

namespace octobb::contact {
namespace {

// Factor between tries. Larger would step over narrow ways out; smaller would take more tries.
constexpr double kGrowth = 1.3;

bool partsThem(const MeshPair& pair, const Vec3& shift) {
  const Pose& place = pair.step.ofA.place;
  const Pose moved{Eigen::Quaterniond(place.rotation).normalized().toRotationMatrix(),
                   place.position + shift};
  const bool isRoom = pair.a.isSolid != pair.meshOfA.report().closed ||
                      pair.b.isSolid != pair.meshOfB.report().closed;
  return isRoom ? intersectingTriangles(pair.meshOfA, moved, pair.meshOfB, {}).empty()
                : !collide(pair.meshOfA, moved, pair.meshOfB, {});
}

}  // namespace

std::vector<Vec3> likelyWaysOut(const MeshPair& pair, const std::vector<Crossing>& contour,
                                const std::optional<Vec3>& deepestNormal) {
  std::vector<Vec3> directions;
  if (deepestNormal) directions.push_back(*deepestNormal);
  if (const Vec3 area = areaVector(contour); !area.isZero(0)) {
    directions.push_back(area.normalized());
    if (!pair.a.isSolid || !pair.b.isSolid) directions.emplace_back(-area.normalized());
  }
  for (int k = 0; k < 3; ++k) {
    for (const double sign : {1.0, -1.0}) {
      directions.emplace_back(sign * pair.b.axes.col(k));
      directions.emplace_back(pair.step.ofA.place.rotation * (sign * pair.a.axes.col(k)));
    }
  }
  return directions;
}

std::optional<Escape> findEscape(const MeshPair& pair, const std::vector<Vec3>& directions,
                                 double least, double most) {
  double distance = least;
  while (distance < most) {
    for (const Vec3& direction : directions) {
      if (partsThem(pair, distance * direction)) return Escape{direction, distance};
    }
    distance *= kGrowth;
  }
  return std::nullopt;
}

Escape tightened(const MeshPair& pair, Escape escape) {
  double stuck = 0;
  while (escape.distance - stuck > pair.step.rim / 4) {
    const double middle = (stuck + escape.distance) / 2;
    (partsThem(pair, middle * escape.direction) ? escape.distance : stuck) = middle;
  }
  return escape;
}

}  // namespace octobb::contact
