#pragma once

#include <algorithm>
#include <limits>

#include "octree/bounds.h"
#include "simd/octree_kernels.h"

namespace octobb::octree {

/// A box moving along a segment. A ray is a box of no size; the segment may have no length.
class Sweep {
 public:
  /// `lo` and `hi` are the box's corners, relative to the point that goes from `from` to `to`.
  Sweep(const Vec3& from, const Vec3& to, const Vec3& lo, const Vec3& hi) {
    const Bounds start = enclose(from + lo, from + hi).sanitised();
    const Bounds finish = enclose(to + lo, to + hi).sanitised();
    const bool valid = !start.isEmpty() && !finish.isEmpty();
    bounds_ = valid ? start.merged(finish) : Bounds::empty();
    start_ = start;
    // A finite pace keeps 0 * infinity out. enclose() leaves enough room for a box that runs
    // along a face to take longer than the whole sweep to pass it.
    constexpr double kSlowest = std::numeric_limits<float>::max();
    const auto paceOn = [&](int axis) {
      return float(std::clamp(1 / (to[axis] - from[axis]), -kSlowest, kSlowest));
    };
    pace_ = Lanes(paceOn(0), paceOn(1), paceOn(2), 0);
    for (int axis = 0; axis < 3; ++axis) {
      const bool backwards = pace_[axis] < 0;
      lanes_.leading[axis] = backwards ? start.lo[axis] : start.hi[axis];
      lanes_.trailing[axis] = backwards ? start.hi[axis] : start.lo[axis];
      lanes_.pace[axis] = pace_[axis];
    }
  }

  /// The box around the whole motion; empty if anything given was NaN.
  const Bounds& bounds() const { return bounds_; }
  const simd::SweepLanes& lanes() const { return lanes_; }

  /// Never false of a box that is met. `box` is finite and not empty.
  bool meets(const Bounds& box) const {
    const Lanes atLow = (box.lo - start_.hi) * pace_;
    const Lanes atHigh = (box.hi - start_.lo) * pace_;
    // The spare lane holds the sweep's own span of time, from 0 to 1.
    const float enter = greatestLane(atLow.min(atHigh));
    const float leave = leastLane(atLow.max(atHigh) + (1 - onAxes(1)));
    return enter <= leave * simd::kSweepAllowance;
  }

 private:
  Bounds bounds_;
  Bounds start_;
  Lanes pace_;
  simd::SweepLanes lanes_{};
};

}  // namespace octobb::octree
