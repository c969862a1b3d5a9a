#include "contact/depth/escape.h"

namespace octobb::contact {
namespace {

// Factor between tries. Larger would step over narrow ways out; smaller would take more tries.
constexpr double kGrowth = 1.3;

}  // namespace

std::optional<Escape> findEscape(Parts parts, const std::vector<Vec3>& directions, double least,
                                 double most) {
  double distance = least;
  while (distance < most) {
    for (const Vec3& direction : directions) {
      if (parts(distance * direction)) return Escape{direction, distance};
    }
    distance *= kGrowth;
  }
  return std::nullopt;
}

Escape tightened(Parts parts, Escape escape, double tolerance) {
  double stuck = 0;
  while (escape.distance - stuck > tolerance) {
    const double middle = (stuck + escape.distance) / 2;
    (parts(middle * escape.direction) ? escape.distance : stuck) = middle;
  }
  return escape;
}

}  // namespace octobb::contact
