// What the float kernels must allow for, and how lengths are handed to them.
#pragma once

#include <octobb/types.h>

#include <algorithm>
#include <limits>

namespace octobb::tree {

/// The error of any length that a kernel works out, as a share of the sizes involved: a few float
/// roundings each in the corners, the box axes, the motion and the test, with room to spare.
constexpr double kFloatError = 2e-6;

/// The error of a point that is moved in double, as a share of its distance from the origin.
constexpr double kDoubleError = 8 * std::numeric_limits<double>::epsilon();

/// A limit in a kernel's unit, where nothing is longer than two. A negative one stays negative.
inline float kernelLimit(double limit) {
  return limit < 0 ? -1 : static_cast<float>(std::min(limit, 2.0));
}

inline void storeFloats(const Vec3& vector, float* to) {
  for (int k = 0; k < 3; ++k) to[k] = static_cast<float>(vector[k]);
}

}  // namespace octobb::tree
