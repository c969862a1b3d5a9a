#include "contact/motion/face_approach.h"

#include "geometry/angles.h"

namespace octobb::contact {

FaceApproach::FaceApproach(const Step& step, const Window& window, const View& view,
                           const Surface& surface, std::uint32_t face, const Probe& probe)
    : view_(view),
      surface_(surface),
      face_(surface.faces[face]),
      corners_(surface.corners(face)),
      probe_(probe),
      gap_(face_.normal.dot(probe.point - corners_[0])),
      velocity_(view.velocity.at(probe.carrier)),
      curve_(view.curveAt(probe.carrier)) {
  const Vec3& normal = face_.normal;
  const GapPath path{gap_, normal.dot(view.velocity.at(probe.point)), normal.dot(curve_)};
  if (std::min(gap_, path.at(1)) > window.reach) return;

  std::array<Border, 3> borders;
  for (int k = 0; k < 3; ++k) {
    const Vec3 inward = normal.cross(geometry::edgeOf(corners_, k)).normalized();
    const double bend = std::min(1.f, std::abs(face_.turn[k]));
    // A point that has sunk into a hollow lies beyond the borders of both its faces.
    double leeway = step.rim + (face_.turn[k] < 0 ? bend * window.bound : 0);
    // A hairline crack between open edges must not let a corner in.
    if (step.settings.lookAhead && face_.turn[k] > kHalfTurn - kFlatAngle) leeway += step.slop;
    const double spread = step.settings.lookAhead ? std::min(bend, kWidestSpread) : 0;
    borders[k] = {inward.dot(probe.point - corners_[k]) + leeway, inward, spread};
    widest_ = std::max(widest_, leeway);
  }
  const Vec3 push = view.push.at(probe.point);
  moment_ = findMoment({path, velocity_ + curve_, push, normal.dot(push)}, borders,
                       -window.bound - step.slop);
}

bool FaceApproach::passesOverFace() const {
  if (moment_->pushedOn) return true;
  // Along the chord, as the borders were. The true path may miss each face that the chord finds.
  const Vec3 point = probe_.point + moment_->passingTime * (velocity_ + curve_);
  const Vec3 aside = (point - geometry::closestOnTriangle(point, corners_)).cross(face_.normal);
  const double allowed = 2 * (widest_ + kWidestSpread * std::abs(moment_->gap));
  return aside.squaredNorm() <= allowed * allowed;
}

Contact FaceApproach::contact() const {
  const Vec3 landing = probe_.point + travel(moment_->time) - moment_->gap * face_.normal;
  return linearise(
      view_,
      {probe_.point, landing, face_.normal, gap_, Vec3::Zero(), probe_.point - probe_.carrier},
      *moment_);
}

}  // namespace octobb::contact
