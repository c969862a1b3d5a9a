#include "parallel/balancer.h"

#include <gtest/gtest.h>
#include <octobb/parallel.h>

#include <random>

namespace octobb {
namespace {

class Balancing : public testing::Test {
 protected:
  /// A pool that runs its tasks one after another, and so shows what each would begin with.
  void useLazyPool() {
    setParallelFor([this](std::size_t count, const std::function<void(std::size_t)>& task) {
      ++poolCalls;
      for (std::size_t i = 0; i < count; ++i) task(i);
    });
  }
  void TearDown() override {
    setParallelFor({});
    setThreadCount(0);
  }

  Balancer balancer;
  int poolCalls = 0;
};

TEST_F(Balancing, DoesEachItemOnceWhateverTheCosts) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    if (round % 50 == 0) setThreadCount(1 + round / 25);
    std::vector<float> costs(random() % 300);
    for (float& cost : costs) {
      cost = random() % 50 == 0 ? float(round % 3) : 1e-6f * float(random() % 4);
    }
    std::vector<int> runs(costs.size());
    balancer.run(costs, [&](std::size_t i) { ++runs[i]; });
    EXPECT_EQ(runs, std::vector<int>(costs.size(), 1)) << round;
  }
}

TEST_F(Balancing, BeginsWithTheCostliestAndTakesOverWhatOthersLeave) {
  useLazyPool();
  std::vector<float> costs(1000, 1e-6f);
  costs[7] = 4e-5f;
  costs[3] = 2e-5f;
  std::vector<std::size_t> order;
  balancer.run(costs, [&](std::size_t i) { order.push_back(i); });
  EXPECT_EQ(poolCalls, 1);
  ASSERT_EQ(order.size(), costs.size());
  EXPECT_EQ(order[0], 7u);
  EXPECT_EQ(order[1], 3u);
}

TEST_F(Balancing, LeavesThePoolAloneForLittleWork) {
  useLazyPool();
  for (std::vector<float> costs : {std::vector<float>(20, 1e-6f), std::vector<float>{1}}) {
    std::size_t done = 0;
    balancer.run(costs, [&](std::size_t) { ++done; });
    EXPECT_EQ(done, costs.size());
  }
  EXPECT_EQ(poolCalls, 0);
}

}  // namespace
}  // namespace octobb
