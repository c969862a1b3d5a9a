#pragma once

#include <octobb/scene.h>

#include <algorithm>

namespace octobb::assembly {

/// The parts that `part` could meet within `reach` of a box: not itself, and none excluded from it.
inline std::vector<PartId> neighboursIn(const Scene& scene, PartId part, const Box& box,
                                        double reach) {
  std::vector<PartId> others =
      scene.partsInBox({box.min().array() - reach, box.max().array() + reach});
  const auto isLeftOut = [&](PartId other) {
    return other == part || scene.isExcluded(part, other);
  };
  others.erase(std::remove_if(others.begin(), others.end(), isLeftOut), others.end());
  return others;
}

}  // namespace octobb::assembly
