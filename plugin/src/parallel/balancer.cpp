#include "parallel/balancer.h"

#include <octobb/parallel.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <utility>

#include "parallel/pool.h"

namespace octobb {
namespace {

using Clock = std::chrono::steady_clock;

// Seconds. Less work than this is done before another thread has woken up.
constexpr double kLeastShare = 5e-5;
// Share of a thread's work. An item that costs more could keep the others waiting if it came last.
constexpr double kCostly = 0.02;

float secondsSince(Clock::time_point& start) {
  const Clock::time_point before = std::exchange(start, Clock::now());
  return std::chrono::duration<float>(start - before).count();
}

}  // namespace

void Balancer::run(std::vector<float>& costs, FunctionRef<void(std::size_t)> work) {
  if (costs.empty()) return;
  const double total = std::accumulate(costs.begin(), costs.end(), 0.0);
  const std::size_t useful = std::min(costs.size(), static_cast<std::size_t>(total / kLeastShare));
  const std::size_t threads = useful < 2 ? 1 : std::min(useful, tasksAtOnce());
  if (threads == 1) {
    Clock::time_point start = Clock::now();
    for (std::size_t i = 0; i < costs.size(); ++i) work(i);
    return std::fill(costs.begin(), costs.end(), secondsSince(start) / float(costs.size()));
  }
  if (shares_.size() != threads) shares_ = std::vector<Share>(threads);
  deal(costs, total);
  const auto workFrom = [&](std::size_t own) {
    Clock::time_point start = Clock::now();
    for (std::size_t k = 0; k < threads; ++k) {
      Share& share = shares_[(own + k) % threads];
      for (std::size_t at = share.next++; at < share.end; at = share.next++) {
        work(order_[at]);
        costs[order_[at]] = secondsSince(start);
      }
    }
  };
  parallelFor(threads, std::cref(workFrom));
}

void Balancer::deal(const std::vector<float>& costs, double total) {
  order_.resize(costs.size());
  std::iota(order_.begin(), order_.end(), 0);
  const double each = total / double(shares_.size());
  double dealt = 0;
  std::size_t end = 0;
  for (std::size_t k = 0; k < shares_.size(); ++k) {
    const std::size_t begin = end;
    const bool isLast = k + 1 == shares_.size();
    while (end < costs.size() && (isLast || dealt + costs[end] / 2 < double(k + 1) * each)) {
      dealt += costs[end++];
    }
    shares_[k].next = begin;
    shares_[k].end = end;
    std::uint32_t* const first = order_.data() + begin;
    std::uint32_t* const cheap = std::partition(
        first, order_.data() + end, [&](std::uint32_t i) { return costs[i] > kCostly * each; });
    std::sort(first, cheap, [&](std::uint32_t x, std::uint32_t y) { return costs[x] > costs[y]; });
  }
}

}  // namespace octobb
