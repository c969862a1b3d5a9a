// First contact along a screw motion. For a straight line, freeTravel() in queries.h is exact.
#pragma once

#include <octobb/mesh.h>
#include <octobb/scene.h>

#include <optional>

namespace octobb {

/// A turn about an axis with a slide along it, both at a steady rate, in the world. The point p
/// moves with velocity `angular x p + linear`, and the motion lasts one unit of time.
struct Screw {
  Vec3 angular = Vec3::Zero();  ///< Along the axis, and as long as the angle in radians.
  Vec3 linear = Vec3::Zero();

  static Screw slide(const Vec3& offset) { return {Vec3::Zero(), offset}; }
  /// Turns by `angle`, anticlockwise seen from the tip of `axis`, while it advances by `advance`.
  /// Throws std::invalid_argument if the axis is zero or not finite.
  static Screw about(const Vec3& point, const Vec3& axis, double angle, double advance = 0);
  /// The one of at most half a turn that takes `from` to `to`.
  static Screw between(const Pose& from, const Pose& to);

  /// The motion so far: a part that starts at `pose` is then at `at(fraction) * pose`.
  Pose at(double fraction) const;
  Vec3 velocity(const Vec3& point) const { return angular.cross(point) + linear; }
  Screw scaled(double factor) const { return {factor * angular, factor * linear}; }
};

/// A sweep of more turns than this throws std::invalid_argument.
constexpr double kMaxSweepTurns = 10'000;

struct SweepOptions {
  /// The sweep stops no more than about this far short of the contact. Parts that start within
  /// a quarter of it, apart or overlapping, are in touch: they may slide and leave,
  /// and stop before they are this deep in each other. Zero means 1e-5 of the moving part's size.
  double tolerance = 0;
};

struct SweepHit {
  double fraction;  ///< The motion is proved free up to here. Zero for parts that start overlapped.
  Vec3 point;       ///< On the obstacle, where it is nearest to the part when that stops.
  Vec3 normal;      ///< From there to the part. Zero for parts that start overlapped.
  PartId part;      ///< In a scene, the obstacle.
};

/// Where `a` first meets `b` on its way from `poseA` to `motion.at(1) * poseA`, if it does. Nothing
/// is sampled, so nothing thin is missed. Bad input throws std::invalid_argument, as in queries.h.
std::optional<SweepHit> sweep(const Mesh& a, const Pose& poseA, const Screw& motion, const Mesh& b,
                              const Pose& poseB, const SweepOptions& options = {});

/// One part against the rest of the scene.
std::optional<SweepHit> sweep(const Scene& scene, PartId part, const Screw& motion,
                              const SweepOptions& options = {});

struct Travel {
  double distance;
  std::optional<PartId> part;  ///< The first in the way, unless the distance is infinite.
};

/// freeTravel() of one part against the rest of the scene.
Travel freeTravel(const Scene& scene, PartId part, const Vec3& direction);

}  // namespace octobb
