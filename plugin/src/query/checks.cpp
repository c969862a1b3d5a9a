#include "query/checks.h"

#include <cmath>
#include <stdexcept>
#include <string>

namespace octobb::query {
namespace {

// A rotation typed to three decimals passes; a scale or a shear that anyone meant does not.
constexpr double kMaxSkew = 2e-3;

[[noreturn]] void refuse(const char* name, const char* fault) {
  throw std::invalid_argument(std::string(name) + " " + fault);
}

}  // namespace

void checkPoint(const Vec3& point, const char* name) {
  if (isInRange(point)) return;
  refuse(name, point.allFinite() ? "lies beyond 1e30, the limit for coordinates" : "is not finite");
}

double checkPose(const Pose& pose, const char* name) {
  checkPoint(pose.position, name);
  double skew = 0;
  for (int i = 0; i < 3; ++i) {
    const Vec3 axis = pose.rotation.col(i);
    for (const double error : {axis.squaredNorm() - 1, axis.dot(pose.rotation.col((i + 1) % 3))}) {
      if (!(std::abs(error) <= kMaxSkew)) {
        refuse(name, pose.rotation.allFinite() ? "is not rigid: its rotation scales or shears"
                                               : "is not finite");
      }
      skew = std::max(skew, std::abs(error));
    }
  }
  return skew;
}

Vec3 checkDirection(const Vec3& direction, const char* name) {
  const double squared = direction.squaredNorm();
  if (std::isnormal(squared)) return direction / std::sqrt(squared);
  if (!direction.allFinite()) refuse(name, "is not finite");
  const double largest = direction.cwiseAbs().maxCoeff();
  if (largest == 0) refuse(name, "is zero");
  return (direction / largest).normalized();
}

void checkLength(double length, const char* name) {
  if (!(length >= 0)) refuse(name, "is negative or NaN");
}

void checkAmount(double amount, const char* name) {
  if (!(amount >= 0 && amount <= kMaxCoordinate)) refuse(name, "is negative or not finite");
}

}  // namespace octobb::query
