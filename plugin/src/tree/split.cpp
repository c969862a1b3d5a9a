#include "tree/split.h"

#include <algorithm>
#include <utility>

#include "tree/obb_tree.h"

namespace octobb::tree {
namespace {

using simd::Key;
using simd::Run;

// Cuts through the middle can be as lopsided as the mesh is. From this level on runs are halved by
// count, which ends any mesh within kMaxDepth.
constexpr int kMedianDepth = 32;
static_assert(kMaxTriangles < std::uint64_t{1} << (kMaxDepth - kMedianDepth));

float sideOf(const Run& run, int axis) { return run.high[axis] - run.low[axis]; }

std::array<int, 3> axesByLength(const Run& run) {
  const float x = sideOf(run, 0);
  const float y = sideOf(run, 1);
  const float z = sideOf(run, 2);
  std::array<int, 3> axes{};
  axes[int{x < y} + int{x < z}] = 0;
  axes[int{y <= x} + int{y < z}] = 1;
  axes[int{z <= x} + int{z <= y}] = 2;
  return axes;
}

// Half the area of the box that the run's triangles are likely to need.
float likelyArea(const Run& run) {
  const float x = sideOf(run, 0) + run.meanSide[0];
  const float y = sideOf(run, 1) + run.meanSide[1];
  const float z = sideOf(run, 2) + run.meanSide[2];
  return x * y + y * z + z * x;
}

// Moves the keys below the plane to the front and counts them, with no branch to mispredict.
std::uint32_t partitionKeys(const Run& run, int axis, float plane) {
  Key* front = run.keys;
  for (Key *key = run.keys, *end = key + run.count; key != end; ++key) {
    const bool below = key->at[axis] < plane;
    std::swap(*key, *front);
    front += below ? 1 : 0;
  }
  return static_cast<std::uint32_t>(front - run.keys);
}

// Leaves the first `count` keys in `run`, and makes the rest a new child.
void divide(Run& run, std::uint32_t count, Children& children) {
  Run& rest = children.runs[children.count++];
  rest = run;
  rest.keys += count;
  rest.count -= count;
  run.count = count;
}

void cutAtMedian(Run& run, int axis, Children& children) {
  const std::uint32_t half = run.count / 2;
  std::nth_element(
      run.keys, run.keys + half, run.keys + run.count, [axis](const Key& a, const Key& b) {
        return std::pair(a.at[axis], a.markedTriangle) < std::pair(b.at[axis], b.markedTriangle);
      });
  divide(run, half, children);
}

// Cuts one child by the rules, with at most `maxPlanes` planes. It keeps one piece, and the others
// become the last children.
void cutChild(Run& child, int maxPlanes, Children& children) {
  const std::array<int, 3> axes = axesByLength(child);
  const int planes = std::min(maxPlanes, planeCount(sideOf(child, axes[0]), sideOf(child, axes[1]),
                                                    sideOf(child, axes[2])));
  const int firstNew = children.count;
  for (int i = 0; i < planes; ++i) {
    const int axis = axes[i];
    const float middle = 0.5f * (child.low[axis] + child.high[axis]);
    const auto cut = [&](Run& piece) {
      const std::uint32_t below = partitionKeys(piece, axis, middle);
      if (below > 0 && below < piece.count) divide(piece, below, children);
    };
    const int end = children.count;
    cut(child);
    for (int piece = firstNew; piece < end; ++piece) cut(children.runs[piece]);
  }
  if (children.count == firstNew) cutAtMedian(child, axes[0], children);
}

// The child of largest area among those too long for a leaf, if there is one.
Run* largestInnerChild(Children& children) {
  Run* largest = nullptr;
  float largestArea = -1;
  for (int i = 0; i < children.count; ++i) {
    Run& child = children.runs[i];
    const float area = child.count > simd::kLanes ? likelyArea(child) : -1;
    largest = area > largestArea ? &child : largest;
    largestArea = std::max(area, largestArea);
  }
  return largest;
}

// As many planes as the free lanes have room for, and no more than it takes to make leaves.
int affordablePlanes(const Run& child, int freeLanes) {
  if (freeLanes >= 7 && child.count > 4 * simd::kLanes) return 3;
  return freeLanes >= 3 && child.count > 2 * simd::kLanes ? 2 : 1;
}

void fillLanes(Children& children) {
  while (Run* child = largestInnerChild(children)) {
    const int firstNew = children.count;
    cutChild(*child, affordablePlanes(*child, simd::kLanes - children.count), children);
    if (children.count == simd::kLanes) return;
    if (child->count > simd::kLanes) simd::boundKeys(*child);
    for (int i = firstNew; i < children.count; ++i) {
      if (children.runs[i].count > simd::kLanes) simd::boundKeys(children.runs[i]);
    }
  }
}

}  // namespace

int planeCount(float a, float b, float c) {
  if (a >= 5 * b) return 1;            // 1: a rod
  if (b >= 5 * c) return 2;            // 2: a plate
  if (a <= 2 * c) return 3;            // 3: a block
  return b > c && a <= 2 * b ? 2 : 1;  // 4; else 5 and 6
}

Children splitRun(const Run& run, TreeSplit split, int depth) {
  Children children;
  Run& whole = children.runs[children.count++];
  whole = run;
  if (depth >= kMedianDepth) {
    cutAtMedian(whole, axesByLength(whole)[0], children);
  } else if (split == TreeSplit::kDynamic) {
    fillLanes(children);
  } else {
    cutChild(whole, split == TreeSplit::kPaper ? 3 : 1, children);
  }
  return children;
}

}  // namespace octobb::tree
