// One step of one pair: how each body moves as the other sees it, and the tolerances in force.
#pragma once

#include <algorithm>
#include <vector>

#include "contact/body.h"
#include "contact/surface/surface.h"
#include "contact/tolerances.h"

namespace octobb::contact {

/// A displacement for each point of space.
struct Field {
  Vec3 atOrigin = Vec3::Zero();
  Vec3 turn = Vec3::Zero();

  Vec3 at(const Vec3& point) const { return atOrigin + turn.cross(point); }
  Field operator-(const Field& other) const {
    return {atOrigin - other.atOrigin, turn - other.turn};
  }
  /// The longest displacement within a ball.
  double mostWithin(const Vec3& centre, double radius) const {
    return at(centre).norm() + turn.norm() * radius;
  }
};

/// A body in axes that stand still during the step.
struct Mover {
  Mover() = default;
  Mover(const Body& body, const Pose& fromWorld);

  /// A point of the body after the share `time` of its turn about its own centre.
  Vec3 turned(const Vec3& point, double time) const {
    const Vec3 swing = time * coasting.turn.cross(point - centre);
    return point + swing + (time / 2) * coasting.turn.cross(swing);
  }

  Vec3 centre;
  Field coasting, push;
};

/// How one body, the mover, moves in the frame of the other. In the share t of the step its point
/// p goes to p + t velocity.at(p) + t t curveAt(p).
struct View {
  View() = default;
  View(const Body& moverBody, const Body& fixedBody);

  Vec3 curveAt(const Vec3& point) const { return curve * point + curveAtOrigin; }
  Vec3 chordAt(const Vec3& point) const { return velocity.at(point) + curveAt(point); }
  /// How far coasting closes a contact whose A is the mover.
  double closingOf(const Contact& contact) const {
    return contact.normal.dot(fixed.coasting.at(contact.onB) - mover.coasting.at(contact.onA));
  }

  Pose place;  // of the mover's shape
  Mover mover, fixed;
  Field velocity, push;
  Mat3 curve;
  Vec3 curveAtOrigin;
};

/// A ball round a shape, the middle half side of its box, and how thick its walls are.
struct Extent {
  Vec3 centre;
  double size, girth, wall;
};

inline Extent extentOf(const Surface& s) { return {s.centre, s.size, s.girth, s.wall}; }

struct Step {
  Step(const Body& bodyA, const Extent& ofShapeA, const Body& bodyB, const Extent& ofShapeB,
       const Settings& settings);

  /// How far the bodies may come together in this step, by their own motion or another's.
  double wantedReach() const;

  /// The most by which a normal may leave a cone: the bodies turn, and a tilted face spans the
  /// reach.
  double mostSine(double reach) const {
    return kConeSine + ofA.velocity.turn.norm() + reach / girth;
  }

  const Body &a, &b;
  const Extent extentA, extentB;
  const Settings& settings;
  View ofA;      // in B's frame, as is everything else
  Vec3 middle;   // of the smaller body
  double size;   // of the smaller body
  double girth;  // of the thinner
  double wall;   // of both together: an overlap of half of this is halfway through
  double rim, slop, negligibleOverlap;
};

/// What a search for contacts accepts.
struct Window {
  double reach;  // the widest gap
  double bound;  // the deepest overlap that is believed
  double mostSine;

  Leeway leewayAt(double gap) const { return {kConeSine, std::max(0.0, gap + bound), mostSine}; }
};

/// What a search came to, beside its candidates.
struct Findings {
  double reach;
  double overlap;
  double tumble = 0;       // the angle by which features within reach turn against each other
  bool isTangled = false;  // the candidates lead out of an overlap, and must be left to it
};

/// What is left of a contact's gap after coasting, once the solver has mended its share.
inline double slackOf(const Contact& contact) {
  return contact.distance * (contact.distance > 0 ? 1 : kMendedShare) - contact.closing;
}

/// The most travel that a contact is about to stop.
inline double blowOf(const std::vector<Contact>& contacts) {
  double most = 0;
  for (const Contact& contact : contacts) {
    most = std::max(most, contact.closing - std::max(0.0, contact.distance));
  }
  return most;
}

}  // namespace octobb::contact
