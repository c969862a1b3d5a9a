// Scans over all of a pair's candidate contacts, for choosing a few of them.
#pragma once

#include <cstddef>
#include <vector>

#include "simd/layout.h"

namespace octobb::simd {

/// Eight candidates. Lanes that are not in use have a huge `slack` and `pushedSlack`.
struct alignas(32) WrenchBlock {
  float wrench[6][kLanes];
  float slack[kLanes];
  float pushedSlack[kLanes];
  float exposure[2][kLanes];  // at the near and at the far scale
};

struct Extreme {
  std::size_t index;
  float value;
};

/// A candidate's exposure is how far a motion of length `scale` could drive it past a chosen one:
/// scale * |difference in wrench| - max(0, difference in slack). Lowers both exposures of each
/// candidate to those against the candidates `chosen`, and returns the greatest of kind `wanted`.
Extreme lowerExposures(std::vector<WrenchBlock>& blocks, const std::size_t* chosen,
                       std::size_t count, const float (&scale)[2], int wanted);

/// The least of pushedSlack + wrench . response.
Extreme leastSlackAfter(const std::vector<WrenchBlock>& blocks, const float (&response)[6]);

}  // namespace octobb::simd
