#pragma once

#include <octobb/sweep.h>

#include <map>

#include "viewer/clashes.h"

namespace octobb::viewer {

/// Moves one part of a scene as a hand would: it stops at other parts and slides along them. A part
/// that already overlaps another goes no deeper into it.
class Hand {
 public:
  /// A pull or turn that takes over `patience` seconds to work out is cut short.
  Hand(Scene& scene, PartId part, const ClashOptions& options, double patience = INFINITY);

  /// Brings the origin of the part's mesh as near to `goal` as it can, without turning it.
  void pull(const Vec3& goal);

  /// Turns the part about its middle, by a world axis times an angle. The part may shift to get
  /// round, so a nut follows its thread.
  void turn(const Vec3& rotation);

 private:
  using Twist = Eigen::Matrix<double, 6, 1>;  // a shift, and a rotation times the part's radius
  struct Limit {
    Twist away;   // unit
    double room;  // the part may go this far against it
  };

  const Pose& pose() const { return scene_.pose(part_); }
  double toleranceWith(PartId other) const;
  std::vector<PartId> neighbours(const Vec3& shift, double reach) const;
  std::vector<Limit> limits(double reach, bool mayTurn) const;
  static Twist nearestAllowed(const Twist& wanted, const std::vector<Limit>& limits);
  double depthIn(PartId other, const Pose& pose) const;
  double travelPast(PartId other, const Vec3& direction, double most) const;
  double travel(const Vec3& shift) const;
  Pose twisted(const Twist& twist) const;
  double stepsPast(PartId other, const Screw& step, double most) const;
  double slideRound(const Twist& wanted, double most);

  Scene& scene_;
  PartId part_;
  const ClashOptions& options_;
  double patience_;
  Vec3 middle_;  // in the mesh's frame
  double radius_;
  std::map<PartId, double> startingDepths_;
};

}  // namespace octobb::viewer
