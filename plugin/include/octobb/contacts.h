// Where placed meshes touch, and how deep they are in each other. As in queries.h, all is in the
// world and thread-safe, and bad arguments throw std::invalid_argument.
#pragma once

#include <octobb/mesh.h>

#include <cstdint>
#include <vector>

namespace octobb {

struct Contact {
  Vec3 pointA, pointB;
  Vec3 normal;      ///< From b to a.
  double distance;  ///< Along the normal; negative in overlap.
  std::uint32_t triangleA, triangleB;
};

/// Up to 32 points that stand for all the places where the meshes overlap, touch or are at most
/// `reach` apart, with the deepest or nearest first. They are enough to hold one part on the other.
std::vector<Contact> contacts(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB,
                              double reach = 0);

struct Interference {
  double depth = 0;
  Vec3 point = Vec3::Zero();  ///< Where it is that deep, if it is at all.
};

/// How far one part stands into the other at the worst place found: 0.05 for a peg that is 0.1 too
/// thick for its hole. Parts that are clear have none, and parts that only touch none beyond
/// rounding. It is never more than the penetration depth, and is much quicker to find.
Interference interference(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB);

struct Penetration {
  double depth = 0;
  Vec3 direction = Vec3::Zero();  ///< A unit vector, if there is any depth.
};

/// A straight move of `a` after which the parts at most touch. It always parts them, and is the
/// shortest of its neighbourhood among the directions that the overlap suggests; with concave parts
/// a shorter one may lie elsewhere.
Penetration penetration(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB);

}  // namespace octobb
