#include <octobb/queries.h>
#include <octobb/sweep.h>

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "assembly/scene/neighbours.h"
#include "assembly/sweep/shrink.h"
#include "assembly/sweep/swept_pair.h"
#include "geometry/angles.h"
#include "query/checks.h"

namespace octobb {
namespace {

// Of the part's size: a hundred float roundings.
constexpr double kDefaultSweepTolerance = 1e-5;
// Of the part's size. Curved paths are followed by halving triangles, so finer costs too much.
constexpr double kLeastSweepTolerance = 1e-8;

double checkedSweepTolerance(const assembly::Body& body, const Screw& motion,
                             const SweepOptions& options) {
  query::checkPose(body.pose, "the moving part's pose");
  query::checkPoint(motion.linear, "the screw's linear part");
  query::checkPoint(motion.angular, "the screw's angular part");
  if (motion.angular.norm() > kWholeTurn * kMaxSweepTurns) {
    throw std::invalid_argument("the screw makes more than 10000 turns");
  }
  query::checkAmount(options.tolerance, "the sweep's tolerance");
  const double size = 2 * body.radius();
  return options.tolerance > 0 ? std::max(options.tolerance, kLeastSweepTolerance * size)
                               : kDefaultSweepTolerance * size;
}

std::optional<SweepHit> sweepBodies(assembly::Body a, const Screw& motion, assembly::Body b,
                                    double tolerance) {
  // Well inside the gap that either kind of start leaves.
  const double precision = tolerance / 16;
  if (closerThan(a.mesh, a.pose, b.mesh, b.pose, tolerance / 4)) {
    Mesh& mesh = assembly::shrinksFirst(a.mesh, b.mesh) ? a.mesh : b.mesh;
    mesh = assembly::shrunk(mesh, tolerance);
  }
  double fraction = 0;
  if (!collide(a.mesh, a.pose, b.mesh, b.pose)) {
    assembly::Blockage blockage(true);
    assembly::sweepSurfaces(a, motion, b, precision, blockage);
    fraction = blockage.first();
  }
  if (fraction > 1) return std::nullopt;
  const Distance gap = distance(a.mesh, motion.at(fraction) * a.pose, b.mesh, b.pose);
  return SweepHit{fraction, gap.pointB, (gap.pointA - gap.pointB).normalized(), 0};
}

}  // namespace

std::optional<SweepHit> sweep(const Mesh& a, const Pose& poseA, const Screw& motion, const Mesh& b,
                              const Pose& poseB, const SweepOptions& options) {
  const assembly::Body body{a, poseA};
  return sweepBodies(body, motion, {b, poseB}, checkedSweepTolerance(body, motion, options));
}

std::optional<SweepHit> sweep(const Scene& scene, PartId part, const Screw& motion,
                              const SweepOptions& options) {
  const assembly::Body body{scene.mesh(part), scene.pose(part)};
  const double tolerance = checkedSweepTolerance(body, motion, options);
  const Box swept = assembly::sweptBounds(body, motion);
  std::optional<SweepHit> first;
  for (const PartId other : assembly::neighboursIn(scene, part, swept, tolerance)) {
    const double limit = first ? first->fraction : 1;
    const std::optional<SweepHit> hit =
        sweepBodies(body, motion.scaled(limit), {scene.mesh(other), scene.pose(other)}, tolerance);
    if (hit) first = {hit->fraction * limit, hit->point, hit->normal, other};
    if (first && first->fraction == 0) break;
  }
  return first;
}

Travel freeTravel(const Scene& scene, PartId part, const Vec3& direction) {
  constexpr double kFar = std::numeric_limits<double>::infinity();
  const Vec3 unit = query::checkDirection(direction, "the direction");
  Box ahead = scene.bounds(part);
  for (int k = 0; k < 3; ++k) {
    if (unit[k] > 0) ahead.max()[k] = kFar;
    if (unit[k] < 0) ahead.min()[k] = -kFar;
  }
  Travel travel{kFar, std::nullopt};
  for (const PartId other : assembly::neighboursIn(scene, part, ahead, 0)) {
    const double distance = freeTravel(scene.mesh(part), scene.pose(part), unit, scene.mesh(other),
                                       scene.pose(other), travel.distance);
    if (distance < travel.distance) travel = {distance, other};
  }
  return travel;
}

}  // namespace octobb
