#pragma once

namespace octobb {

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
