#pragma once

#include <cstddef>
#include <functional>

namespace octobb {

/// Calls `task(i)` once for each i below `count`, on any threads, and returns when all are done.
using ParallelFor =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

/// Limits the threads that octobb works on. Zero, the default, means one for each core that the
/// process may use. Results never depend on it. Call it while no other thread is inside octobb.
void setThreadCount(int count);
int threadCount();

/// Hands octobb's parallel work to the program's own pool; an empty function takes it back.
/// Calls to `run` are never nested. Call it while no other thread is inside octobb.
void setParallelFor(ParallelFor run);

/// Runs tasks as octobb does. A call from inside a task runs on that task's thread. If tasks
/// throw, the exception of the lowest index is rethrown after all have ended.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace octobb
