#include "assembly/removal/unscrewing.h"

#include <algorithm>
#include <cmath>

#include "geometry/angles.h"

namespace octobb::assembly {
namespace {

constexpr double kMostThreadTurns = 2000;
// Each course is this much longer than the last, whose errors it must still be able to feel.
constexpr double kCourseGrowth = 3;

Course turnedTo(const Course& course, double angle) {
  return {course.start, course.screw.scaled(angle / course.screw.angular.norm())};
}

// The first half turn, beyond the angle `from`, after which a pull of one lead is free.
std::optional<double> releaseAngle(const Workspace& space, const Course& course, double from) {
  const double angle = course.screw.angular.norm();
  const double lead =
      std::clamp(advanceOf(course.screw) * kWholeTurn / angle, -space.radius(), space.radius());
  const Screw pull = Screw::slide(lead / angle * course.screw.angular);
  for (int half = 1 + static_cast<int>(from / kHalfTurn); half * kHalfTurn <= angle; ++half) {
    const Pose motion = course.screw.at(half * kHalfTurn / angle) * course.start;
    // A share of the lead that is no whole pitch, however many starts the thread has.
    if (space.collider(pull.at(0.38) * motion) || space.collider(motion)) continue;
    if (space.firstStop(motion, pull, 0).isFree()) return half * kHalfTurn;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Course> followTurn(const Workspace& space, const Pose& start, const Screw& guess) {
  constexpr int kGrowingSamples = 4;
  constexpr int kFinalSamples = 9;
  const double leastLead = space.girth() / 200;
  double angle = 4 * space.leastProgress() / space.speed(start, guess);
  std::optional<Course> course =
      centredInPlay(space, turnedTo({start, guess}, std::min(angle, 0.5)), kGrowingSamples);
  while (course && course->screw.angular.norm() < kMostThreadTurns * kWholeTurn) {
    angle = course->screw.angular.norm();
    const Course longer = turnedTo(*course, kCourseGrowth * angle);
    // Whiskers that have gone right through a wall no longer feel it.
    const bool isFlat = std::abs(advanceOf(course->screw)) * kWholeTurn / angle < leastLead;
    if (isFlat && space.collider(longer.screw.at(1) * longer.start)) return longer;
    // A course that is a little off may have missed the release when it was last looked for.
    if (const std::optional<double> release = releaseAngle(space, longer, angle / kCourseGrowth)) {
      const Course whole = turnedTo(*course, *release);
      return centredInPlay(space, whole, kFinalSamples).value_or(whole);
    }
    course = centredInPlay(space, longer, kGrowingSamples);
    if (!course) return longer;
  }
  return course;
}

}  // namespace octobb::assembly
