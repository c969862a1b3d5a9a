#include "contact/selection/wrench_metric.h"

#include <cmath>

namespace octobb::contact {
namespace {

using Mat6 = Eigen::Matrix<double, 6, 6>;

// Share of a free body's mobility that every direction keeps, so that a locked axis has a root.
constexpr double kLeastMobility = 1e-6;

// Adds the map from an impulse and its moment about the origin to the velocity there and the spin.
void addMobility(const Body& body, const Mat3& fromWorld, const Vec3& arm, Mat6& mobility) {
  if (body.inverseMass == 0) return;
  const Mat3 spin = fromWorld * body.inverseInertia * fromWorld.transpose();
  const Mat3 sway = spin.colwise().cross(arm);
  mobility.topLeftCorner<3, 3>() += sway.rowwise().cross(arm);
  mobility.diagonal().head<3>().array() += body.inverseMass;
  mobility.topRightCorner<3, 3>() += sway;
  mobility.bottomRightCorner<3, 3>() += spin;
}

// Overwrites the upper triangle with its Cholesky factor, and clears the lower.
void factor(Mat6& m) {
  for (int i = 0; i < 6; ++i) {
    const double inverseRoot = m(i, i) > 0 ? 1 / std::sqrt(m(i, i)) : 0;
    for (int j = 0; j < 6; ++j) m(i, j) = j < i ? 0 : m(i, j) * inverseRoot;
    for (int row = i + 1; row < 6; ++row) {
      for (int j = row; j < 6; ++j) m(row, j) -= m(i, row) * m(i, j);
    }
  }
}

}  // namespace

WrenchMetric::WrenchMetric(const Step& step, const Vec3& origin)
    : origin_(origin), aIsLighter_(step.a.inverseMass > step.b.inverseMass) {
  const Mat3 fromWorld = step.b.pose.rotation.transpose();
  const double inverseMass = step.a.inverseMass + step.b.inverseMass;
  Mat6 mobility = Mat6::Zero();
  addMobility(step.a, fromWorld, origin - step.ofA.mover.centre, mobility);
  addMobility(step.b, fromWorld, origin - step.ofA.fixed.centre, mobility);
  if (inverseMass > 0) mobility /= inverseMass;
  // Where neither has mass, the smaller counts as a free ball.
  const double added = inverseMass > 0 ? kLeastMobility : 1;
  mobility.diagonal().head<3>().array() += added;
  mobility.diagonal().tail<3>().array() += added / (step.size * step.size);
  factor(mobility);
  forceRoot_ = mobility.topLeftCorner<3, 3>();
  coupling_ = mobility.topRightCorner<3, 3>();
  momentRoot_ = mobility.bottomRightCorner<3, 3>();
}

}  // namespace octobb::contact
