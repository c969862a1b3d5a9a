// Puts std::thread in the place of oneTBB, whose synchronisation ThreadSanitizer cannot see.
#include <gtest/gtest.h>
#include <octobb/parallel.h>

#include <thread>
#include <vector>

namespace octobb::test {
namespace {

// A fixed share for each thread: a common counter would let one of them take every short task.
void runOnPlainThreads(std::size_t count, const std::function<void(std::size_t)>& task) {
  const std::size_t stride = threadCount();
  const auto runShare = [&](std::size_t first) {
    for (std::size_t i = first; i < count; i += stride) task(i);
  };
  std::vector<std::thread> threads;
  for (std::size_t first = 1; first < stride; ++first) threads.emplace_back(runShare, first);
  runShare(0);
  for (std::thread& thread : threads) thread.join();
}

class PlainThreads : public testing::Environment {
  void SetUp() override { setParallelFor(runOnPlainThreads); }
};

const testing::Environment* const kPlainThreads =
    testing::AddGlobalTestEnvironment(new PlainThreads);

}  // namespace
}  // namespace octobb::test
