#include "contact/motion/step.h"

namespace octobb::contact {
namespace {

Field fieldOf(const Twist& twist, const Mat3& rotation, const Vec3& centre) {
  const Vec3 turn = rotation * twist.turn;
  return {rotation * twist.shift - turn.cross(centre), turn};
}

}  // namespace

Mover::Mover(const Body& body, const Pose& fromWorld)
    : centre(fromWorld * body.centre),
      coasting(fieldOf(body.coasting, fromWorld.rotation, centre)),
      push(fieldOf(body.push, fromWorld.rotation, centre)) {}

View::View(const Body& moverBody, const Body& fixedBody) {
  const Pose fromWorld = fixedBody.pose.inverse();
  place = fromWorld * moverBody.pose;
  mover = Mover(moverBody, fromWorld);
  fixed = Mover(fixedBody, fromWorld);
  velocity = mover.coasting - fixed.coasting;
  push = mover.push - fixed.push;

  // With a and b the two turns, the second-order term at p is
  //   a x (a x (p - centre a)) / 2 + b x (b x (p - centre b)) / 2 - b x (mover's velocity at p
  //   less the velocity of centre b).
  const Vec3 &a = mover.coasting.turn, &b = fixed.coasting.turn;
  curve = (a * a.transpose() + b * b.transpose()) / 2 - a * b.transpose();
  curve.diagonal().array() -= velocity.turn.squaredNorm() / 2;
  curveAtOrigin = -(a.cross(a.cross(mover.centre)) + b.cross(b.cross(fixed.centre))) / 2 -
                  b.cross(mover.coasting.atOrigin - fixed.coasting.at(fixed.centre));
}

Step::Step(const Body& bodyA, const Extent& ofShapeA, const Body& bodyB, const Extent& ofShapeB,
           const Settings& stepSettings)
    : a(bodyA),
      b(bodyB),
      extentA(ofShapeA),
      extentB(ofShapeB),
      settings(stepSettings),
      ofA(a, b),
      middle(extentA.size < extentB.size ? ofA.place * extentA.centre : extentB.centre),
      size(std::min(extentA.size, extentB.size)),
      girth(std::max(std::min(extentA.girth, extentB.girth), kRim * size)),
      wall(extentA.wall + extentB.wall) {
  const double noise = settings.epsilon * std::sqrt(std::max(a.pose.position.squaredNorm(),  //
                                                             b.pose.position.squaredNorm()));
  const double fall = std::sqrt(std::max(a.push.shift.squaredNorm(), b.push.shift.squaredNorm()));
  const double sink = std::clamp(std::min(kSlopPerFall * fall, kSlopPerWall * wall),
                                 kLeastSlop * size, kMostSlop * size);
  rim = kRim * size + noise;
  slop = (settings.slop > 0 ? settings.slop : sink) + noise;
  negligibleOverlap = std::min(kNegligibleOverlap * size + noise / 2, slop / 2);
}

double Step::wantedReach() const {
  if (!settings.lookAhead) return settings.reach + rim;
  const auto most = [this](const Field& field) { return field.mostWithin(middle, size); };
  // A third body may stop either of the two, so each one's own travel counts as well.
  return kRestingReach * size + rim +
         std::max({most(ofA.mover.coasting), most(ofA.fixed.coasting), most(ofA.velocity),
                   settings.jolt}) +
         std::max(most(ofA.mover.push), most(ofA.fixed.push));
}

}  // namespace octobb::contact
