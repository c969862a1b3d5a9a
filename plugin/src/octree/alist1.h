#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "octree/bounds.h"
#include "simd/octree_kernels.h"

namespace octobb::octree {

/// The paper's Alist1: the objects that touch a cell, with their boxes, laid out for SIMD scans.
/// `flags` are those of simd::kFlagBits.
class Alist1 {
 public:
  /// The paper's F.
  std::size_t size() const { return columns_.count; }
  const simd::BoxColumns& columns() const { return columns_; }
  const float* lowFaces(int axis) const { return columns_.faces + axis * columns_.stride; }
  const float* highFaces(int axis) const { return lowFaces(axis + 3); }

  void add(Id id, const Bounds& box, std::uint32_t flags) {
    if (columns_.count + simd::kColumnPadding >= columns_.stride) setCapacity(size() + size() / 2);
    write(columns_.count++, id, box, flags);
  }
  void replace(Id id, const Bounds& box, std::uint32_t flags) {
    write(simd::findRow(columns_, id), id, box, flags);
  }
  void remove(Id id);

  /// Keeps the objects that start below `plane`, and gives `above` those that reach it.
  void partition(int axis, float plane, Alist1& above);

  /// Makes room for at least `capacity` objects, and gives back what is beyond that.
  void setCapacity(std::size_t capacity);
  /// Gives back memory if most of it is unused.
  void trim();

  void swap(Alist1& other) noexcept {
    std::swap(storage_, other.storage_);
    std::swap(columns_, other.columns_);
  }

 private:
  void write(std::size_t row, Id id, const Bounds& box, std::uint32_t flags) {
    for (int axis = 0; axis < 3; ++axis) {
      columns_.faces[axis * columns_.stride + row] = box.lo[axis];
      columns_.faces[(axis + 3) * columns_.stride + row] = box.hi[axis];
    }
    columns_.tags[row] = id << simd::kFlagBits | flags;
  }

  std::unique_ptr<std::byte[]> storage_;
  simd::BoxColumns columns_{};
};

}  // namespace octobb::octree
