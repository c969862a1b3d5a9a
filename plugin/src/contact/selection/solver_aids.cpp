#include "contact/selection/solver_aids.h"

#include <tuple>

namespace octobb::contact {
namespace {

// Share of an impulse that is added at most. With Bullet's 0.85 it comes to just under the whole,
// so that nothing gains energy.
constexpr double kMostBoost = 0.16;
// Multiple of the slop: the depth at which the boost is whole.
constexpr double kFullBoostDepth = 3;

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

}  // namespace octobb::contact
