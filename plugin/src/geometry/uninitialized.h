#pragma once

#include <memory>
#include <new>

namespace octobb {

/// Lets a vector grow without zeroing, so that its pages are first touched by the threads that
/// fill them.
template <class T>
struct UninitializedAllocator : std::allocator<T> {
  template <class U>
  struct rebind {
    using other = UninitializedAllocator<U>;
  };
  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }
};

}  // namespace octobb
