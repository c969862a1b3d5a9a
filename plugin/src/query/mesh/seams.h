// Tells the rims of holes from the lips of cracks.
#pragma once

#include <octobb/types.h>

#include <cstddef>
#include <vector>

#include "geometry/edges.h"

namespace octobb::query {

struct Seams {
  /// Unpaired edges with no such edge running back beside them.
  std::size_t openEdges = 0;
  /// For each of the others, one of its vertices and one across the crack.
  std::vector<geometry::DirectedEdge> bridges;
  double crackArea = 0;
};

/// `welded` uses one index for each position. Cracks are up to `maxWidth` wide.
Seams findSeams(const std::vector<Vec3>& vertices, const std::vector<Triangle>& welded,
                double maxWidth);

}  // namespace octobb::query
