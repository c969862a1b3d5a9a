#include <octobb/tree_view.h>

#include <algorithm>
#include <stdexcept>

#include "query/mesh/mesh_data.h"

namespace octobb {
namespace {

// Calls visit(node, lane, level) for each box down to `lastLevel`.
template <class Visit>
void forEachBox(const tree::ObbTree& tree, const simd::Node& node, int level, int lastLevel,
                const Visit& visit) {
  for (int lane = 0; lane < simd::kLanes && simd::isUsed(node, lane); ++lane) {
    visit(node, lane, level);
    const simd::Ref child = node.child[lane];
    if (child.isLeaf() || level == lastLevel) continue;
    forEachBox(tree, tree.nodes[child.index()], level + 1, lastLevel, visit);
  }
}

OrientedBox inMeshFrame(const tree::ObbTree& tree, const simd::Obb& box) {
  OrientedBox result;
  for (int i = 0; i < 3; ++i) {
    result.frame.position[i] = tree.origin[i] + box.centre[i] / tree.scale;
    result.halfSides[i] = box.half[i] / tree.scale;
    for (int k = 0; k < 3; ++k) result.frame.rotation(k, i) = box.axis[i][k];
  }
  return result;
}

template <class Vector>
std::size_t bytesOf(const Vector& values) {
  return values.capacity() * sizeof(typename Vector::value_type);
}

}  // namespace

std::vector<OrientedBox> treeBoxes(const Mesh& mesh, int level) {
  if (level < 0) throw std::invalid_argument("the level is negative");
  const tree::ObbTree& tree = mesh.data().tree;
  std::vector<OrientedBox> boxes;
  forEachBox(tree, tree.top, 0, level, [&](const simd::Node& node, int lane, int at) {
    if (at < level && !node.child[lane].isLeaf()) return;
    boxes.push_back(inMeshFrame(tree, simd::boxOf(node, lane)));
  });
  return boxes;
}

TreeStats treeStats(const Mesh& mesh) {
  const tree::ObbTree& tree = mesh.data().tree;
  TreeStats stats;
  stats.nodes = tree.nodes.size();
  stats.bytes = sizeof(MeshData) + bytesOf(mesh.vertices()) + bytesOf(mesh.triangles()) +
                bytesOf(tree.nodes) + bytesOf(tree.order) + bytesOf(tree.corners);
  forEachBox(tree, tree.top, 0, tree::kMaxDepth, [&](const simd::Node& node, int lane, int level) {
    stats.depth = std::max(stats.depth, level);
    if (node.child[lane].isLeaf()) ++stats.leaves;
  });
  return stats;
}

}  // namespace octobb
