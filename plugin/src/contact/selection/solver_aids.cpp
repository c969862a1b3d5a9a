#include "contact/selection/solver_aids.h"

#include <tuple>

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

void trackCreep(const Step& step, const std::vector<Contact>& contacts, Field& creep) {
  const auto most = [&step](const Field& field) {
    return field.mostWithin(step.middle, step.size);
  };
  const auto isLoaded = [](const Contact& contact) { return contact.impulse > 0; };
  const Field& last = step.ofA.velocity;
  const bool rests = most(last) < kRestingTravel * step.slop &&
                     std::any_of(contacts.begin(), contacts.end(), isLoaded);
  const Field sum{creep.atOrigin + last.atOrigin, creep.turn + last.turn};
  // No more than the slop is taken back, so that a part which has been pushed stays there.
  const double share = rests ? step.slop / std::max(step.slop, most(sum)) : 0;
  creep = {share * sum.atOrigin, share * sum.turn};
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
