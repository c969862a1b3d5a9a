// Scans of an octree cell's list of boxes, a vector of boxes at a time.
#pragma once

#include <cstddef>
#include <cstdint>

namespace octobb::simd {

/// Kernels may read and write this many elements past the last one in use.
constexpr std::size_t kColumnPadding = 16;

/// A tag is an object's number above three flags. Flag k says that the box starts below the cell
/// on axis k. Two boxes that share a flag also meet in a lower cell, and are reported there.
constexpr int kFlagBits = 3;
constexpr std::uint32_t kFlagMask = (1u << kFlagBits) - 1;

/// Boxes by column: low x, y, z, then high x, y, z, each `stride` floats after the last.
struct BoxColumns {
  float* faces;
  std::uint32_t* tags;
  std::size_t stride;
  std::size_t count;
};

/// A box that travels from time 0 to time 1. Along an axis it reaches a face at `x` at the time
/// (x - leading) * pace, and has passed it at (x - trailing) * pace.
struct SweepLanes {
  float leading[4];
  float trailing[4];
  float pace[4];
};
/// Covers the relative rounding error of those times, which is under five float epsilons.
constexpr float kSweepAllowance = 1 + 1e-6f;

// A single box is eight floats: its low corner, one spare, its high corner, one spare.
// The functions that take `ids` write objects' numbers there, and return how many.

/// The boxes that overlap `box` and share none of `flags`.
std::size_t findOverlaps(const BoxColumns& list, const float* box, std::uint32_t flags,
                         std::uint32_t* ids);

/// The same, without those that overlap `former`.
std::size_t findNewOverlaps(const BoxColumns& list, const float* box, const float* former,
                            std::uint32_t flags, std::uint32_t* ids);

/// The boxes that the sweep meets.
std::size_t findSwept(const BoxColumns& list, const SweepLanes& sweep, std::uint32_t* ids);

/// Pairs row `row` with each earlier row that it overlaps and shares no flag with, and goes on with
/// the next row while `room` is sure to last. Advances `row`. `room` is at least `list.count`.
std::size_t findPairs(const BoxColumns& list, std::size_t& row, std::size_t room,
                      std::uint32_t* ids, std::uint32_t* partners);

/// The row of an object that is in the list.
std::size_t findRow(const BoxColumns& list, std::uint32_t id);

/// Copies the boxes that reach `plane` to `above`, and keeps in `list` those that start below it.
void partitionBoxes(BoxColumns& list, int axis, float plane, BoxColumns& above);

}  // namespace octobb::simd
