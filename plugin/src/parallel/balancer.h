// Shares out work that comes back in every step, in items of very different cost.
#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "geometry/function_ref.h"

namespace octobb {

/// Each thread gets a run of neighbouring items, much the same in every step, so that their data
/// stays in its cache. It does the costly ones first, and then helps the others with their cheap.
class Balancer {
 public:
  /// Calls `work(i)` once for each of `costs`, on any threads. They are the seconds that the items
  /// took last time, or any guess. They are replaced by what they take now, if that may matter.
  void run(std::vector<float>& costs, FunctionRef<void(std::size_t)> work);

 private:
  // Aligned so that no two threads count in one cache line.
  struct alignas(64) Share {
    std::atomic<std::size_t> next;
    std::size_t end;
  };

  void deal(const std::vector<float>& costs, double total);

  std::vector<std::uint32_t> order_;
  std::vector<Share> shares_;
};

}  // namespace octobb
