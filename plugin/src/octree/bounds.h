// The octree's boxes. They are floats rounded outwards, so they only ever reject.
#pragma once

#include <octobb/types.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>

namespace octobb::octree {

using Id = std::uint32_t;
/// x, y, z and a zero, so that Eigen works on whole registers.
using Lanes = Eigen::Array4f;

constexpr float kInfinity = std::numeric_limits<float>::infinity();
/// Coordinates are clamped to this, so that sums and differences of them stay finite.
constexpr float kFarthest = 1e30f;

/// Reads x, y and z from four floats. Masking the fourth keeps it one load: a register that is put
/// together from single floats in memory stalls the processor.
inline Lanes loadCorner(const float* four) {
  constexpr std::uint32_t kCornerMask[4] = {~0u, ~0u, ~0u, 0};
  std::array<std::uint32_t, 4> bits;
  std::memcpy(bits.data(), four, sizeof bits);
  for (int i = 0; i < 4; ++i) bits[i] &= kCornerMask[i];
  Lanes corner;
  std::memcpy(corner.data(), bits.data(), sizeof bits);
  return corner;
}

inline Lanes onAxes(float value) { return loadCorner(Lanes(Lanes::Constant(value)).data()); }

// Eigen's minCoeff() and maxCoeff() take the lanes one at a time.
inline float leastLane(const Lanes& lanes) {
  const Lanes halves = lanes.min(lanes.reverse());
  return std::min(halves[0], halves[1]);
}
inline float greatestLane(const Lanes& lanes) { return -leastLane(-lanes); }

struct Bounds {
  Lanes lo;
  Lanes hi;

  static Bounds empty() { return {onAxes(kInfinity), onAxes(-kInfinity)}; }
  static Bounds everything() { return {onAxes(-kFarthest), onAxes(kFarthest)}; }

  /// True of empty(). Pass other boxes through sanitised() first.
  bool isEmpty() const { return lo.x() > hi.x(); }
  const float* data() const { return lo.data(); }

  bool overlaps(const Bounds& other) const {
    return leastLane(hi.min(other.hi) - lo.max(other.lo)) >= 0;
  }

  /// True if `inner` is inside, with no face more than `slack` in. False if it holds a NaN.
  bool fits(const Bounds& inner, float slack) const {
    const Lanes below = inner.lo - lo;
    const Lanes above = hi - inner.hi;
    const Lanes excessBelow = below - below.max(0.0f).min(slack);
    const Lanes excessAbove = above - above.max(0.0f).min(slack);
    return (excessBelow.abs() + excessAbove.abs()).sum() == 0;
  }

  Bounds grown(float margin) const {
    const Lanes step = onAxes(margin);
    return {lo - step, hi + step};
  }
  Bounds merged(const Bounds& other) const { return {lo.min(other.lo), hi.max(other.hi)}; }
  Bounds clipped(const Bounds& other) const { return {lo.max(other.lo), hi.min(other.hi)}; }

  /// This box with finite corners, or empty() if it is inverted or holds a NaN.
  Bounds sanitised() const {
    if (!(lo.x() <= hi.x() && lo.y() <= hi.y() && lo.z() <= hi.z())) return empty();
    const Bounds all = everything();
    return {lo.max(all.lo).min(all.hi), hi.max(all.lo).min(all.hi)};
  }

  Box toBox() const {
    return {lo.head<3>().cast<double>().matrix(), hi.head<3>().cast<double>().matrix()};
  }
};
static_assert(sizeof(Bounds) == 8 * sizeof(float), "the kernels read a box as eight floats");

/// A float box that holds the box between two corners, with room to spare on every side. Each
/// corner is x, y, z and a fourth value that is ignored. The result is not yet sanitised.
inline Bounds enclose(const double* lo, const double* hi) {
  using Limits = std::numeric_limits<float>;
  static_assert(Limits::is_iec559, "a double beyond the range of floats must become infinite");
  const auto narrow = [](const double* corner) -> Lanes {
    return Eigen::Map<const Eigen::Array4d>(corner).cast<float>();
  };
  constexpr float kLess = 1 - Limits::epsilon();
  constexpr float kMore = 1 + Limits::epsilon();
  const Lanes low = narrow(lo);
  const Lanes high = narrow(hi);
  const Lanes lower = (low * kLess).min(low * kMore) - Limits::min();
  const Lanes higher = (high * kLess).max(high * kMore) + Limits::min();
  return {loadCorner(lower.data()), loadCorner(higher.data())};
}

inline Bounds enclose(const Vec3& lo, const Vec3& hi) {
  const std::array<double, 4> low{lo.x(), lo.y(), lo.z(), 0};
  const std::array<double, 4> high{hi.x(), hi.y(), hi.z(), 0};
  return enclose(low.data(), high.data());
}

}  // namespace octobb::octree
