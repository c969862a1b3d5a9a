#pragma once

#include <octobb/mesh.h>

#include <vector>

#include "simd/layout.h"
#include "tree/large_array.h"

namespace octobb::tree {

/// Stage 2 of Wang, Zhou, Yang and Peng (2016): an OBB tree of up to eight children a node.
/// Its floats are in tree space, (point - origin) * scale, where every mesh is of about unit size.
struct ObbTree {
  Vec3 origin;
  double scale;   // a power of two
  Box bounds;     // of the triangles, in the caller's space
  double radius;  // no point of them is further from `origin`; never zero
  simd::Obb rootBox;
  simd::Ref root;
  std::vector<simd::Node> nodes;     // a parent stands before its children
  std::vector<std::uint32_t> order;  // the caller's index of each triangle, in the tree's order
  simd::Node top;  // `rootBox` and `root` in lane 0, so that a walk needs no special first step
  // Each leaf's corners, from index 9 * first(): nine rows (x, y and z of each corner) of count()
  // floats. Padding at the end lets any row be loaded as eight lanes.
  LargeArray<float> corners;

  simd::TreeView view() const { return {&top, nodes.data(), corners.data(), order.data()}; }
};

using simd::kMaxDepth;

/// The triangles must be valid and at least one. They may be degenerate.
ObbTree buildTree(const std::vector<Vec3>& vertices, const std::vector<Triangle>& triangles,
                  TreeSplit split);

}  // namespace octobb::tree
