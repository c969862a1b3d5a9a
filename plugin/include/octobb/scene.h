#pragma once

#include <octobb/mesh.h>
#include <octobb/octree_options.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace octobb {

/// Names a part of a scene. Parts are numbered 0, 1, 2... as they are added, and a number is never
/// given out twice.
using PartId = std::uint32_t;

struct PartPair {
  PartId a, b;

  bool operator==(const PartPair& other) const { return a == other.a && b == other.b; }
  bool operator!=(const PartPair& other) const { return !(*this == other); }
};

/// Two parts with their least distance, and a world point on each that far apart. The distance is
/// zero exactly where they collide, and both points are then one that the parts share.
struct PartDistance {
  PartId a, b;
  double distance;
  Vec3 pointA, pointB;
};

/// Many placed meshes, checked against each other in two stages: the octree finds the parts that
/// are near, and their OBB trees decide, on all cores. Results are sorted by part number.
///
/// Const calls are thread-safe. A number that names no part, a pose that is not finite or not
/// rigid, and a clearance that is negative or NaN throw std::invalid_argument, and leave the scene
/// as it was. A scene that has been moved from may only be assigned to or destroyed.
class Scene {
 public:
  /// Adding more parts than this throws std::length_error.
  static constexpr std::size_t kMaxParts = 1'000'000;
  /// A query for all pairs throws std::length_error if the boxes of more pairs than this are near.
  static constexpr std::size_t kMaxNearPairs = 20'000'000;

  explicit Scene(const OctreeOptions& options = {});
  Scene(const Scene& other);
  Scene(Scene&& other) noexcept;
  Scene& operator=(Scene other) noexcept;
  ~Scene();

  /// Parts may share a mesh, at no further cost.
  PartId add(Mesh mesh, const Pose& pose = {});
  void move(PartId part, const Pose& pose);
  void remove(PartId part);

  /// Leaves a pair out of every query for collisions or distances, or brings it back.
  void exclude(PartId a, PartId b);
  void include(PartId a, PartId b);
  bool isExcluded(PartId a, PartId b) const;

  std::size_t size() const;
  bool contains(PartId part) const;
  std::vector<PartId> parts() const;
  /// These references last until a part is added or removed.
  const Mesh& mesh(PartId part) const;
  const Pose& pose(PartId part) const;
  /// A world box that holds the part: the box around its mesh's own turned box.
  const Box& bounds(PartId part) const;

  /// Every pair that collide() is true of, with a < b.
  std::vector<PartPair> collidingPairs() const;
  /// Every pair whose distance is at most `clearance`, with a < b. Colliding pairs are among them.
  std::vector<PartDistance> pairsWithin(double clearance) const;

  /// One part against the rest, where it is or as if it were at `pose`.
  bool collides(PartId part) const;
  bool collides(PartId part, const Pose& pose) const;
  std::vector<PartId> collidingWith(PartId part) const;
  std::vector<PartId> collidingWith(PartId part, const Pose& pose) const;
  /// In each result, `a` is `part`.
  std::vector<PartDistance> partsWithin(PartId part, double clearance) const;
  std::vector<PartDistance> partsWithin(PartId part, const Pose& pose, double clearance) const;

  /// The parts whose bounds() meet the box, which may be infinite. An empty box meets none.
  std::vector<PartId> partsInBox(const Box& box) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace octobb
