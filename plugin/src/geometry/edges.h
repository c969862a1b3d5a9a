// How welded triangles join along their edges.
#pragma once

#include <octobb/types.h>

#include <cstdint>
#include <vector>

#include "geometry/function_ref.h"

namespace octobb::geometry {

/// One triangle's use of an edge.
struct EdgeUse {
  std::uint32_t high;  // the edge's vertex of higher index
  std::uint32_t triangle : 29;
  std::uint32_t corner : 2;  // from which it runs to the next
  std::uint32_t rising : 1;  // it runs from the lower vertex to the higher
};

/// Calls visit(low, first, last) with each edge's lower vertex and all its uses: those that fall
/// and then those that rise, each by triangle. Triangles that repeat a vertex are left out.
void forEachEdge(const std::vector<Triangle>& triangles, std::size_t vertexCount,
                 FunctionRef<void(std::uint32_t, EdgeUse*, EdgeUse*)> visit);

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
