#include <octobb/parallel.h>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <exception>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>

#include "parallel/pool.h"

namespace octobb {
namespace {

struct Pool {
  tbb::task_arena arena;
  int threads = arena.max_concurrency();
  const int cores = threads;
  ParallelFor custom;
};

Pool& pool() {
  static Pool instance;
  return instance;
}

thread_local bool staysOnThread = false;

// Keeps exceptions out of the pool, which may be a program's own.
class GuardedTask {
 public:
  explicit GuardedTask(const std::function<void(std::size_t)>& task) : task_(task) {}

  void operator()(std::size_t index) {
    const OneThread noNesting;
    try {
      task_(index);
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!failure_ || index < failedIndex_) {
        failure_ = std::current_exception();
        failedIndex_ = index;
      }
    }
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  const std::function<void(std::size_t)>& task_;
  std::mutex mutex_;
  std::exception_ptr failure_;
  std::size_t failedIndex_ = 0;
};

}  // namespace

OneThread::OneThread(bool isWanted) : before_(staysOnThread) {
  staysOnThread = before_ || isWanted;
}

OneThread::~OneThread() { staysOnThread = before_; }

void setThreadCount(int count) {
  if (count < 0) {
    throw std::invalid_argument("the thread count is negative: " + std::to_string(count));
  }
  Pool& shared = pool();
  shared.arena.terminate();
  shared.arena.initialize(count > 0 ? count : int{tbb::task_arena::automatic});
  shared.threads = shared.arena.max_concurrency();
}

int threadCount() { return pool().threads; }

std::size_t tasksAtOnce() {
  const Pool& shared = pool();
  return shared.custom ? std::max({2, shared.threads, shared.cores}) : shared.threads;
}

void setParallelFor(ParallelFor run) { pool().custom = std::move(run); }

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count == 1) return task(0);
  GuardedTask guarded(task);
  if (count == 0 || staysOnThread || tasksAtOnce() == 1) {
    for (std::size_t i = 0; i < count; ++i) guarded(i);
  } else if (pool().custom) {
    pool().custom(count, std::ref(guarded));
  } else {
    // Isolated, so that a thread which holds a lock while it waits takes on no task that needs it.
    pool().arena.execute([&] {
      tbb::this_task_arena::isolate(
          [&] { tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) { guarded(i); }); });
    });
  }
  guarded.rethrow();
}

}  // namespace octobb
