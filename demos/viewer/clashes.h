// Which parts interfere, touch or are too near, for `octobb check` and the window.
#pragma once

#include <octobb/scene.h>

#include <functional>

#include "viewer/drawing.h"

namespace octobb::viewer {

struct Clash {
  /// Worst first.
  enum Status { kInterfering, kTouching, kNear } status;
  PartId a, b;
  double distance;
  double depth;
  double tolerance;
  /// The ends of the gap, or of the overlap.
  Vec3 pointA, pointB;
};

struct ClashOptions {
  double clearance = 0;
  /// Gaps and overlaps up to this length count as touching. Without it, each pair gets what
  /// rounding and tessellation can do to its surfaces.
  std::optional<double> tolerance;
  /// By part. Parts past its end have none.
  std::vector<double> tessellationErrors;

  double toleranceFor(const Scene& scene, PartId a, PartId b) const;
};

/// Among all parts, or between one and the rest. The worst come first.
std::vector<Clash> findClashes(const Scene& scene, const ClashOptions& options,
                               const std::function<void(double share)>& progress = {});
std::vector<Clash> findClashes(const Scene& scene, PartId part, const ClashOptions& options);
void sortWorstFirst(std::vector<Clash>& clashes);

const char* statusName(Clash::Status status);
Colour statusColour(Clash::Status status);

/// Marks the place of each clash, and gives each part the colour of its worst. Others fade.
void markClashes(const std::vector<Clash>& clashes, Drawing& drawing);

}  // namespace octobb::viewer
