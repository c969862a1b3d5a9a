#include "geometry/welding.h"

#include <cstring>
#include <limits>

namespace octobb::geometry {

std::uint64_t hashPosition(const Vec3& position) {
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  std::uint64_t hash = 0;
  for (int k = 0; k < 3; ++k) {
    const double coordinate = position[k] + 0.0;  // makes -0 into +0
    std::uint64_t bits;
    std::memcpy(&bits, &coordinate, sizeof bits);
    hash ^= bits;
    hash = (hash ^ hash >> 32) * kGoldenRatio;
  }
  return hash;
}

std::vector<std::uint32_t> weldVertices(const std::vector<Vec3>& vertices) {
  constexpr std::uint32_t kFree = std::numeric_limits<std::uint32_t>::max();
  int bits = 1;
  while ((std::size_t{1} << bits) < 2 * vertices.size()) ++bits;
  std::vector<std::uint32_t> table(std::size_t{1} << bits, kFree);
  std::vector<std::uint32_t> canonical(vertices.size());
  for (std::uint32_t i = 0; i < vertices.size(); ++i) {
    std::size_t slot = hashPosition(vertices[i]) >> (64 - bits);
    while (table[slot] != kFree && vertices[table[slot]] != vertices[i]) {
      slot = (slot + 1) & (table.size() - 1);
    }
    if (table[slot] == kFree) table[slot] = i;
    canonical[i] = table[slot];
  }
  return canonical;
}

std::vector<Triangle> weldTriangles(const std::vector<Vec3>& vertices,
                                    const std::vector<Triangle>& triangles) {
  const std::vector<std::uint32_t> canonical = weldVertices(vertices);
  std::vector<Triangle> welded = triangles;
  for (Triangle& triangle : welded) {
    for (std::uint32_t& index : triangle) index = canonical[index];
  }
  return welded;
}

}  // namespace octobb::geometry
