#include "contact/motion/rehearsal.h"

#include <Eigen/Geometry>
#include <algorithm>

#include "contact/motion/deflection.h"

namespace octobb::contact {
namespace {

// Share of size, and radians. After a softer blow and a smaller turn, no deep overlap is missed.
constexpr double kViolentBlow = 0.05;
constexpr double kViolentTumble = 0.05;
// Share of size. Poses this far apart catch an overlap while its normal still points back.
constexpr double kPoseSpacing = 0.1;
// Counts. Each round may send the bodies into something else.
constexpr int kMostPoses = 16;
constexpr int kMostRounds = 5;
constexpr std::size_t kAddedInARound = 2;

// The body at rest, where it has coasted to in a share of the step.
Body bodyAt(const Body& start, double time) {
  const Vec3 turn = time * start.coasting.turn;
  const Mat3 rotation = Eigen::AngleAxisd(turn.norm(), turn.normalized()).toRotationMatrix();
  Body body;
  body.centre = start.centre + time * start.coasting.shift;
  body.pose = Pose{rotation, body.centre - rotation * start.centre} * start.pose;
  return body;
}

// The contacts that would stop a path on which the bodies sink deeply into each other.
class Path {
 public:
  Path(const Step& step, const std::array<Body, 2>& bodies, FindOverlaps findOverlaps)
      : step_(step), a_(bodies[0]), b_(bodies[1]), view_(a_, b_), findOverlaps_(findOverlaps) {
    standing_.lookAhead = false;
    standing_.slop = kDeepOverlap * step.size;
    standing_.epsilon = step.settings.epsilon;
  }

  void findStops(std::vector<Contact>& stops) const {
    if (!sinksAt(1, stops)) return;
    const double travel = view_.velocity.mostWithin(step_.middle, step_.size);
    const double poses =
        std::min<double>(kMostPoses, std::ceil(travel / (kPoseSpacing * step_.size)));
    for (int pose = 1; pose <= poses && !sinksAt(pose / poses, stops);) ++pose;
  }

 private:
  bool sinksAt(double time, std::vector<Contact>& stops) const {
    const Body a = bodyAt(a_, time), b = bodyAt(b_, time);
    findOverlaps_(Step(a, step_.extentA, b, step_.extentB, standing_), stops);
    const double deep = kDeepOverlap * step_.size;
    const auto isShallow = [deep](const Contact& contact) { return contact.distance > -deep; };
    stops.erase(std::remove_if(stops.begin(), stops.end(), isShallow), stops.end());

    // Each point keeps its arm from its body's centre, which is put back to where it starts.
    const Pose toStart = b_.pose.inverse() * b.pose;
    const Mat3 fromWorld = b_.pose.rotation.transpose();
    for (Contact& stop : stops) {
      stop.onA = toStart * stop.onA + fromWorld * (a_.centre - a.centre);
      stop.onB = toStart * stop.onB + fromWorld * (b_.centre - b.centre);
      stop.normal = toStart.rotation * stop.normal;
      stop.closing = view_.closingOf(stop);
      stop.distance = std::max(step_.rim, stop.distance + time * stop.closing);
    }
    const auto isNoStop = [deep](const Contact& contact) { return contact.closing < deep; };
    stops.erase(std::remove_if(stops.begin(), stops.end(), isNoStop), stops.end());
    return !stops.empty();
  }

  const Step& step_;
  const Body &a_, &b_;
  const View view_;
  Settings standing_;
  FindOverlaps findOverlaps_;
};

}  // namespace

void rehearse(const Step& step, const Findings& findings, FindOverlaps findOverlaps,
              std::vector<Contact>& contacts) {
  const bool isViolent =
      findings.tumble > kViolentTumble || blowOf(contacts) > kViolentBlow * step.size;
  const bool canYield = step.a.inverseMass + step.b.inverseMass > 0;
  if (!isViolent || !canYield || findings.overlap > kTangledOverlap * step.size) return;

  thread_local std::vector<Contact> stops;
  for (int round = 0; round < kMostRounds && contacts.size() < kMostContacts; ++round) {
    const std::array<Body, 2> bodies = deflected(step, contacts);
    Path(step, bodies, findOverlaps).findStops(stops);
    if (stops.empty()) return;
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
