#pragma once

#include <octobb/mesh.h>

#include <vector>

#include "simd/layout.h"

namespace octobb::tree {

/// Stage 2 of Wang, Zhou, Yang and Peng (2016): an OBB tree of up to eight children a node.
/// Its floats are in tree space, (point - origin) * scale, where every mesh is of about unit size.
struct ObbTree {
  Vec3 origin;
  double scale;  // a power of two
  simd::Obb rootBox;
  simd::Ref root;
  std::vector<simd::Node> nodes;     // a parent stands before its children
  std::vector<std::uint32_t> order;  // the caller's index of each triangle, in the tree's order
};

/// The triangles must be valid and at least one. They may be degenerate.
ObbTree buildTree(const std::vector<Vec3>& vertices, const std::vector<Triangle>& triangles,
                  TreeSplit split);

}  // namespace octobb::tree
