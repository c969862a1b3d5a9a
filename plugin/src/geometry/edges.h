// How welded triangles join along their edges.
#pragma once

#include <octobb/types.h>

#include <cstdint>
#include <vector>

namespace octobb::geometry {

struct DirectedEdge {
  std::uint32_t from, to;
};

/// The edges that are used more often in one direction than in the other, in that direction.
std::vector<DirectedEdge> unpairedEdges(const std::vector<Triangle>& triangles,
                                        std::size_t vertexCount);

/// Which triangles to reverse so that neighbours agree on their winding. In each connected patch
/// the majority stays as it is.
std::vector<bool> miswoundTriangles(const std::vector<Triangle>& triangles,
                                    std::size_t vertexCount);

}  // namespace octobb::geometry
