#include "contact/rehearsal/path.h"

#include <Eigen/Geometry>
#include <algorithm>

namespace octobb::contact {
namespace {

// Share of size, and count. Poses this far apart catch an overlap while its normal points back.
constexpr double kPoseSpacing = 0.1;
constexpr int kMostPoses = 16;
// Count, and share of the path. A pair is shown to be clear by advancing it by its gap.
constexpr int kMostGapsMeasured = 100;
constexpr double kLongestAdvance = 0.25;

// The body at rest, where it has coasted to in a share of the step.
Body bodyAt(const Body& start, double time) {
  const Vec3 turn = time * start.coasting.turn;
  const Mat3 rotation = Eigen::AngleAxisd(turn.norm(), turn.normalized()).toRotationMatrix();
  Body body;
  body.centre = start.centre + time * start.coasting.shift;
  body.pose = Pose{rotation, body.centre - rotation * start.centre} * start.pose;
  return body;
}

template <class Test>
void eraseIf(std::vector<Contact>& contacts, Test test) {
  contacts.erase(std::remove_if(contacts.begin(), contacts.end(), test), contacts.end());
}

}  // namespace

Path::Path(const Step& step, const std::array<Body, 2>& bodies, const ShapePair& shapes)
    : step_(bodies[0], step.extentA, bodies[1], step.extentB, step.settings),
      shapes_(shapes),
      deep_(kDeepOverlap * step.size),
      travel_(step_.ofA.velocity.mostWithin(step.middle, step.size)) {}

bool Path::findStops(std::vector<Contact>& stops) const {
  thread_local std::vector<Contact> strikes;
  strikes.clear();
  const bool mayPassThrough = travel_ > std::min(step_.extentA.wall, step_.extentB.wall) / 2;
  const double end = mayPassThrough ? firstStrike(strikes) : 1;
  if (strikes.empty() && !sinksAt(1, stops)) return false;
  const double poses =
      std::min<double>(kMostPoses, std::ceil(end * travel_ / (kPoseSpacing * step_.size)));
  for (int pose = 1; pose <= poses; ++pose) {
    if (sinksAt(end * pose / poses, stops) && !stops.empty()) return true;
  }
  stops = strikes;
  return !stops.empty();
}

double Path::clearance(double suspect) const {
  // Each body's turn bends the other's path, and may speed it up.
  const double speed = travel_ * (1 + step_.a.coasting.turn.norm() + step_.b.coasting.turn.norm());
  const double shortest = speed / kMostGapsMeasured;
  double least = gapAt(suspect);
  for (double time = 0; least > shortest;) {
    const double gap = gapAt(time);
    least = std::min(least, gap);
    time += gap / speed;
    if (time > 1 && least > shortest) return least;
  }
  return 0;
}

Settings Path::standingSettings() const {
  Settings standing;
  standing.lookAhead = false;
  standing.epsilon = step_.settings.epsilon;
  return standing;
}

double Path::gapAt(double time) const {
  const Body a = bodyAt(step_.a, time), b = bodyAt(step_.b, time);
  Settings standing = standingSettings();
  standing.reach = kLongestAdvance * travel_;
  return shapes_.gap(Step(a, step_.extentA, b, step_.extentB, standing));
}

// The time at which the path first drives a feature far in, or else 1.
double Path::firstStrike(std::vector<Contact>& strikes) const {
  shapes_.findStrikes(step_, strikes);
  eraseIf(strikes,
          [this](const Contact& c) { return c.closing - std::max(0.0, c.distance) < deep_; });
  double first = 1;
  for (Contact& strike : strikes) {
    const double time = std::max(0.0, strike.distance) / strike.closing;
    stopAt(time, 0, strike);
    first = std::min(first, time);
  }
  return first;
}

// Whether they overlap deeply at that time. If they are parting there, it may need no stops.
bool Path::sinksAt(double time, std::vector<Contact>& stops) const {
  const Body a = bodyAt(step_.a, time), b = bodyAt(step_.b, time);
  Settings standing = standingSettings();
  standing.slop = deep_;
  shapes_.findOverlaps(Step(a, step_.extentA, b, step_.extentB, standing), stops);
  eraseIf(stops, [this](const Contact& c) { return c.distance > -deep_; });
  if (stops.empty()) return false;
  // A body that has sunk into a floor meets its seams too, but less deeply and aslant.
  const auto isDeeper = [](const Contact& x, const Contact& y) { return x.distance < y.distance; };
  const Vec3 wayOut = std::min_element(stops.begin(), stops.end(), isDeeper)->normal;
  eraseIf(stops, [&](const Contact& c) { return (c.normal - wayOut).norm() > kConeSine; });

  // Each point keeps its arm from its body's centre, which is put back to where it starts.
  const Pose toStart = step_.b.pose.inverse() * b.pose;
  const Mat3 fromWorld = step_.b.pose.rotation.transpose();
  for (Contact& stop : stops) {
    stop.onA = toStart * stop.onA + fromWorld * (step_.a.centre - a.centre);
    stop.onB = toStart * stop.onB + fromWorld * (step_.b.centre - b.centre);
    stop.normal = toStart.rotation * stop.normal;
    stop.closing = step_.ofA.closingOf(stop);
  }
  eraseIf(stops, [this](const Contact& c) { return c.closing < deep_; });
  for (Contact& stop : stops) stopAt(time, stop.distance, stop);
  return true;
}

// Gives the contact the distance that agrees with its gap at that time. A body that spins as fast
// as a step allows cannot answer with more spin, so it is held in line with its centre.
void Path::stopAt(double time, double gap, Contact& stop) const {
  const auto inLine = [&stop](const Mover& body, const Vec3& point) -> Vec3 {
    if (body.coasting.turn.norm() < kMostTurn - kFlatAngle) return point;
    return body.centre + stop.normal * stop.normal.dot(point - body.centre);
  };
  Contact centred = stop;
  centred.onA = inLine(step_.ofA.mover, stop.onA);
  centred.onB = inLine(step_.ofA.fixed, stop.onB);
  centred.closing = step_.ofA.closingOf(centred);
  if (centred.closing > deep_) stop = centred;
  stop.distance = std::max(step_.rim, gap + time * stop.closing);
}

}  // namespace octobb::contact
