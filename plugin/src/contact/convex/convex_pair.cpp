#include "contact/convex/convex_pair.h"

namespace octobb::contact {
namespace {

// A blow may turn spin into travel, but the swing is counted on its own.
double convexReach(const Step& step) {
  const View& view = step.ofA;
  const bool meshIsStill = view.fixed.coasting.mostWithin(step.middle, step.size) == 0;
  const double twice =
      std::min(view.velocity.at(step.middle).norm(), view.velocity.turn.norm() * step.size);
  return step.wantedReach() - (meshIsStill && step.settings.lookAhead ? twice : 0);
}

}  // namespace

ConvexPair::ConvexPair(const Step& pairStep, const Convex& shape, const Surface& mesh,
                       std::vector<Contact>& found)
    : step(pairStep),
      convex(shape, step.ofA.place),
      surface(mesh),
      travel(step.ofA.chordAt(convex.centre)),
      coreSize(shape.radius),
      swing(step.ofA.velocity.turn.norm() * coreSize),
      window{convexReach(step), step.slop, 0},
      candidates(found) {
  window.mostSine = step.mostSine(window.reach);
}

const Feet& ConvexPair::feetOn(const Vec3& normal) {
  thread_local Feet feet;
  if (normal == footing_) return feet;
  footing_ = normal;
  feet.points.clear();
  feet.names.clear();
  convex.shape.feet(-(convex.place.rotation.transpose() * normal),
                    window.reach + swing + window.bound, feet.points, feet.names);
  for (Probe& foot : feet.points) {
    foot = {convex.place * foot.point - convex.shape.rounding * normal,
            convex.place * foot.carrier};
  }
  return feet;
}

double ConvexPair::heightOver(const Vec3& normal, const Vec3& origin) {
  if (normal != measured_) {
    measured_ = normal;
    lowest_ = convex.lowest(normal);
  }
  return normal.dot(lowest_ - origin) - convex.shape.rounding;
}

double ConvexPair::tumble() const {
  if (coreSize == 0) return 0;
  const Vec3 &turn = step.ofA.velocity.turn, axis = convex.place.rotation * convex.shape.spinAxis;
  return (turn - axis * axis.dot(turn)).norm();
}

void ConvexPair::add(Contact contact, std::uint64_t id, std::uint32_t face) {
  contact.id = id;
  contact.triangleA = kNone;
  contact.triangleB = surface.triangleOf(face);
  candidates.push_back(contact);
}

}  // namespace octobb::contact
