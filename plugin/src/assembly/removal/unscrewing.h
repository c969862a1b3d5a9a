#pragma once

#include <optional>

#include "assembly/removal/play_fit.h"

namespace octobb::assembly {

/// Follows a guessed turn of one radian further and further, and mends its axis and pitch on the
/// way. The course ends where a thread lets go, or somewhat beyond where the way is shut.
std::optional<Course> followTurn(const Workspace& space, const Pose& start, const Screw& guess);

/// How far the screw advances along its axis.
inline double advanceOf(const Screw& screw) { return screw.linear.dot(screw.angular.normalized()); }

}  // namespace octobb::assembly
