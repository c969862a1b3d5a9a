#pragma once

#include <octobb/parallel.h>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace octobb {

/// Calls `produce(i, results)` for each i below `count`, on all cores, and returns what the calls
/// append, in the order of i. A thread takes at least `leastRun` items at a time.
template <class Result, class Produce>
std::vector<Result> collectInOrder(std::size_t count, std::size_t leastRun,
                                   const Produce& produce) {
  // Enough for threads to even out items of very different cost.
  constexpr std::size_t kMostRuns = 1024;
  const std::size_t run = std::max(leastRun, count / kMostRuns + 1);
  std::vector<std::vector<Result>> runs((count + run - 1) / run);
  parallelFor(runs.size(), [&](std::size_t index) {
    std::vector<Result> results;
    const std::size_t end = std::min(count, (index + 1) * run);
    for (std::size_t i = index * run; i < end; ++i) produce(i, results);
    runs[index] = std::move(results);
  });
  std::vector<Result> all;
  for (const std::vector<Result>& results : runs) {
    all.insert(all.end(), results.begin(), results.end());
  }
  return all;
}

}  // namespace octobb
