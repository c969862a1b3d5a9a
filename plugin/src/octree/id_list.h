#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "octree/bounds.h"
#include "simd/octree_kernels.h"

namespace octobb::octree {

/// The result of a query. Short lists live on the caller's stack, so queries share no state,
/// may be nested, and seldom allocate.
class IdList {
 public:
  IdList() {}  // NOLINT(modernize-use-equals-default): a default would zero the storage
  IdList(const IdList&) = delete;
  IdList& operator=(const IdList&) = delete;

  const Id* begin() const { return data_; }
  const Id* end() const { return data_ + size_; }
  std::size_t size() const { return size_; }
  Id operator[](std::size_t index) const { return data_[index]; }
  void clear() { size_ = 0; }

  /// Room for a kernel to write up to `count` more ids, which grow() then takes in.
  Id* room(std::size_t count) {
    const std::size_t needed = size_ + count + simd::kColumnPadding;
    if (needed > capacity_) spill(2 * needed);
    return data_ + size_;
  }
  void grow(std::size_t count) { size_ += count; }
  void push(Id id) {
    *room(1) = id;
    grow(1);
  }

  template <class Predicate>
  void keepIf(Predicate wanted) {
    std::size_t kept = 0;
    for (const Id id : *this) {
      data_[kept] = id;
      kept += wanted(id) ? 1 : 0;
    }
    size_ = kept;
  }

  void sortAndDropRepeats() {
    std::sort(data_, data_ + size_);
    size_ = std::unique(data_, data_ + size_) - data_;
  }

 private:
  void spill(std::size_t capacity) {
    std::vector<Id> larger(capacity);
    std::copy(begin(), end(), larger.begin());
    heap_.swap(larger);
    data_ = heap_.data();
    capacity_ = capacity;
  }

  std::array<Id, 1024> local_;
  std::vector<Id> heap_;
  Id* data_ = local_.data();
  std::size_t size_ = 0;
  std::size_t capacity_ = local_.size();
};

}  // namespace octobb::octree
