#include <gtest/gtest.h>
#include <octobb/parallel.h>

#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "parallel/pool.h"

namespace octobb {
namespace {

class Parallel : public testing::Test {
  void TearDown() override {
    setParallelFor({});
    setThreadCount(0);
  }
};

TEST_F(Parallel, RunsEachTaskOnceEvenWhenNested) {
  std::vector<int> runs(40 * 25);
  parallelFor(40,
              [&](std::size_t i) { parallelFor(25, [&](std::size_t j) { ++runs[25 * i + j]; }); });
  EXPECT_EQ(runs, std::vector<int>(runs.size(), 1));
}

TEST_F(Parallel, OneThreadIsTheCallers) {
  setThreadCount(1);
  EXPECT_EQ(threadCount(), 1);
  const std::thread::id caller = std::this_thread::get_id();
  parallelFor(100, [&](std::size_t) { EXPECT_EQ(std::this_thread::get_id(), caller); });
  EXPECT_THROW(setThreadCount(-1), std::invalid_argument);
}

TEST_F(Parallel, RethrowsTheFailureOfLowestIndex) {
  try {
    parallelFor(100, [](std::size_t i) {
      if (i % 10 == 7) throw std::runtime_error(std::to_string(i));
    });
    FAIL();
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "7");
  }
}

TEST_F(Parallel, AScopeMayKeepItsTasksFromThePool) {
  int calls = 0, runs = 0;
  setParallelFor([&](std::size_t, const std::function<void(std::size_t)>&) { ++calls; });
  {
    const OneThread outer;
    const OneThread unwanted(false);
    parallelFor(5, [&](std::size_t) { ++runs; });
  }
  EXPECT_EQ(runs, 5);
  EXPECT_EQ(calls, 0);
  const OneThread unwanted(false);
  parallelFor(5, [](std::size_t) {});
  EXPECT_EQ(calls, 1);
}

TEST_F(Parallel, AProgramsOwnPoolIsNeverEnteredTwice) {
  int calls = 0;
  setParallelFor([&](std::size_t count, const std::function<void(std::size_t)>& task) {
    ++calls;
    for (std::size_t i = count; i-- > 0;) task(i);
  });
  int tasks = 0;
  parallelFor(3, [&](std::size_t) { parallelFor(4, [&](std::size_t) { ++tasks; }); });
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(tasks, 12);
}

}  // namespace
}  // namespace octobb
