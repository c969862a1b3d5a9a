#include "query/mesh/seams.h"

#include "geometry/triangle.h"
#include "tree/walk.h"

namespace octobb::query {

Seams findSeams(const std::vector<Vec3>& vertices, const std::vector<Triangle>& welded,
                double maxWidth) {
  std::vector<Triangle> edges;
  for (const geometry::DirectedEdge& edge : geometry::unpairedEdges(welded, vertices.size())) {
    edges.push_back({edge.from, edge.to, edge.to});
  }
  Seams seams;
  if (edges.empty()) return seams;

  const tree::ObbTree edgeTree = tree::buildTree(vertices, edges, TreeSplit::kDynamic);
  for (const Triangle& edge : edges) {
    const Vec3 along = vertices[edge[1]] - vertices[edge[0]];
    const Vec3 middle = vertices[edge[0]] + along / 2;
    const tree::Segment around{middle, Vec3::Zero(), 0, Vec3::Constant(maxWidth)};
    tree::visitSegment(edgeTree, around, [&](std::uint32_t index) {
      const Vec3& from = vertices[edges[index][0]];
      const Vec3& to = vertices[edges[index][1]];
      if (along.dot(to - from) > 0) return 0.0;
      const double width = (geometry::closestOnSegment(middle, from, to) - middle).norm();
      if (width > maxWidth) return 0.0;
      seams.bridges.push_back({edge[0], edges[index][0]});
      seams.crackArea += width * along.norm() / 2;  // the other lip adds the other half
      return -1.0;
    });
  }
  seams.openEdges = edges.size() - seams.bridges.size();
  return seams;
}

}  // namespace octobb::query
