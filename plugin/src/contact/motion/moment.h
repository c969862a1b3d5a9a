// When in a step two features meet, and the flat constraint that stands for their curved paths.
#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "contact/motion/step.h"

namespace octobb::contact {

/// The gap between two features over the step, from time 0 to 1.
struct GapPath {
  double now, slope, bend;

  double at(double time) const { return now + time * (slope + time * bend); }
};

/// Two features lie over one another while margin + gradient . displacement is not negative.
struct Border {
  double margin;
  Vec3 gradient;
  double spread;  // the share of the gap by which it widens for features that do not close
};

struct Interval {
  double begin, end;

  bool empty() const { return begin > end; }
};

template <std::size_t N>
Interval withinBorders(const std::array<Border, N>& borders, const Vec3& travel, Interval times) {
  for (const Border& border : borders) {
    const double first = border.margin, last = first + border.gradient.dot(travel);
    if (first >= 0 && last >= 0) continue;
    if (first < 0 && last < 0) return {1, 0};
    const double crossing = first / (first - last);
    if (first < 0) {
      times.begin = std::max(times.begin, crossing);
    } else {
      times.end = std::min(times.end, crossing);
    }
  }
  return times;
}

struct Moment {
  double time;
  double gap;
  bool struck;             // the gap closes here; otherwise the features only pass
  double passingTime = 0;  // a time at which they are well over one another
  bool pushedOn = false;   // only the step's forces bring them together
};

/// The motion of two features: their gap, and how they slide while they coast and when pushed.
struct Approach {
  GapPath gap;
  Vec3 chord, push;
  double pushOpens;  // the part of the push that is along the normal
};

/// Nothing if the features have no bearing on each other in this step. A feature that slides in
/// from the side counts only while it is no lower than `lowestEntry`, and sinking.
template <std::size_t N>
std::optional<Moment> findMoment(const Approach& approach, const std::array<Border, N>& borders,
                                 double lowestEntry) {
  const GapPath& gap = approach.gap;
  if (const Interval over = withinBorders(borders, approach.chord, {0, 1}); !over.empty()) {
    const double entry = gap.at(over.begin), exit = gap.at(over.end);
    if (entry > 0 && exit >= 0) return Moment{over.end, exit, false, (over.begin + over.end) / 2};
    if (entry > 0) {
      const double time = over.begin + (over.end - over.begin) * entry / (entry - exit);
      return Moment{time, gap.at(time), true, time};
    }
    if (over.begin == 0 || (entry > lowestEntry && exit < entry)) {
      return Moment{over.begin, entry, true, over.begin};
    }
  }

  const double closing = -gap.slope - approach.pushOpens;
  if (gap.now > 0 && closing > gap.now) {
    const double time = gap.now / closing;
    const bool lands =
        gap.at(1) > 0 &&
        !withinBorders(borders, approach.chord + approach.push, {time, time}).empty();
    return lands ? std::optional(Moment{0, gap.now, true, 0, true}) : std::nullopt;
  }
  for (const Border& border : borders) {
    if (border.margin < -border.spread * std::abs(gap.now)) return std::nullopt;
  }
  return Moment{0, gap.now, gap.now < 0};
}

/// The two points that will meet, as they lie now, in the frame of the fixed body.
struct Meeting {
  Vec3 onMover, onFixed;
  Vec3 normal;  // towards the mover
  double gapNow;
  Vec3 swing = Vec3::Zero();   // how the normal turns against the fixed body in a step
  Vec3 offset = Vec3::Zero();  // the part of onMover that does not turn, on a round body
};

/// The contact whose straight-line constraint agrees with the true paths at the moment. The mover
/// is its A. Its id and triangles are left to the caller.
inline Contact linearise(const View& view, const Meeting& meeting, const Moment& moment) {
  const double time = moment.time;
  Contact contact;
  contact.onA = view.mover.turned(meeting.onMover - meeting.offset, time) + meeting.offset;
  contact.onB = view.fixed.turned(meeting.onFixed, time);
  contact.normal =
      (meeting.normal + time * (meeting.swing + view.fixed.coasting.turn.cross(meeting.normal)))
          .normalized();
  contact.closing = view.closingOf(contact);
  contact.holdsToEnd = moment.struck || time == 1;
  // Features that close and slide apart untouched must not brake the rest of the step.
  const double allowed = moment.struck || contact.closing < 0 ? time : 1;
  const double least = std::min(meeting.gapNow, kLeastShareOfGap * meeting.gapNow);
  contact.distance = std::max(least, moment.gap + allowed * contact.closing);
  return contact;
}

/// A contact that was made with B as the mover, in A's frame, as A and B would have it.
inline Contact reversed(Contact contact, const Pose& aToB) {
  const Vec3 onA = aToB * contact.onB;
  contact.onB = aToB * contact.onA;
  contact.onA = onA;
  contact.normal = -(aToB.rotation * contact.normal);
  std::swap(contact.triangleA, contact.triangleB);
  return contact;
}

/// A contact on a plane that does not move against B, with no look along the features' paths.
inline Contact planeContact(const View& ofA, const Vec3& onA, const Vec3& normal, double gap) {
  Contact contact{onA, onA - gap * normal, normal, gap, 0, Contact::kUnnamed, kNone, kNone};
  contact.closing = ofA.closingOf(contact);
  return contact;
}

}  // namespace octobb::contact
