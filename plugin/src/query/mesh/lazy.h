#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace octobb::query {

/// A value that the first thread to need it makes. `T` may be incomplete.
template <class T>
class Lazy {
 public:
  /// `make` returns a std::shared_ptr to the value. If it throws, the next call tries again.
  template <class Make>
  const T& get(Make make) const {
    if (const T* ready = ready_.load(std::memory_order_acquire)) return *ready;
    const std::lock_guard lock(mutex_);
    if (!value_) value_ = make();
    ready_.store(value_.get(), std::memory_order_release);
    return *value_;
  }

 private:
  mutable std::atomic<const T*> ready_{nullptr};
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const T> value_;
};

}  // namespace octobb::query
