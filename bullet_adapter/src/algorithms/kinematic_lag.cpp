#include "algorithms/kinematic_lag.h"

#include <algorithm>
#include <cmath>

namespace octobb::adapter {
namespace {

// Count. A move that seems to span more substeps is a jump.
constexpr double kMostSubsteps = 100;

// Bullet does not say how many substeps a frame has, but the move is that many times the velocity.
int substepsOfMove(const Pose& from, const contact::Body& body) {
  const double angle = Eigen::AngleAxisd(body.pose.rotation * from.rotation.transpose()).angle();
  const double way = (body.pose.position - from.position).norm();
  // A turn also carries a shape that is off the body's centre, so the turn is asked first.
  constexpr double kLeastTurn = 1e-4;
  const double turn = body.coasting.turn.norm();
  const double steps = turn > kLeastTurn ? angle / turn : way / body.coasting.shift.norm();
  return steps >= 1 && steps <= kMostSubsteps ? static_cast<int>(std::lround(steps)) : 1;
}

}  // namespace

void KinematicLag::rewind(contact::Body& body, bool isNewStep) {
  if (isNewStep && last_) {
    const bool hasMoved =
        last_->position != body.pose.position || last_->rotation != body.pose.rotation;
    stepsLeft_ = hasMoved ? substepsOfMove(*last_, body) : std::max(1, stepsLeft_ - 1);
  }
  last_ = body.pose;

  const Vec3 turn = stepsLeft_ * body.coasting.turn;
  const Mat3 back = Eigen::AngleAxisd(-turn.norm(), turn.normalized()).toRotationMatrix();
  const Vec3 centre = body.centre - stepsLeft_ * body.coasting.shift;
  body.pose = {back * body.pose.rotation, centre + back * (body.pose.position - body.centre)};
  body.centre = centre;
}

}  // namespace octobb::adapter
