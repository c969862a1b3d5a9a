// How a part comes out of an assembly, and in what order an assembly comes apart. Whiskers propose
// pulls and turns, and sweeps prove each leg. The same input always gives the same answer.
#pragma once

#include <octobb/scene.h>
#include <octobb/sweep.h>

#include <functional>
#include <vector>

namespace octobb {

struct RemovalOptions {
  /// How deep a part that starts in touch may go into its neighbours. It frees a start that
  /// overlaps by up to half as much. Zero means 0.2% of the part's girth (six times its volume over
  /// its area), or up to 3.2% where that is needed. A part that starts clear never uses it.
  double tolerance = 0;
  /// The most places that the search for one part sets out from; a costly one counts for more.
  int maxStations = 200;
  /// Asked often, on the calling thread. Once it returns true the search ends.
  std::function<bool()> cancelled;
};

enum class RemovalOutcome {
  kFound,
  kCaged,        ///< Proved: no opening would let out even a ball that fits inside the part.
  kOverlapping,  ///< The part starts deeper in its neighbours than the tolerance allows.
  kNotFound,     ///< The search ran out of moves or of stations. A way may still exist.
  kCancelled,
};

struct Removal {
  PartId part = 0;
  RemovalOutcome outcome = RemovalOutcome::kNotFound;
  /// The motions, one after the other. An unscrewing is one leg, however many turns it takes.
  std::vector<Screw> legs;
  /// The same as motions from the start: the part is at `path[i] * scene.pose(part)`. The first is
  /// the identity, and each is joined to the next by Screw::between(). At the last, the part's
  /// axis-aligned box is clear of the box round the other parts.
  std::vector<Pose> path;
  std::vector<PartId> blockers;  ///< If there is no path, the parts in the way.
  double tolerance = 0;          ///< As used: zero for a part that starts clear.

  bool found() const { return outcome == RemovalOutcome::kFound; }
};

/// Pairs that the scene excludes pass through each other. A part that is missing or has no size, a
/// tolerance that is negative or not finite, and a `maxStations` below one throw
/// std::invalid_argument.
Removal findRemoval(const Scene& scene, PartId part, const RemovalOptions& options = {});

struct DisassemblyOptions : RemovalOptions {
  std::vector<PartId> fixed;  ///< These stay where they are.
};

struct Disassembly {
  /// In order. Each path avoids the parts still there, and ends clear of the whole assembly's box.
  std::vector<Removal> steps;
  std::vector<Removal> stuck;  ///< The parts that should have come off and did not, and why.
  bool cancelled = false;

  bool complete() const { return stuck.empty() && !cancelled; }
};

/// Takes off every part but the fixed ones or, if there are none, every part but the last. Of the
/// parts that can come off, the smaller go first.
Disassembly disassemble(const Scene& scene, const DisassemblyOptions& options = {});

/// Takes off the parts in the way of `part`, and then that part. Each earlier step is one that a
/// later path needs. If the part stays stuck, there are no steps.
Disassembly disassembleToReach(const Scene& scene, PartId part,
                               const DisassemblyOptions& options = {});

}  // namespace octobb
