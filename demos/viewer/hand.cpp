#include "viewer/hand.h"

#include <octobb/contacts.h>
#include <octobb/queries.h>

#include <algorithm>
#include <cmath>

#include "support/stopwatch.h"

namespace octobb::viewer {
namespace {

// Lengths here are shares of the part's radius.
// A turn is steered round other parts, and a move out of an overlap checked, at steps this long.
constexpr double kCheckedStep = 4e-3;
// The gap that is left where the part stops, so that it can slide on over facets and rounding.
constexpr double kStandOff = 2e-5;

// The measured depth of a press fit varies with where its facets happen to cross.
constexpr double kDepthWobble = 1.02;
constexpr int kMostSlides = 12;
constexpr int kMostHalvings = 5;
// A sweep costs much the same however long it is, so one serves for this many steps of a turn.
constexpr double kMostRepeats = 32;
// A turn goes this share of the way to a hit, since no sweep can start from the hit itself.
constexpr double kShareToHit = 0.75;
constexpr int kProjectionSweeps = 200;
// How much more readily a turning part shifts than it stops turning.
constexpr double kShiftEase = 30;

}  // namespace

Hand::Hand(Scene& scene, PartId part, const ClashOptions& options, double patience)
    : scene_(scene),
      part_(part),
      options_(options),
      patience_(patience),
      middle_(scene.mesh(part).bounds().center()),
      radius_(scene.mesh(part).bounds().diagonal().norm() / 2) {
  for (const PartId other : scene.collidingWith(part))
    startingDepths_[other] = depthIn(other, pose());
}

double Hand::toleranceWith(PartId other) const {
  const auto start = startingDepths_.find(other);
  const double tolerance = options_.toleranceFor(scene_, part_, other);
  return start != startingDepths_.end() && start->second > tolerance ? kDepthWobble * start->second
                                                                     : tolerance;
}

std::vector<PartId> Hand::neighbours(const Vec3& shift, double reach) const {
  const Box box = scene_.bounds(part_).merged(scene_.bounds(part_).translated(shift));
  std::vector<PartId> parts =
      scene_.partsInBox({box.min().array() - reach, box.max().array() + reach});
  parts.erase(std::remove(parts.begin(), parts.end(), part_), parts.end());
  return parts;
}

std::vector<Hand::Limit> Hand::limits(double reach, bool mayTurn) const {
  std::vector<Limit> result;
  for (const PartId other : neighbours(Vec3::Zero(), reach)) {
    const double tolerance = options_.toleranceFor(scene_, part_, other);
    for (const Contact& contact :
         contacts(scene_.mesh(part_), pose(), scene_.mesh(other), scene_.pose(other), reach)) {
      const Vec3 arm = mayTurn ? Vec3((contact.pointA - pose() * middle_) / radius_) : Vec3::Zero();
      Twist away;
      away << kShiftEase * contact.normal, arm.cross(contact.normal);
      double room = std::max(0.0, contact.distance - kStandOff * radius_);
      // A sweep lets a part sink in a little. Unless it comes back out, it soon has no way on.
      if (mayTurn && contact.distance < 0 && -contact.distance <= tolerance)
        room = contact.distance;
      result.push_back({away.normalized(), room / away.norm()});
    }
  }
  return result;
}

// Projected Gauss-Seidel, as a rigid body solver would.
Hand::Twist Hand::nearestAllowed(const Twist& wanted, const std::vector<Limit>& limits) {
  Twist twist = wanted;
  twist.head<3>() /= kShiftEase;
  std::vector<double> pushes(limits.size(), 0);
  for (int sweep = 0; sweep < kProjectionSweeps; ++sweep) {
    for (std::size_t i = 0; i < limits.size(); ++i) {
      const double push = std::max(-pushes[i], -limits[i].room - limits[i].away.dot(twist));
      pushes[i] += push;
      twist += push * limits[i].away;
    }
  }
  twist.head<3>() *= kShiftEase;
  return twist;
}

double Hand::depthIn(PartId other, const Pose& pose) const {
  return interference(scene_.mesh(part_), pose, scene_.mesh(other), scene_.pose(other)).depth;
}

// A sweep is exact, but has no answer while the parts overlap. Until they no longer do, it steps.
double Hand::travelPast(PartId other, const Vec3& direction, double most) const {
  const support::Stopwatch watch;
  const auto after = [&](double length) {
    return Pose{pose().rotation, pose().position + length * direction};
  };
  double done = 0;
  double depth = depthIn(other, pose());
  while (depth > 0) {
    const double next = std::min(most, done + kCheckedStep * radius_);
    depth = depthIn(other, after(next));
    if (depth > toleranceWith(other)) return done;
    done = next;
    if (done == most || watch.seconds() > patience_) return done;
  }
  const double standOff = kStandOff * radius_;
  const double free = freeTravel(scene_.mesh(part_), after(done), direction, scene_.mesh(other),
                                 scene_.pose(other), most - done + standOff);
  return std::min(most, done + std::max(0.0, free - standOff));
}

double Hand::travel(const Vec3& shift) const {
  double least = shift.norm();
  for (const PartId other : neighbours(shift, kStandOff * radius_))
    least = travelPast(other, shift.normalized(), least);
  return least;
}

void Hand::pull(const Vec3& goal) {
  const support::Stopwatch watch;
  for (int slide = 0; slide < kMostSlides && watch.seconds() < patience_; ++slide) {
    Twist wanted = Twist::Zero();
    wanted.head<3>() = goal - pose().position;
    // First straight on, and then along whatever stops that.
    if (slide > 0) wanted = nearestAllowed(wanted, limits(kCheckedStep * radius_, false));
    const Vec3 shift = wanted.head<3>();
    if (shift.norm() < kStandOff * radius_) return;
    const double length = travel(shift);
    if (length == 0 && slide > 0) return;
    scene_.move(part_, {pose().rotation, pose().position + length * shift.normalized()});
  }
}

Pose Hand::twisted(const Twist& twist) const {
  const Vec3 rotation = twist.tail<3>() / radius_;
  const Eigen::AngleAxisd turn(rotation.norm(), rotation.normalized());
  Pose next;
  next.rotation = (turn * Eigen::Quaterniond(pose().rotation)).normalized().toRotationMatrix();
  next.position = pose() * middle_ + twist.head<3>() - next.rotation * middle_;
  return next;
}

// How many times over, up to `most`, the part can make a small screw motion. As in travelPast(),
// only a part that it already overlaps is not swept.
double Hand::stepsPast(PartId other, const Screw& step, double most) const {
  const double tolerance = options_.toleranceFor(scene_, part_, other);
  if (depthIn(other, pose()) <= tolerance) {
    // A sweep of parts in touch rebuilds the moving mesh, so the smaller one is taken to move.
    const bool reversed =
        scene_.mesh(other).triangles().size() < scene_.mesh(part_).triangles().size();
    const PartId a = reversed ? other : part_;
    const PartId b = reversed ? part_ : other;
    const std::optional<SweepHit> hit =
        sweep(scene_.mesh(a), scene_.pose(a), step.scaled(reversed ? -most : most), scene_.mesh(b),
              scene_.pose(b), {tolerance});
    if (!hit) return most;
    if (!hit->normal.isZero(0)) return kShareToHit * hit->fraction * most;
  }
  double steps = std::min(most, 1.0);
  for (int halvings = 0; halvings <= kMostHalvings; ++halvings, steps /= 2) {
    if (depthIn(other, step.at(steps) * pose()) <= toleranceWith(other)) return steps;
  }
  return 0;
}

// Finds a step that slides along what is near, and repeats it as far as it stays free. Returns how
// much of the turn that used up.
double Hand::slideRound(const Twist& wanted, double most) {
  const double reach = 2 * kCheckedStep * radius_;
  Twist twist = nearestAllowed(wanted, limits(reach, true));
  const double length = twist.head<3>().norm() + twist.tail<3>().norm();
  if (length < kStandOff * radius_) return INFINITY;
  if (length > reach) twist *= reach / length;
  const Screw step = Screw::between(pose(), twisted(twist));
  double steps = std::min(most, kMostRepeats);
  for (const PartId other : neighbours(Vec3::Zero(), steps * reach)) {
    if (steps > 0) steps = stepsPast(other, step, steps);
  }
  if (steps < std::ldexp(1, -kMostHalvings)) return INFINITY;
  Pose next = step.at(steps) * pose();
  next.rotation = Eigen::Quaterniond(next.rotation).normalized().toRotationMatrix();
  scene_.move(part_, next);
  return std::max(steps, 1.0) * wanted.norm();
}

void Hand::turn(const Vec3& rotation) {
  const support::Stopwatch watch;
  const double step = kCheckedStep * radius_;
  double left = rotation.norm() * radius_;
  while (left > kStandOff * radius_ && watch.seconds() < patience_) {
    double gap = left;
    for (const PartDistance& near : scene_.partsWithin(part_, gap))
      gap = std::min(gap, near.distance);
    const double length = std::min(left, std::max(gap, step));
    Twist twist;
    twist << Vec3::Zero(), length * rotation.normalized();
    if (gap < length) {
      left -= slideRound(twist, left / length);
    } else {
      scene_.move(part_, twisted(twist));  // no point moves as far as the gap
      left -= length;
    }
  }
}

}  // namespace octobb::viewer
