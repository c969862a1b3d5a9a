#pragma once

#include <cstddef>

namespace octobb {

/// Starts to bring objects into the cache. Misses that are asked for together overlap in time.
template <class T>
inline __attribute__((always_inline)) void prefetch(const T* first, std::size_t count = 1) {
  constexpr std::size_t kCacheLine = 64;
  const char* bytes = reinterpret_cast<const char*>(first);
  for (std::size_t at = 0; at < count * sizeof(T); at += kCacheLine) __builtin_prefetch(bytes + at);
  const bool mayEndOnFurtherLine = alignof(T) < kCacheLine && count * sizeof(T) > alignof(T);
  if (mayEndOnFurtherLine) __builtin_prefetch(bytes + count * sizeof(T) - 1);
  // GCC drops a function that does nothing but prefetch.
  asm volatile("");
}

}  // namespace octobb
