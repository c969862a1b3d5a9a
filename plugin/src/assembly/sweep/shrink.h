#pragma once

#include <octobb/mesh.h>

namespace octobb::assembly {

/// The mesh with its faces set in by half of `tolerance`, or by less at a knife edge. No point
/// moves further than `tolerance`, so where the result is clear the mesh itself is no deeper than
/// that.
Mesh shrunk(const Mesh& mesh, double tolerance);

/// Of two parts in touch, whether to shrink the first. A sheet has no inside to shrink into.
inline bool shrinksFirst(const Mesh& first, const Mesh& second) {
  return first.report().closed || !second.report().closed;
}

}  // namespace octobb::assembly
