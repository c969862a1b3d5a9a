#pragma once

#include <octobb/types.h>

#include <cstdint>
#include <vector>

namespace octobb::geometry {

/// The same for equal positions. Its high bits are the well mixed ones.
std::uint64_t hashPosition(const Vec3& position);

/// For each vertex, the lowest index of a vertex at exactly the same position.
std::vector<std::uint32_t> weldVertices(const std::vector<Vec3>& vertices);

/// The triangles, with each index replaced as by weldVertices().
std::vector<Triangle> weldTriangles(const std::vector<Vec3>& vertices,
                                    const std::vector<Triangle>& triangles);

}  // namespace octobb::geometry
