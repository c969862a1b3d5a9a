// One part among its obstacles, as the planner sees it. The part is always strictly clear: one that
// starts in touch is replaced by a shrunk copy. A `motion` is applied to the part as it starts.
#pragma once

#include <octobb/removal.h>
#include <octobb/whiskers.h>

#include <map>
#include <optional>
#include <vector>

#include "assembly/sweep/swept_pair.h"

namespace octobb::assembly {

/// Of the part's girth. It covers the facets of two coarse round parts of one nominal size.
constexpr double kMostDefaultTolerance = 0.032;

/// Thrown by a Workspace whose caller has cancelled.
struct Cancelled {};

/// Whiskers are grown once for each mesh, and shared between searches.
class WhiskerStore {
 public:
  const Whiskers& of(const Mesh& mesh);

 private:
  std::map<const MeshData*, Whiskers> grown_;
};

struct Obstacle {
  PartId part;
  Body body;
};

/// The first contact of a sweep. `fraction` is infinite if there is none.
struct Stop {
  double fraction;
  PartId part;

  bool isFree() const { return fraction > 1; }
};

class Workspace {
 public:
  /// The part must end clear of `exit`.
  Workspace(const Scene& scene, PartId part, const Box& exit, const RemovalOptions& options,
            WhiskerStore& whiskers);

  /// The parts that the start overlaps too deeply. If there are any, nothing else may be called.
  const std::vector<PartId>& overlapped() const { return overlapped_; }
  double tolerance() const { return tolerance_; }
  /// The side of a cube, and one and a half diameters of a rod: the scale of the part's features.
  double girth() const { return girth_; }
  double radius() const { return mover_.radius(); }
  /// A move shorter than this only rattles the part in its play.
  double leastProgress() const;

  Body at(const Pose& motion) const { return {mover_.mesh, motion * mover_.pose}; }
  std::vector<Obstacle> obstaclesIn(const Box& box, double reach = 0) const;
  const Whiskers& whiskersOf(const Mesh& mesh) const { return whiskers_.of(mesh); }

  /// A bound on how far the screw moves any point of the part.
  double speed(const Pose& motion, const Screw& screw) const;
  /// A bound on how far any point of the part lies from where the other motion puts it.
  double separation(const Pose& a, const Pose& b) const;
  /// How far to pull until the part's box is well clear of the exit box.
  double exitLength(const Pose& motion, const Vec3& direction) const;

  std::optional<PartId> collider(const Pose& motion) const;
  /// The least distance to an obstacle, or leastProgress() if that is less.
  double clearance(const Pose& motion) const;
  /// `clearance` is that at the start.
  Stop firstStop(const Pose& motion, const Screw& screw, double clearance) const;
  Blockage blockage(const Pose& motion, const Screw& screw, double clearance) const;

  /// Counts work, in tests of a pair of boxes, so that a search is bounded without a clock.
  void spend(std::size_t tests) const { spent_ += tests; }
  /// The work so far, in ordinary stations.
  int stationsSpent() const;

 private:
  void relieveTouches();
  bool shrinkBy(double tolerance, const std::vector<Obstacle>& touched);
  Stop sweepAll(const Pose& motion, const Screw& screw, double clearance, Blockage& blockage) const;

  const Scene& scene_;
  PartId part_;
  Box exit_;
  const RemovalOptions& options_;
  WhiskerStore& whiskers_;
  Body mover_;
  double girth_;
  double tolerance_ = 0;
  mutable std::size_t spent_ = 0;
  std::map<PartId, Mesh> shrunkObstacles_;
  std::vector<PartId> overlapped_;
};

double girthOf(const Mesh& mesh);

}  // namespace octobb::assembly
