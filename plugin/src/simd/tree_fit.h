// The tree builder's inner loops. They give the same bits on every target.
#pragma once

#include <array>
#include <cstdint>

#include "simd/layout.h"

namespace octobb::simd {

/// A vertex in tree space. The fourth float is zero.
struct alignas(16) FitVertex {
  float at[4];
};

/// A triangle, and the place that stands for it in the frame of the box that is being split.
struct alignas(16) Key {
  // Keys are loaded as four floats. This bit keeps the last from being a slow denormal.
  static constexpr std::uint32_t kMark = 1u << 30;

  float at[3];
  std::uint32_t markedTriangle;

  std::uint32_t triangle() const { return markedTriangle & ~kMark; }
};

/// Triangles that are to share a box. Lengths are along the axes of the box being split.
struct Run {
  Key* keys;
  std::uint32_t count;
  float low[4], high[4];  // the region that the split rules measure and cut
  float meanSide[4];      // the mean extent of a triangle
};

struct FitInput {
  const FitVertex* vertices;
  const std::array<std::uint32_t, 3>* triangles;
  /// False for the paper's fit: covariance axes alone, centroid keys, and the box as the region.
  bool repaired;
};

/// Fits a box to each of one to eight runs, into the lanes of `node`, and gives each run its keys
/// and region in the frame of its own box.
void fitBoxes(const FitInput& input, Run* runs, int count, Node& node);

/// Makes the run's region the box around its keys.
void boundKeys(Run& run);

}  // namespace octobb::simd
