// Searches over the surfaces of a placed pair, which know nothing of solids.
#pragma once

#include <optional>

#include "query/placed_pair.h"

namespace octobb::query {

/// A point in the host's frame at which the surfaces touch or cross.
std::optional<Vec3> sharedPoint(const PlacedPair& pair);

/// Whether the surfaces are less than `clearance` apart, which must be positive.
bool surfacesCloserThan(const PlacedPair& pair, double clearance);

}  // namespace octobb::query
