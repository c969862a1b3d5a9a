// ISO metric screw threads (the basic 60° profile), round the z axis.
#pragma once

#include "scenes/parts/part.h"

namespace octobb::parts {

/// The defaults are M10.
struct Thread {
  double diameter = 10 * kMm;
  double pitch = 1.5 * kMm;
  /// The least radial gap between nut and bolt, all of it cut from the nut. Their flanks then
  /// stand half of it apart, and the nut can rise or sink by tan 30° of it.
  double clearance = 0.15 * kMm;
  int segments = 48;  ///< Facets in a turn. A turn of thread has eight triangles for each.
  bool leftHanded = false;

  double acrossFlats() const { return 1.6 * diameter; }  ///< Of the bolt's head and of the nut.
  double headHeight() const { return 0.64 * diameter; }
  double nutHeight() const { return 0.84 * diameter; }
};

/// Threaded from z = 0 up to its chamfered tip at `length`. Its hexagonal head lies below z = 0.
Part bolt(const Thread& thread, double length);

/// The same without a head.
Part stud(const Thread& thread, double length);

/// From z = 0 up to `height` (zero for `thread.nutHeight()`), countersunk at both ends.
Part nut(const Thread& thread, double height = 0);

/// A nut of any outline, which runs anticlockwise: a tapped plate, a knob, a wing nut.
Part tapped(const Thread& thread, const Outline& outline, double height);

/// Seats the nut: its pose in the bolt's frame with its underside at `z`, centred in its play.
Pose nutPose(const Thread& thread, double z);

/// A nut with a plain bore, from z = 0 up.
Part hexNut(double acrossFlats, double bore, double height, int segments = 24);

}  // namespace octobb::parts
