#include "contact/meshes/sheets.h"

namespace octobb::contact {

void keepSheetsApart(const Step& step, double spacing, std::vector<Contact>& candidates) {
  const Vec3 pressed =
      (step.ofA.velocity.at(step.middle) + step.ofA.push.at(step.middle)).normalized();
  Vec3 front = Vec3::Zero();
  double best = -spacing;
  for (const Contact& contact : candidates) {
    const double merit = contact.distance - step.rim * contact.normal.dot(pressed);
    if (contact.distance > spacing || merit <= best) continue;
    best = merit;
    front = contact.normal;
  }
  const auto isBehind = [&](const Contact& contact) {
    return contact.distance <= step.rim && contact.normal.dot(front) < -kSameFaceCosine;
  };
  candidates.erase(std::remove_if(candidates.begin(), candidates.end(), isBehind),
                   candidates.end());
  for (Contact& contact : candidates) {
    contact.distance -= spacing;
    contact.onB += spacing * contact.normal;
  }
}

}  // namespace octobb::contact
