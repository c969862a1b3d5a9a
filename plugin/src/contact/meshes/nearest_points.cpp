#include "contact/meshes/nearest_points.h"

#include <octobb/queries.h>

#include "contact/motion/moment.h"

namespace octobb::contact {

void addNearestPoints(const MeshPair& pair, double reach, std::vector<Contact>& candidates) {
  if (pair.step.settings.reach == 0 && !candidates.empty()) return;
  const Pose place = pair.rigidPlace();
  const std::optional<Distance> gap = distanceWithin(pair.meshOfA, place, pair.meshOfB, {}, reach);
  const auto asNear = [&](const Contact& c) { return c.distance <= gap->value + pair.step.rim; };
  if (!gap || (gap->value == 0 && pair.hasRoom()) ||
      std::any_of(candidates.begin(), candidates.end(), asNear)) {
    return;
  }
  const SurfacePoint onA = closestPoint(pair.meshOfA, place, gap->pointA);
  const SurfacePoint onB = closestPoint(pair.meshOfB, {}, gap->pointB);
  Vec3 normal = gap->value > 0 ? gap->pointA - gap->pointB : onB.normal - onA.normal;
  if (normal.isZero(0)) normal = onB.normal.isZero(0) ? Vec3::UnitZ() : onB.normal;
  Contact& contact = candidates.emplace_back(
      planeContact(pair.step.ofA, gap->pointA, normal.normalized(), gap->value));
  contact.triangleA = onA.triangle;
  contact.triangleB = onB.triangle;
}

}  // namespace octobb::contact
