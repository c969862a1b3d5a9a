#include "contact/selection/solver_aids.h"

#include <tuple>
#include <utility>

namespace octobb::contact {
namespace {

// Share of an impulse that is added at most. With Bullet's 0.85 it comes to just under the whole,
// so that nothing gains energy.
constexpr double kMostBoost = 0.16;
// Multiple of the slop: the depth at which the boost is whole.
constexpr double kFullBoostDepth = 3;
// Multiple of the slop. A pair that moves further in a step slides or rolls.
constexpr double kRestingTravel = 2;

}  // namespace

void orderByLoad(std::vector<Contact>& contacts) {
  std::sort(contacts.begin(), contacts.end(), [](const Contact& x, const Contact& y) {
    return std::tie(x.impulse, y.distance) < std::tie(y.impulse, x.distance);
  });
}

void keepUpHeavyLoad(const Step& step, std::vector<Contact>& contacts) {
  double load = 0, depth = 0;
  for (const Contact& contact : contacts) {
    load += contact.impulse;
    depth = std::max(depth, -contact.distance);
  }
  // A load is heavy if, unopposed, it would move a body by more than its size in one step.
  const double sizes =
      load * (step.a.inverseMass + step.b.inverseMass) * step.settings.timeStep / step.size;
  const double boost = kMostBoost * std::clamp(sizes - 1, 0.0, 1.0) *
                       std::min(1.0, depth / (kFullBoostDepth * step.slop));
  for (Contact& contact : contacts) contact.impulse *= 1 + boost;
}

void Creep::track(const Step& step, const std::vector<Contact>& contacts) {
  const Pose& now = step.ofA.place;
  const Pose before = std::exchange(last_, now);
  const Field earlier = std::exchange(sum_, {});
  const auto isLoaded = [](const Contact& contact) { return contact.impulse > 0; };
  if (std::none_of(contacts.begin(), contacts.end(), isLoaded)) return;

  // From the poses, since damping or a kinematic body may have changed the velocities since.
  const Mat3 turned = now.rotation * before.rotation.transpose();
  const Vec3 turn =
      Vec3(turned(2, 1) - turned(1, 2), turned(0, 2) - turned(2, 0), turned(1, 0) - turned(0, 1)) /
      2;
  const Vec3 own = now.rotation.transpose() * (step.middle - now.position);
  const Field moved{now * own - before * own - turn.cross(step.middle), turn};
  if (moved.mostWithin(step.middle, step.size) > kRestingTravel * step.slop) return;

  // No more than the slop is taken back, so that a part which has been pushed stays there.
  const Field sum{earlier.atOrigin + moved.atOrigin, earlier.turn + moved.turn};
  const double share = step.slop / std::max(step.slop, sum.mostWithin(step.middle, step.size));
  sum_ = {share * sum.atOrigin, share * sum.turn};
}

void allowForExcessSpin(const Step& step, std::vector<Contact>& contacts) {
  if (step.a.excessTurn.isZero(0) && step.b.excessTurn.isZero(0)) return;
  const Mat3 fromWorld = step.b.pose.rotation.transpose();
  const Vec3 ofA = fromWorld * step.a.excessTurn, ofB = fromWorld * step.b.excessTurn;
  for (Contact& contact : contacts) {
    const double excess = contact.normal.dot(ofB.cross(contact.onB - step.ofA.fixed.centre) -
                                             ofA.cross(contact.onA - step.ofA.mover.centre));
    if (excess < step.slop) continue;
    contact.distance += excess;
    contact.closing += excess;
  }
}

}  // namespace octobb::contact
