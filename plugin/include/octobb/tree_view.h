// A look at a mesh's OBB tree, for drawing and for statistics.
#pragma once

#include <octobb/mesh.h>

#include <cstddef>
#include <vector>

namespace octobb {

struct OrientedBox {
  Pose frame;  ///< The box's centre and axes, in the mesh's frame.
  Vec3 halfSides;
};

/// The boxes `level` steps below the root, which is level 0, and the leaves that end above it.
/// Together they hold the whole mesh.
std::vector<OrientedBox> treeBoxes(const Mesh& mesh, int level);

struct TreeStats {
  int depth = 0;  ///< The level of the deepest leaf.
  std::size_t nodes = 0;
  std::size_t leaves = 0;
  std::size_t bytes = 0;  ///< Of the tree, the vertices and the triangles.
};

TreeStats treeStats(const Mesh& mesh);

}  // namespace octobb
