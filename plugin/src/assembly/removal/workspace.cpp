#include "assembly/removal/workspace.h"

#include <octobb/mass.h>
#include <octobb/queries.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>

#include "assembly/scene/neighbours.h"
#include "assembly/sweep/shrink.h"

namespace octobb::assembly {
namespace {

// Of the part's radius: a gap this fine may be a touch that float coordinates have opened.
constexpr double kTouchGap = 2e-6;
// The default tolerance starts at 0.2% of the girth, which lets flat faces slide.
constexpr int kToleranceDoublings = 4;
// Of the part's radius: the bounds on the precision of a sweep. Only turns pay for a fine one.
constexpr double kCoarsestSlide = 2e-5;
constexpr double kCoarsestTurn = 1e-3;
constexpr double kFinestPrecision = 1e-8;
// A sweep that grazes all the way gives up after about a second.
constexpr std::size_t kMaxSweepTests = 20'000'000;
// What other work is worth, in a sweep's tests.
constexpr std::size_t kTestsAQuery = 200;
constexpr std::size_t kTestsAStation = 30'000;
constexpr std::size_t kStationTestsATriangle = 10;

Vec3 cornerOf(const Body& body, int corner) {
  return body.pose * body.mesh.bounds().corner(static_cast<Box::CornerType>(corner));
}

}  // namespace

const Whiskers& WhiskerStore::of(const Mesh& mesh) {
  return grown_.try_emplace(&mesh.data(), mesh).first->second;
}

double girthOf(const Mesh& mesh) {
  const MassProperties mass = massProperties(mesh);
  return mass.volume > 0 ? 6 * mass.volume / mass.area : mesh.bounds().sizes().norm() / 10;
}

Workspace::Workspace(const Scene& scene, PartId part, const Box& exit,
                     const RemovalOptions& options, WhiskerStore& whiskers)
    : scene_(scene),
      part_(part),
      exit_(exit),
      options_(options),
      whiskers_(whiskers),
      mover_{scene.mesh(part), scene.pose(part)},
      girth_(girthOf(mover_.mesh)) {
  if (girth_ == 0) {
    throw std::invalid_argument("part " + std::to_string(part) + " is a single point");
  }
  relieveTouches();
}

void Workspace::relieveTouches() {
  const double gap = kTouchGap * radius();
  std::vector<Obstacle> touched;
  for (const Obstacle& other : obstaclesIn(scene_.bounds(part_), gap)) {
    if (closerThan(mover_.mesh, mover_.pose, other.body.mesh, other.body.pose, gap)) {
      touched.push_back(other);
    }
  }
  if (touched.empty()) return;
  if (options_.tolerance > 0) {
    shrinkBy(options_.tolerance, touched);
    return;
  }
  const double least = std::ldexp(kMostDefaultTolerance * girth_, -kToleranceDoublings);
  int doublings = 0;
  while (!shrinkBy(std::ldexp(least, doublings), touched) && doublings < kToleranceDoublings) {
    ++doublings;
  }
  // A start that is barely freed leaves no play to steer by.
  if (overlapped_.empty() && doublings < kToleranceDoublings && clearance({}) < tolerance_ / 4) {
    const double enough = tolerance_;
    if (!shrinkBy(2 * enough, touched)) shrinkBy(enough, touched);
  }
}

// Returns whether that frees the start.
bool Workspace::shrinkBy(double tolerance, const std::vector<Obstacle>& touched) {
  tolerance_ = tolerance;
  const Mesh& whole = scene_.mesh(part_);
  const auto shrinksPart = [&](const Obstacle& other) {
    return shrinksFirst(whole, other.body.mesh);
  };
  const bool partShrinks = std::any_of(touched.begin(), touched.end(), shrinksPart);
  if (partShrinks) mover_.mesh = shrunk(whole, tolerance);
  overlapped_.clear();
  for (const Obstacle& other : touched) {
    const Mesh mesh = partShrinks ? other.body.mesh : shrunk(other.body.mesh, tolerance);
    shrunkObstacles_.insert_or_assign(other.part, mesh);
    if (collide(mover_.mesh, mover_.pose, mesh, other.body.pose)) overlapped_.push_back(other.part);
  }
  return overlapped_.empty();
}

int Workspace::stationsSpent() const {
  const std::size_t triangles = mover_.mesh.triangles().size();
  return static_cast<int>(spent_ / (kTestsAStation + kStationTestsATriangle * triangles));
}

double Workspace::leastProgress() const { return girth_ / 32; }

std::vector<Obstacle> Workspace::obstaclesIn(const Box& box, double reach) const {
  if (options_.cancelled && options_.cancelled()) throw Cancelled();
  std::vector<Obstacle> obstacles;
  for (const PartId other : neighboursIn(scene_, part_, box, reach)) {
    const auto shrunkOne = shrunkObstacles_.find(other);
    const Mesh& mesh = shrunkOne == shrunkObstacles_.end() ? scene_.mesh(other) : shrunkOne->second;
    obstacles.push_back({other, {mesh, scene_.pose(other)}});
  }
  return obstacles;
}

double Workspace::speed(const Pose& motion, const Screw& screw) const {
  const Body body = at(motion);
  double most = 0;
  for (int i = 0; i < 8; ++i) most = std::max(most, screw.velocity(cornerOf(body, i)).norm());
  return most;
}

double Workspace::separation(const Pose& a, const Pose& b) const {
  double most = 0;
  for (int i = 0; i < 8; ++i) {
    const Vec3 corner = cornerOf(mover_, i);
    most = std::max(most, (a * corner - b * corner).norm());
  }
  return most;
}

double Workspace::exitLength(const Pose& motion, const Vec3& direction) const {
  const double room = girth_ / 4 + tolerance_;
  if (exit_.isEmpty()) return room;
  const Body body = at(motion);
  const Box box = sweptBounds(body, {});
  double least = std::numeric_limits<double>::infinity();
  for (int k = 0; k < 3; ++k) {
    if (direction[k] == 0) continue;
    const double behind =
        direction[k] > 0 ? exit_.max()[k] - box.min()[k] : box.max()[k] - exit_.min()[k];
    least = std::min(least, (behind + room) / std::abs(direction[k]));
  }
  return std::max(least, room);
}

std::optional<PartId> Workspace::collider(const Pose& motion) const {
  const Body body = at(motion);
  for (const Obstacle& other : obstaclesIn(sweptBounds(body, {}))) {
    spend(kTestsAQuery);
    if (collide(body.mesh, body.pose, other.body.mesh, other.body.pose)) return other.part;
  }
  return std::nullopt;
}

double Workspace::clearance(const Pose& motion) const {
  const Body body = at(motion);
  double least = leastProgress();
  for (const Obstacle& other : obstaclesIn(sweptBounds(body, {}), least)) {
    const std::optional<Distance> gap =
        distanceWithin(body.mesh, body.pose, other.body.mesh, other.body.pose, least);
    spend(kTestsAQuery + kStationTestsATriangle * body.mesh.triangles().size());
    if (gap) least = gap->value;
  }
  return least;
}

Stop Workspace::sweepAll(const Pose& motion, const Screw& screw, double clearance,
                         Blockage& blockage) const {
  const double coarsest = screw.angular.isZero(0) ? kCoarsestSlide : kCoarsestTurn;
  const double precision =
      std::clamp(clearance / 8, kFinestPrecision * radius(), coarsest * radius());
  const Body body = at(motion);
  Stop stop{blockage.first(), part_};
  for (const Obstacle& other : obstaclesIn(sweptBounds(body, screw), precision)) {
    spend(kTestsAQuery +
          sweepSurfaces(body, screw, other.body, precision, blockage, kMaxSweepTests));
    if (blockage.first() < stop.fraction) stop = {blockage.first(), other.part};
    if (blockage.covers({0, 1})) break;
  }
  return stop;
}

Stop Workspace::firstStop(const Pose& motion, const Screw& screw, double clearance) const {
  Blockage blockage(true);
  return sweepAll(motion, screw, clearance, blockage);
}

Blockage Workspace::blockage(const Pose& motion, const Screw& screw, double clearance) const {
  Blockage blockage(false);
  sweepAll(motion, screw, clearance, blockage);
  return blockage;
}

}  // namespace octobb::assembly
