// How a box's triangles are shared among its children.
#pragma once

#include <octobb/mesh.h>

#include <array>

#include "simd/tree_fit.h"

namespace octobb::tree {

/// The paper's six rules: how many planes cut a box with sides a >= b >= c, longest side first.
int planeCount(float a, float b, float c);

struct Children {
  std::array<simd::Run, simd::kLanes> runs;
  int count = 0;
};

/// Reorders the keys of a run that is too long for a leaf into two to eight runs. `depth` is the
/// level of its box in the tree.
Children splitRun(const simd::Run& run, TreeSplit split, int depth);

}  // namespace octobb::tree
