// What the rest of the project may ask of the threads, beyond <octobb/parallel.h>.
#pragma once

#include <cstddef>

namespace octobb {

/// How many tasks parallelFor() can run at once. For a program's own pool it is a guess.
std::size_t tasksAtOnce();

/// While it lives, and if it is wanted, this thread's calls of parallelFor() stay on this thread.
class OneThread {
 public:
  explicit OneThread(bool isWanted = true);
  OneThread(const OneThread&) = delete;
  OneThread& operator=(const OneThread&) = delete;
  ~OneThread();

 private:
  bool before_;
};

}  // namespace octobb
