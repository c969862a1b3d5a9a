#include <octobb/contacts.h>
#include <octobb/queries.h>

#include <algorithm>

#include "contact/depth/escape.h"
#include "contact/depth/intrusion.h"

namespace octobb {
namespace {

using contact::Escape;

// Share of the meshes' reach from the origin. A shallower overlap is rounding.
constexpr double kTouchingShare = 1e-12;
// Count. Normals of crossing faces that are tried, beside the axes of the meshes' boxes.
constexpr std::size_t kMostNormals = 24;
// Count of turns towards the normal at which the parts let go. Flat faces need one or two.
constexpr int kMostRefinements = 12;
// Cosine. Directions this near to each other are one.
constexpr double kSameDirection = 1 - 1e-9;
// Share of a way out by which it is overshot, to open a gap whose direction can be measured.
constexpr double kOvershoot = 1e-4;

void addDirection(const Vec3& way, std::vector<Vec3>& directions) {
  const Vec3 direction = way.normalized();
  const auto same = [&direction](const Vec3& d) { return d.dot(direction) > kSameDirection; };
  if (!way.isZero(0) && std::none_of(directions.begin(), directions.end(), same)) {
    directions.push_back(direction);
  }
}

std::vector<Vec3> directionsToTry(const Mesh& a, const Pose& poseA, const Mesh& b,
                                  const Pose& poseB) {
  std::vector<Vec3> directions;
  const std::vector<TrianglePair> pairs = intersectingTriangles(a, poseA, b, poseB);
  for (std::size_t i = 0; i < pairs.size(); i += 1 + 2 * pairs.size() / kMostNormals) {
    addDirection(poseB.rotation * b.data().outwardNormal(pairs[i].b), directions);
    addDirection(-poseA.rotation * a.data().outwardNormal(pairs[i].a), directions);
  }
  addDirection(poseA * a.bounds().center() - poseB * b.bounds().center(), directions);
  for (const auto& [mesh, pose] : {std::pair(&a, &poseA), std::pair(&b, &poseB)}) {
    for (int k = 0; k < 3; ++k) {
      const Vec3 axis = Eigen::Vector3f(mesh->data().tree.rootBox.axis[k]).cast<double>();
      for (const double sign : {1.0, -1.0}) {
        addDirection(sign * pose->rotation * axis, directions);
        addDirection(sign * pose->rotation.col(k), directions);
      }
    }
  }
  return directions;
}

}  // namespace

Penetration penetration(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB) {
  const double span = a.bounds().diagonal().norm() + b.bounds().diagonal().norm();
  const double touching = kTouchingShare * (span + a.bounds().center().norm() +
                                            b.bounds().center().norm() + poseA.position.norm());
  const double least = interference(a, poseA, b, poseB).depth;
  if (least <= touching) return {};

  const auto moved = [&poseA](const Vec3& shift) {
    return Pose{poseA.rotation, poseA.position + shift};
  };
  // A part may slide out along walls that it touches all the way.
  const auto parts = [&](const Vec3& shift) {
    return contact::interferenceUpTo(a, moved(shift), b, poseB, touching).depth <= touching;
  };
  const std::vector<Vec3> directions = directionsToTry(a, poseA, b, poseB);
  Escape best = *contact::findEscape(parts, directions, least, 4 * span);
  best = contact::tightened(parts, best, touching);
  const auto improve = [&](const Vec3& direction) {
    const Escape shorter{direction, best.distance - 4 * touching};
    if (!parts(shorter.distance * direction)) return false;
    best = contact::tightened(parts, shorter, touching);
    return true;
  };
  for (const Vec3& direction : directions) improve(direction);
  for (int i = 0; i < kMostRefinements; ++i) {
    const Distance gap =
        distance(a, moved((1 + kOvershoot) * best.distance * best.direction), b, poseB);
    if (gap.value == 0 || !improve((gap.pointA - gap.pointB).normalized())) break;
  }
  return {best.distance, best.direction};
}

}  // namespace octobb
