// Flat hand tools and gears, from z = 0 up to their thickness.
#pragma once

#include "scenes/parts/part.h"

namespace octobb::parts {

/// The spanners fit a hexagon on the z axis, with corners on the x axis, that is up to `opening`
/// across its flats. Their handles run along +x to `length`; the open jaw faces -x.
Part openSpanner(double opening, double length, double thickness, int segments = 24);
Part ringSpanner(double opening, double length, double thickness, int segments = 24);

/// A spur gear with a 20° involute, round the z axis, with a tooth centred on +x.
struct Gear {
  int teeth = 18;
  double module = 2 * kMm;
  double thickness = 8 * kMm;
  double bore = 10 * kMm;        ///< Zero for none.
  double backlash = 0.05 * kMm;  ///< Taken from each tooth's width, at the pitch circle.
  int flankSegments = 3;

  double pitchRadius() const { return module * teeth / 2; }
};
Part gear(const Gear& gear);

/// The pose at which `second` meshes with `first`, on the +x side of it.
Pose meshingPose(const Gear& first, const Gear& second);

/// Half-open pliers in one piece, with the pivot on the z axis and the jaws towards -x.
Part pliers(double length = 160 * kMm, int segments = 24);

}  // namespace octobb::parts
