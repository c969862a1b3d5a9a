// Straight ways out of an overlap.
#pragma once

#include <optional>
#include <vector>

#include "contact/overlap.h"

namespace octobb::contact {

/// Moving A by `distance` along the unit `direction`, in B's frame, parts the two.
struct Escape {
  Vec3 direction;
  double distance;
};

/// The directions that are worth trying, the likeliest first.
std::vector<Vec3> likelyWaysOut(const MeshPair& pair, const std::vector<Crossing>& contour,
                                const std::optional<Vec3>& deepestNormal);

/// Tries each direction at distances that grow from `least` to `most`, and takes the first that
/// parts the two. It may be up to a third longer than it need be.
std::optional<Escape> findEscape(const MeshPair& pair, const std::vector<Vec3>& directions,
                                 double least, double most);

/// Shortens an escape to within the pair's rim of the least distance in its direction.
Escape tightened(const MeshPair& pair, Escape escape);

}  // namespace octobb::contact
