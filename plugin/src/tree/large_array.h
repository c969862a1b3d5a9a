// Page faults are a fifth of the time that a large tree takes to build. These arrays have fewer.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

namespace octobb::tree {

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

template <class T>
using LargeArray = std::vector<T, UninitializedAllocator<T>>;

/// A hint to the system, which may ignore it.
void preferHugePages(void* memory, std::size_t bytes);

template <class Vector>
void reserveLarge(Vector& vector, std::size_t count) {
  vector.reserve(count);
  preferHugePages(vector.data(), count * sizeof(typename Vector::value_type));
}

template <class T>
LargeArray<T> largeArray(std::size_t count) {
  LargeArray<T> array;
  reserveLarge(array, count);
  array.resize(count);
  return array;
}

}  // namespace octobb::tree
