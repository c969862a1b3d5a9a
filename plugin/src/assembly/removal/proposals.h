// The motions that the surfaces round a part suggest. None of them is proved.
#pragma once

#include <vector>

#include "assembly/removal/touches.h"

namespace octobb::assembly {

struct Pulls {
  /// Unit directions along the walls and square to them, each with its opposite.
  std::vector<Vec3> guided;
  /// Those of the most walls, each with its opposite: where a side passage would lead.
  std::vector<Vec3> sideways;
};

Pulls proposePulls(const std::vector<Touch>& touches, double girth);

/// Unit directions spread evenly over the sphere, the axes first.
std::vector<Vec3> spreadDirections();

/// Turns of one radian that slide along the nearest surfaces without closing on them, best first.
std::vector<Screw> proposeTurns(const std::vector<Touch>& touches, double girth);

}  // namespace octobb::assembly
