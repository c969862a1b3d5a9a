// Straight ways out of an overlap.
#pragma once

#include <octobb/types.h>

#include <optional>
#include <vector>

#include "geometry/function_ref.h"

namespace octobb::contact {

/// Moving one body by `distance` along the unit `direction` parts it from the other.
struct Escape {
  Vec3 direction;
  double distance;
};

/// Whether the bodies are apart once the first has moved by this much.
using Parts = FunctionRef<bool(const Vec3&)>;

/// Tries each direction at distances that grow from `least` to `most`, and takes the first that
/// parts the two. It may be up to a third longer than it need be.
std::optional<Escape> findEscape(Parts parts, const std::vector<Vec3>& directions, double least,
                                 double most);

/// Shortens an escape to within `tolerance` of the least distance in its direction.
Escape tightened(Parts parts, Escape escape, double tolerance);

}  // namespace octobb::contact
