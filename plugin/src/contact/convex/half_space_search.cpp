#include "contact/convex/half_space_search.h"

#include "contact/motion/moment.h"
#include "contact/surface/near_leaves.h"

namespace octobb::contact {

Findings searchHalfSpace(const Step& step, const HalfSpace& ground, const MeshSurface& mesh,
                         std::vector<Contact>& candidates) {
  const Surface& surface = *mesh.surface;
  const Pose& place = step.ofA.place;
  const double reach = step.wantedReach();

  const Vec3 up = place.rotation * ground.normal;
  const View ofMesh(step.b, step.a);
  const Leeway leeway{std::min(1.0, step.mostSine(reach))};
  double overlap = 0;
  const auto stand = [&](std::uint32_t id, const Surface::Vertex& tip) {
    const Vec3 point = ofMesh.place * tip.position;
    const Vec3 velocity = ofMesh.velocity.at(point), curve = ofMesh.curveAt(point);
    const GapPath gap{ground.normal.dot(point) - ground.offset, ground.normal.dot(velocity),
                      ground.normal.dot(curve)};
    if (gap.now > reach || !surface.leads(tip, -up, leeway)) return false;
    const Moment moment = *findMoment<0>({gap, velocity + curve, Vec3::Zero(), 0}, {}, 0);
    const Vec3 landing =
        point + moment.time * (velocity + moment.time * curve) - moment.gap * ground.normal;
    Contact contact = linearise(ofMesh, {point, landing, ground.normal, gap.now}, moment);
    contact.id = contactId(ContactKind::kTipOfB, id, 0);
    contact.triangleA = surface.triangleOf(tip.face);
    contact.triangleB = kNone;
    candidates.push_back(reversed(contact, place));
    overlap = std::max(overlap, -gap.now);
    return false;
  };
  anyTipNearOrBelow(surface, up, up.dot(place.position) + ground.offset + reach, stand);
  return {reach, overlap, candidates.empty() ? 0 : step.ofA.velocity.turn.norm()};
}

}  // namespace octobb::contact
