#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace octobb::benchmarks {

/// Answers case i. The answers are kept, to be compared with other runners'.
using Runner = std::function<double(std::size_t i)>;

struct RaceResult {
  std::vector<double> seconds;               ///< For one case, by runner.
  std::vector<std::vector<double>> answers;  ///< By runner, and then by case.
};

/// Runs the same cases on every runner by turns, and keeps each one's best round. If a runner would
/// take more than `patience` seconds for a round, all of them run only the cases up to there.
RaceResult race(std::size_t cases, const std::vector<Runner>& runners, double patience = 0.25);

/// The bytes that the whole process has allocated and not freed; zero where that is unknown.
double heapBytes();

}  // namespace octobb::benchmarks
