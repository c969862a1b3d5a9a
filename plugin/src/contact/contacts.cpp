#include <octobb/contacts.h>

#include "contact/generator.h"
#include "query/checks.h"

namespace octobb {

std::vector<Contact> contacts(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB,
                              double reach) {
  const double skew = query::checkPose(poseA, "poseA") + query::checkPose(poseB, "poseB");
  query::checkLength(reach, "the reach");
  contact::Body bodyA, bodyB;
  bodyA.pose = poseA;
  bodyB.pose = poseB;
  contact::Settings settings;
  settings.lookAhead = false;
  settings.epsilon += skew;
  const double furthest = (poseA * a.bounds().center() - poseB * b.bounds().center()).norm() +
                          a.bounds().diagonal().norm() + b.bounds().diagonal().norm();
  settings.reach = std::min(reach, furthest);

  thread_local contact::Generator generator;
  generator.forget();
  generator.update(contact::MeshSurface(a), bodyA, contact::MeshSurface(b), bodyB, settings);
  std::vector<Contact> result;
  result.reserve(generator.contacts().size());
  for (const contact::Contact& found : generator.contacts()) {
    result.push_back({poseB * found.onA, poseB * found.onB, poseB.rotation * found.normal,
                      found.distance, found.triangleA, found.triangleB});
  }
  return result;
}

}  // namespace octobb
