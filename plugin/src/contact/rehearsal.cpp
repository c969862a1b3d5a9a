#include "contact/rehearsal.h"

#include <Eigen/Geometry>
#include <algorithm>

#include "contact/motion/deflection.h"

namespace octobb::contact {
namespace {

// Share of size, and radians. A softer blow and a smaller turn leave too little to look for.
constexpr double kViolentBlow = 0.05;
constexpr double kViolentTumble = 0.05;
// Share of size. Poses this far apart catch an overlap while its normal still points back.
constexpr double kPoseSpacing = 0.1;
// Counts. Each round may send the bodies into something else.
constexpr int kMostPoses = 16;
constexpr int kMostRounds = 5;
constexpr std::size_t kAddedInARound = 2;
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

// The way that the bodies will take, and the contacts that would stop them from sinking in on it.
class Path {
 public:
  Path(const Step& step, const std::array<Body, 2>& bodies, const ShapePair& shapes)
      : step_(bodies[0], step.extentA, bodies[1], step.extentB, step.settings),
        shapes_(shapes),
        deep_(kDeepOverlap * step.size),
        travel_(step_.ofA.velocity.mostWithin(step.middle, step.size)) {}

  // `isNew` says that no search has looked along this path yet.
  bool findStops(bool isNew, std::vector<Contact>& stops) const {
    thread_local std::vector<Contact> strikes;
    strikes.clear();
    const bool mayPassThrough = travel_ > std::min(step_.extentA.wall, step_.extentB.wall) / 2;
    const double end = isNew && mayPassThrough ? firstStrike(strikes) : 1;
    if (strikes.empty() && !sinksAt(1, stops)) return false;
    const double poses =
        std::min<double>(kMostPoses, std::ceil(end * travel_ / (kPoseSpacing * step_.size)));
    for (int pose = 1; pose <= poses; ++pose) {
      if (sinksAt(end * pose / poses, stops)) return true;
    }
    stops = strikes;
    return !stops.empty();
  }

  // A gap that the bodies keep all the way, or zero if none can be shown. They come nearest at
  // about the time `suspect`.
  double clearance(double suspect) const {
    // Each body's turn bends the other's path, and may speed it up.
    const double speed =
        travel_ * (1 + step_.a.coasting.turn.norm() + step_.b.coasting.turn.norm());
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

 private:
  Settings standingSettings() const {
    Settings standing;
    standing.lookAhead = false;
    standing.epsilon = step_.settings.epsilon;
    return standing;
  }

  double gapAt(double time) const {
    const Body a = bodyAt(step_.a, time), b = bodyAt(step_.b, time);
    Settings standing = standingSettings();
    standing.reach = kLongestAdvance * travel_;
    return shapes_.gap(Step(a, step_.extentA, b, step_.extentB, standing));
  }

  // The time at which the path first drives a feature far in, or else 1.
  double firstStrike(std::vector<Contact>& strikes) const {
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

  bool sinksAt(double time, std::vector<Contact>& stops) const {
    const Body a = bodyAt(step_.a, time), b = bodyAt(step_.b, time);
    Settings standing = standingSettings();
    standing.slop = deep_;
    shapes_.findOverlaps(Step(a, step_.extentA, b, step_.extentB, standing), stops);

    // Each point keeps its arm from its body's centre, which is put back to where it starts.
    const Pose toStart = step_.b.pose.inverse() * b.pose;
    const Mat3 fromWorld = step_.b.pose.rotation.transpose();
    for (Contact& stop : stops) {
      stop.onA = toStart * stop.onA + fromWorld * (step_.a.centre - a.centre);
      stop.onB = toStart * stop.onB + fromWorld * (step_.b.centre - b.centre);
      stop.normal = toStart.rotation * stop.normal;
      stop.closing = step_.ofA.closingOf(stop);
    }
    eraseIf(stops, [this](const Contact& c) { return c.distance > -deep_ || c.closing < deep_; });
    for (Contact& stop : stops) stopAt(time, stop.distance, stop);
    return !stops.empty();
  }

  // Gives the contact the distance that agrees with its gap at that time. A body that spins as fast
  // as a step allows cannot answer with more spin, so it is held in line with its centre.
  void stopAt(double time, double gap, Contact& stop) const {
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

  const Step step_;
  const ShapePair& shapes_;
  double deep_, travel_;
};

// A fast turn takes features far from the straight lines that their contacts stand for.
bool loosenIfClear(const Step& step, const ShapePair& shapes, std::vector<Contact>& contacts) {
  const auto travelOf = [&step](const Contact& contact) {
    return contact.closing - contact.normal.dot(step.ofA.push.at(contact.onB));
  };
  double firstStrike = 1;
  for (const Contact& contact : contacts) {
    if (contact.distance <= step.slop) return false;
    if (travelOf(contact) > contact.distance) {
      firstStrike = std::min(firstStrike, contact.distance / travelOf(contact));
    }
  }
  if (firstStrike == 1) return false;
  const double clearance = Path(step, deflected(step, {}), shapes).clearance(firstStrike);
  if (clearance == 0) return false;
  for (Contact& contact : contacts) {
    contact.distance = std::max(contact.distance, travelOf(contact) + clearance / 2);
  }
  return true;
}

}  // namespace

void rehearse(const Step& step, const ShapePair& shapes, const Findings& findings,
              std::vector<Contact>& contacts) {
  const bool isStruck = blowOf(contacts) > kViolentBlow * step.size;
  const bool tumbles = findings.tumble > kViolentTumble;
  const bool canYield = step.a.inverseMass + step.b.inverseMass > 0;
  if (!(isStruck || tumbles) || !canYield || findings.isTangled) return;
  if (tumbles && loosenIfClear(step, shapes, contacts)) return;

  thread_local std::vector<Contact> stops;
  for (int round = 0; round < kMostRounds && contacts.size() < kMostContacts; ++round) {
    const std::array<Body, 2> bodies = deflected(step, contacts);
    if (!isFinite(bodies[0]) || !isFinite(bodies[1])) return;
    if (!Path(step, bodies, shapes).findStops(isStruck || round > 0, stops)) return;
    std::sort(stops.begin(), stops.end(),
              [](const Contact& x, const Contact& y) { return slackOf(x) < slackOf(y); });
    stops.resize(std::min({stops.size(), kAddedInARound, kMostContacts - contacts.size()}));
    for (Contact& stop : stops) {
      stop.closing = step.ofA.closingOf(stop);
      stop.id = Contact::kUnnamed;
      contacts.push_back(stop);
    }
  }
}

}  // namespace octobb::contact
