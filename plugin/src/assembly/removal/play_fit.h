// Centres a motion in the play that its surroundings leave it.
#pragma once

#include <optional>

#include "assembly/removal/workspace.h"

namespace octobb::assembly {

/// The part starts at the motion `start`, and follows `screw` from there.
struct Course {
  Pose start;
  Screw screw;
};

/// The course near the given one on which the whiskers keep the widest gaps, judged at `samples`
/// places along it. Nothing if they cannot all be kept clear. With one sample, only the start
/// moves.
std::optional<Course> centredInPlay(const Workspace& space, Course course, int samples);

}  // namespace octobb::assembly
