// Where a crowded cell is cut.
#pragma once

#include <cstddef>

#include "octree/alist1.h"
#include "octree/bounds.h"

namespace octobb::octree {

/// One plane for each axis, near the median of the boxes' parts within `region`, or infinity where
/// the axis is not to be cut. It cuts no more axes than it takes to bring F down to `fmax`.
Lanes medianPlanes(const Alist1& list, const Bounds& region, std::size_t fmax);

/// The planes that cut the part of `region` within `world` into eight equal cells.
Lanes octantPlanes(const Bounds& region, const Bounds& world);

}  // namespace octobb::octree
