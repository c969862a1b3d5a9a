#include "benchmarks/measure/race.h"

#include <algorithm>
#include <cmath>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "support/stopwatch.h"

namespace octobb::benchmarks {
namespace {

constexpr std::size_t kCasesAtATime = 4;  // even, since cases often alternate in kind
constexpr int kLeastRounds = 2;
constexpr int kMostRounds = 7;
constexpr double kEnoughSeconds = 0.6;    // for all the rounds of a race
constexpr double kShortestRound = 0.004;  // seconds: well above the clock's grain

double timeRound(std::size_t cases, const Runner& runner) {
  const support::Stopwatch watch;
  double done = 0;
  for (std::size_t laps = 1; done == 0 || watch.seconds() < kShortestRound; laps *= 2) {
    for (std::size_t lap = 0; lap < laps; ++lap) {
      for (std::size_t i = 0; i < cases; ++i) runner(i);
    }
    done += double(laps * cases);
  }
  return watch.seconds() / done;
}

// This also warms the caches, and does what a library leaves until first use.
std::vector<std::vector<double>> collectAnswers(std::size_t cases,
                                                const std::vector<Runner>& runners,
                                                double patience) {
  std::vector<std::vector<double>> answers(runners.size());
  std::vector<double> spent(runners.size(), 0);
  for (std::size_t i = 0; i < cases; ++i) {
    for (std::size_t r = 0; r < runners.size(); ++r) {
      const support::Stopwatch watch;
      answers[r].push_back(runners[r](i));
      spent[r] += watch.seconds();
    }
    if ((i + 1) % kCasesAtATime != 0) continue;
    if (*std::max_element(spent.begin(), spent.end()) > patience) break;
  }
  return answers;
}

}  // namespace

RaceResult race(std::size_t cases, const std::vector<Runner>& runners, double patience) {
  RaceResult result{std::vector<double>(runners.size(), INFINITY),
                    collectAnswers(cases, runners, patience)};
  const support::Stopwatch watch;
  for (int round = 0; round < kMostRounds; ++round) {
    if (round >= kLeastRounds && watch.seconds() > kEnoughSeconds) break;
    for (std::size_t r = 0; r < runners.size(); ++r) {
      const double seconds = timeRound(result.answers[r].size(), runners[r]);
      result.seconds[r] = std::min(result.seconds[r], seconds);
    }
  }
  return result;
}

double heapBytes() {
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
  const struct mallinfo2 heap = mallinfo2();
  return double(heap.uordblks + heap.hblkhd);
#else
  return 0;
#endif
}

}  // namespace octobb::benchmarks
