#include "scenes/parts/tools.h"

#include <algorithm>
#include <cmath>

#include "scenes/parts/solids.h"

namespace octobb::parts {
namespace {

constexpr double kPressureAngle = 20 * kPi / 180;
// Of a spanner, in openings.
constexpr double kOpenHeadRadius = 1.05;
constexpr double kRingHeadRadius = 0.85;
constexpr double kHandleHalfWidth = 0.36;

// Completes an outline from its upper half. Points on the x axis are not repeated.
Outline mirroredInX(Outline half) {
  for (std::size_t i = half.size(); i-- > 0;) {
    const Vec2 point = half[i];
    if (point.y() != 0) half.emplace_back(point.x(), -point.y());
  }
  return half;
}

// The upper half of a spanner, from the handle's end round the head as far as `headEnd` radians.
Outline spannerHalf(double opening, double length, double headRadius, double headEnd,
                    int segments) {
  const double halfWidth = kHandleHalfWidth * opening;
  Outline half;
  appendArc(half, {length - halfWidth, 0}, halfWidth, 0, kPi / 2, segments / 2);
  appendArc(half, Vec2::Zero(), headRadius, std::asin(halfWidth / headRadius), headEnd, segments);
  return half;
}

Outline hangingHole(double opening, double length, int segments) {
  return circle(0.16 * opening, std::max(4, segments / 3), {length - 0.45 * opening, 0});
}

double involute(double angle) { return std::tan(angle) - angle; }

// One flank from root to tip, as (radius, angle from the tooth's middle).
std::vector<Vec2> toothFlank(const Gear& gear) {
  const double pitch = gear.pitchRadius();
  const double base = pitch * std::cos(kPressureAngle);
  const double root = pitch - 1.25 * gear.module;
  const double start = std::max(base, root);
  const double atBase =
      (kPi * gear.module / 2 - gear.backlash) / (2 * pitch) + involute(kPressureAngle);
  std::vector<Vec2> flank;
  if (root < base) flank.emplace_back(root, atBase);
  for (int i = 0; i <= gear.flankSegments; ++i) {
    const double radius = start + (pitch + gear.module - start) * i / gear.flankSegments;
    flank.emplace_back(radius, atBase - involute(std::acos(base / radius)));
  }
  return flank;
}

}  // namespace

Part openSpanner(double opening, double length, double thickness, int segments) {
  const double radius = kOpenHeadRadius * opening;
  const double jawTip = kPi - std::asin(0.62 * opening / radius);
  Outline half = spannerHalf(opening, length, radius, jawTip, segments);
  const Outline flats = hexagon(opening);
  half.insert(half.end(), {Vec2(half.back().x(), opening / 2), flats[1], flats[0]});
  return extrude(mirroredInX(half), thickness, {hangingHole(opening, length, segments)});
}

Part ringSpanner(double opening, double length, double thickness, int segments) {
  Outline half = spannerHalf(opening, length, kRingHeadRadius * opening, kPi, segments);
  half.back().y() = 0;
  return extrude(mirroredInX(half), thickness,
                 {hexagon(opening), hangingHole(opening, length, segments)});
}

Part gear(const Gear& gear) {
  const std::vector<Vec2> flank = toothFlank(gear);
  Outline outline;
  for (int tooth = 0; tooth < gear.teeth; ++tooth) {
    const double middle = 2 * kPi * tooth / gear.teeth;
    for (const Vec2& point : flank) outline.push_back(polar(point.x(), middle - point.y()));
    for (auto point = flank.rbegin(); point != flank.rend(); ++point) {
      outline.push_back(polar(point->x(), middle + point->y()));
    }
  }
  std::vector<Outline> holes;
  if (gear.bore > 0) holes.push_back(circle(gear.bore / 2, 4 * gear.flankSegments + 4));
  return extrude(outline, gear.thickness, holes);
}

Pose meshingPose(const Gear& first, const Gear& second) {
  return placed({first.pitchRadius() + second.pitchRadius(), 0, 0}, kPi + kPi / second.teeth);
}

Part pliers(double length, int segments) {
  // In millimetres, for pliers 160 long: the crotch, a bowed handle, the boss and a jaw.
  const int steps = std::max(2, segments / 4);
  const auto handle = [&](int step, double offset) {
    const double along = double(step) / steps;
    return Vec2(20 + 95 * along, 6 + 19 * std::sin(1.9 * along) + offset);
  };
  Outline half{{15, 0}};
  for (int step = 0; step <= steps; ++step) half.push_back(handle(step, -3.5));
  half.emplace_back(handle(steps, 0) + Vec2(3, 0));
  for (int step = steps; step >= 0; --step) half.push_back(handle(step, 3.5));
  appendArc(half, Vec2::Zero(), 13, 0.65, 1.75, segments);
  half.insert(half.end(), {{-20, 13.5}, {-42, 9}, {-42, 5.5}, {-27, 3.5}, {-22, 6}, {-17, 2}});
  half.emplace_back(-10, 0);
  return extrude(mirroredInX(half), 9, {circle(3, std::max(4, segments / 3))}).scaled(length / 160);
}

}  // namespace octobb::parts
