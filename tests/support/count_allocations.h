// Replaces operator new with one that counts. Include it in one file of a program of its own.
#pragma once

#include <cstdlib>
#include <new>

inline thread_local std::size_t allocations = 0;

// NOLINTBEGIN(misc-definitions-in-headers)
// Kept out of line, or the compiler would see free() called on memory from new.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes + 1)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(bytes + 1);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
  std::free(memory);
}
// NOLINTEND(misc-definitions-in-headers)
