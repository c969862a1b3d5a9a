#include "octree/alist1.h"

#include <algorithm>

namespace octobb::octree {
namespace {

constexpr int kFaces = 6;
constexpr std::size_t kCacheLine = 64;

}  // namespace

void Alist1::remove(Id id) {
  const std::size_t row = simd::findRow(columns_, id);
  const std::size_t last = --columns_.count;
  for (int face = 0; face < kFaces; ++face) {
    float* column = columns_.faces + face * columns_.stride;
    column[row] = column[last];
  }
  columns_.tags[row] = columns_.tags[last];
  trim();
}

void Alist1::partition(int axis, float plane, Alist1& above) {
  above.setCapacity(size());
  simd::partitionBoxes(columns_, axis, plane, above.columns_);
}

void Alist1::setCapacity(std::size_t capacity) {
  constexpr std::size_t kStep = simd::kColumnPadding;
  const std::size_t stride = (capacity / kStep + 2) * kStep;
  const std::size_t bytes = stride * (kFaces * sizeof(float) + sizeof(std::uint32_t));
  std::size_t space = bytes + kCacheLine;
  // Left uninitialised: the kernels mask the rows that are not in use.
  std::unique_ptr<std::byte[]> storage(new std::byte[space]);
  void* start = storage.get();
  auto* faces = static_cast<float*>(std::align(kCacheLine, bytes, start, space));
  auto* tags = reinterpret_cast<std::uint32_t*>(faces + kFaces * stride);
  if (size() > 0) {
    for (int face = 0; face < kFaces; ++face) {
      std::copy_n(columns_.faces + face * columns_.stride, size(), faces + face * stride);
    }
    std::copy_n(columns_.tags, size(), tags);
  }
  columns_ = {faces, tags, stride, size()};
  storage_ = std::move(storage);
}

void Alist1::trim() {
  if (columns_.stride > 2 * size() + 3 * simd::kColumnPadding) setCapacity(size() + size() / 8);
}

}  // namespace octobb::octree
