#include "contact/convex/half_space_search.h"

#include "contact/motion/moment.h"
#include "contact/surface/near_leaves.h"

namespace octobb::contact {

Findings searchHalfSpace(const Step& step, const HalfSpace& ground, const MeshSurface& mesh,
                         std::vector<Contact>& candidates) {
  const Surface& surface = *mesh.surface;
  const Pose& place = step.ofA.place;
  const double reach = step.wantedReach();

  // A box as large as the mesh stands for the part of the ground that it can touch.
  const Vec3 up = place.rotation * ground.normal;
  const double height = up.dot(surface.centre - place.position) - ground.offset;
  Pose box;
  box.rotation << up.unitOrthogonal(), up.cross(up.unitOrthogonal()), up;
  box.position = surface.centre - up * std::max(0.0, height + surface.size);
  thread_local std::vector<std::uint32_t> leaves;
  findLeavesNear(surface, box, Vec3::Constant(surface.size), Vec3::Zero(), reach, leaves);

  const View ofMesh(step.b, step.a);
  const Leeway leeway{std::min(1.0, step.mostSine(reach))};
  double overlap = 0;
  for (const std::uint32_t leaf : leaves) {
    const simd::Range tips = surface.tree.leaves[leaf].tips;
    for (std::uint32_t t = tips.begin; t < tips.end; ++t) {
      const std::uint32_t id = surface.tree.tips[t].id;
      const Surface::Vertex& tip = surface.vertices[id];
      const Vec3 point = ofMesh.place * tip.position;
      const Vec3 velocity = ofMesh.velocity.at(point), curve = ofMesh.curveAt(point);
      const GapPath gap{ground.normal.dot(point) - ground.offset, ground.normal.dot(velocity),
                        ground.normal.dot(curve)};
      if (gap.now > reach || !surface.leads(tip, -up, leeway)) continue;
      const Moment moment = *findMoment<0>({gap, velocity + curve, Vec3::Zero(), 0}, {}, 0);
      const Vec3 landing =
          point + moment.time * (velocity + moment.time * curve) - moment.gap * ground.normal;
      Contact contact = linearise(ofMesh, {point, landing, ground.normal, gap.now}, moment);
      contact.id = contactId(ContactKind::kTipOfB, id, 0);
      contact.triangleA = surface.triangleOf(tip.face);
      contact.triangleB = kNone;
      candidates.push_back(reversed(contact, place));
      overlap = std::max(overlap, -gap.now);
    }
  }
  return {reach, overlap};
}

}  // namespace octobb::contact
