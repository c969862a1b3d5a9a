#include "contact/meshes/far_side.h"

#include "contact/motion/moment.h"
#include "query/local.h"

namespace octobb::contact {

void feelFarSide(const MeshPair& pair, double length, std::vector<Contact>& contacts) {
  for (const bool ofA : {true, false}) {
    const View& view = ofA ? pair.step.ofA : pair.ofB;
    const Surface &own = ofA ? pair.a : pair.b, &other = ofA ? pair.b : pair.a;
    const MeshData& target = (ofA ? pair.meshOfB : pair.meshOfA).data();
    for (const std::uint32_t face : own.whiskerFaces) {
      const Corners corners = own.corners(face);
      const Vec3 root = view.place * ((corners[0] + corners[1] + corners[2]) / 3);
      const Vec3 direction = (view.place.rotation * own.faces[face].normal).normalized();
      const std::optional<RayHit> hit = query::nearestHit(target, {root, direction, length});
      if (!hit) continue;
      const bool onBack = !other.isSolid && hit->normal.dot(direction) > 0;
      const Vec3 normal = onBack ? Vec3(-hit->normal) : hit->normal;
      const double cosine = -normal.dot(direction);
      if (cosine < kSquareOnCosine) continue;

      Contact contact = planeContact(view, root, normal, cosine * hit->distance);
      // The faces may slide apart before they meet, so coasting is never held back.
      contact.distance += std::max(0.0, contact.closing);
      contact.id = contactId(ContactKind::kOther, ofA ? 0 : 1, face);
      contact.triangleA = own.triangleOf(face);
      contact.triangleB = hit->triangle;
      contacts.push_back(ofA ? contact : reversed(contact, pair.step.ofA.place));
    }
  }
}

}  // namespace octobb::contact
