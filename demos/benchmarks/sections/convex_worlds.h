// Whole steps of ordinary convex worlds: stock Bullet against the same program with two lines
// changed. Bodies are kept awake, so that both do the same work.
#pragma once

#include <string>
#include <vector>

namespace octobb::benchmarks {

/// Mean milliseconds a step, the first step included.
struct ConvexWorldTimes {
  double stock, octobb;
};

std::vector<std::string> convexWorldNames();

/// Steps the two worlds by turns, so that a busy machine slows both. Throws std::invalid_argument
/// for an unknown name.
ConvexWorldTimes timeConvexWorld(const std::string& name, int steps = 300);

}  // namespace octobb::benchmarks
