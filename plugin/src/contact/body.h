// What goes into contact generation and what comes out. Motions are those of one step.
#pragma once

#include <octobb/types.h>

#include <cmath>
#include <cstdint>
#include <limits>

#include "geometry/angles.h"

namespace octobb::contact {

/// A small rigid motion: the body's centre moves by `shift` while it turns about it by `turn`.
struct Twist {
  Vec3 shift = Vec3::Zero();
  Vec3 turn = Vec3::Zero();
};

/// Radians. Bullet turns a body by no more in a step.
constexpr double kMostTurn = kHalfTurn / 4;

inline Vec3 limitedTurn(const Vec3& turn) {
  return turn.squaredNorm() > kMostTurn * kMostTurn ? Vec3(kMostTurn * turn.normalized()) : turn;
}

/// One body of a pair, in the world.
struct Body {
  Pose pose;                       // of its shape
  Vec3 centre = Vec3::Zero();      // of its mass
  Twist coasting;                  // by its velocities
  Vec3 excessTurn = Vec3::Zero();  // what limitedTurn() has taken off that
  Twist push;                      // what the step's forces add
  double inverseMass = 0;
  Mat3 inverseInertia = Mat3::Zero();
};

inline bool isFinite(const Body& body) {
  const double sum =
      body.pose.rotation.sum() + body.pose.position.sum() +
      (body.coasting.shift + body.coasting.turn + body.push.shift + body.push.turn).sum();
  return std::isfinite(sum);
}

struct Settings {
  /// True finds contacts before they close, for a solver. False reports how the bodies stand.
  bool lookAhead = true;
  /// Without look-ahead, the widest gap that is reported.
  double reach = 0;
  /// The relative rounding error of the poses.
  double epsilon = std::numeric_limits<double>::epsilon();
  /// Overrides the height of the lowest step that a body feels, if positive.
  double slop = 0;
  /// With look-ahead, the step's length in the unit of the impulses.
  double timeStep = 0;
  /// How far a third body is about to knock one of the two in this step.
  double jolt = 0;
  /// The pair's materials. They only help to foresee where a blow sends the bodies.
  double friction = 0, restitution = 0;
};

/// A point at which two bodies touch or are about to, in the frame of B's shape.
struct Contact {
  static constexpr std::uint64_t kUnnamed = std::numeric_limits<std::uint64_t>::max();

  Vec3 onA, onB;
  Vec3 normal;       // from B to A
  double distance;   // how far the step may close it; negative in overlap
  double closing;    // how far coasting closes it
  std::uint64_t id;  // the same for the same two features in every step, or kUnnamed
  std::uint32_t triangleA, triangleB;
  double impulse = 0;  // the last step's: the caller fills it in, and gets it back as a warm start
  bool holdsToEnd = false;  // the features meet, or end the step over one another
};

enum class ContactKind : std::uint64_t { kTipOfA, kTipOfB, kEdges, kOther };

inline std::uint64_t contactId(ContactKind kind, std::uint32_t first, std::uint32_t second) {
  return static_cast<std::uint64_t>(kind) << 62 | std::uint64_t{first} << 31 | second;
}

/// What contactId() was given. An unnamed contact is of kind kOther.
struct ContactName {
  explicit ContactName(std::uint64_t id)
      : kind(static_cast<ContactKind>(id >> 62)), first(id >> 31 & kMask), second(id & kMask) {}

  static constexpr std::uint32_t kMask = (1u << 31) - 1;
  ContactKind kind;
  std::uint32_t first, second;
};

}  // namespace octobb::contact
