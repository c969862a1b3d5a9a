#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace octobb::geometry {

/// Union-find. A set is named by its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count = 0) { reset(count); }

  /// Makes each of `count` members a set of its own.
  void reset(std::size_t count) {
    parent_.resize(count);
    std::iota(parent_.begin(), parent_.end(), 0u);
  }

  std::uint32_t find(std::uint32_t member) {
    while (parent_[member] != member) {
      parent_[member] = parent_[parent_[member]];
      member = parent_[member];
    }
    return member;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t rootA = find(a);
    const std::uint32_t rootB = find(b);
    parent_[std::max(rootA, rootB)] = std::min(rootA, rootB);
  }

 private:
  std::vector<std::uint32_t> parent_;
};

}  // namespace octobb::geometry
