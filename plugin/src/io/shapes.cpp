#include "io/shapes.h"

#include <octobb/polygon.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "geometry/disjoint_sets.h"
#include "geometry/welding.h"

namespace octobb::io {
namespace {

constexpr std::uint32_t kUnset = std::numeric_limits<std::uint32_t>::max();
// Triangulation can be quadratic in this. Real faces have some thousands at most.
constexpr std::size_t kMaxPolygonCorners = 100'000;

// `renumbered` is scratch space, kUnset for each vertex before and after.
Shape extractShape(const std::vector<Vec3>& vertices, std::vector<Triangle> triangles,
                   std::vector<std::uint32_t>& renumbered) {
  Shape shape;
  std::vector<std::uint32_t> used;
  for (Triangle& triangle : triangles) {
    for (std::uint32_t& index : triangle) {
      if (renumbered[index] == kUnset) {
        renumbered[index] = std::uint32_t(used.size());
        used.push_back(index);
      }
      index = renumbered[index];
    }
  }
  shape.vertices.reserve(used.size());
  for (const std::uint32_t index : used) {
    shape.vertices.push_back(vertices[index]);
    renumbered[index] = kUnset;
  }
  shape.triangles = std::move(triangles);
  return shape;
}

// Where as many edges arrive as leave from each neighbour, these sums cancel. So the vertices left
// with a sum are those on the rim of an open surface. `sums` is zero before and after.
std::vector<std::uint32_t> rimVertices(const std::vector<Triangle>& triangles,
                                       std::vector<std::int64_t>& sums) {
  for (const Triangle& t : triangles) {
    for (int k = 0; k < 3; ++k) sums[t[k]] += std::int64_t(t[(k + 1) % 3]) - t[(k + 2) % 3];
  }
  std::vector<std::uint32_t> rim;
  for (const Triangle& triangle : triangles) {
    for (const std::uint32_t index : triangle) {
      if (std::exchange(sums[index], 0) != 0) rim.push_back(index);
    }
  }
  return rim;
}

// Moves the triangles of groups whose rims meet into the first of them.
void joinPatches(std::vector<std::vector<Triangle>>& groups, std::size_t vertexCount) {
  geometry::DisjointSets sets(groups.size());
  std::vector<std::int64_t> sums(vertexCount, 0);
  std::vector<std::uint32_t> owner(vertexCount, kUnset);
  for (std::uint32_t group = 0; group < groups.size(); ++group) {
    for (const std::uint32_t vertex : rimVertices(groups[group], sums)) {
      if (owner[vertex] != kUnset) sets.join(owner[vertex], group);
      owner[vertex] = group;
    }
  }
  std::vector<std::uint32_t> first(groups.size(), kUnset);
  for (std::uint32_t group = 0; group < groups.size(); ++group) {
    std::uint32_t& target = first[sets.find(group)];
    if (target == kUnset) target = group;
    if (target == group) continue;
    groups[target].insert(groups[target].end(), groups[group].begin(), groups[group].end());
    groups[group] = {};
  }
}

}  // namespace

void addPolygon(Shape& shape, const std::vector<std::uint32_t>& corners) {
  for (const std::uint32_t corner : corners) {
    if (corner >= shape.vertices.size()) {
      throw Fault("there is no vertex " + std::to_string(std::int32_t(corner)) +
                  " for a face to use: it has only " + std::to_string(shape.vertices.size()));
    }
  }
  if (corners.size() > kMaxPolygonCorners) throw Fault("a face has over 100,000 corners");
  if (corners.size() == 3) shape.triangles.push_back({corners[0], corners[1], corners[2]});
  if (corners.size() <= 3) return;
  std::vector<Vec3> points;
  points.reserve(corners.size());
  for (const std::uint32_t corner : corners) points.push_back(shape.vertices[corner]);
  for (const auto& [a, b, c] : triangulatePolygon(points)) {
    shape.triangles.push_back({corners[a], corners[b], corners[c]});
  }
}

void weld(Shape& shape) {
  std::vector<Triangle> triangles = geometry::weldTriangles(shape.vertices, shape.triangles);
  std::vector<std::uint32_t> renumbered(shape.vertices.size(), kUnset);
  Shape welded = extractShape(shape.vertices, std::move(triangles), renumbered);
  shape.vertices = std::move(welded.vertices);
  shape.triangles = std::move(welded.triangles);
}

Contents partsOfGroups(Shape all, const std::vector<Group>& groups,
                       const std::vector<std::size_t>& firstTriangles) {
  weld(all);
  Contents contents;
  if (groups.size() <= 1) {
    contents.shapes.push_back(std::move(all));
    contents.instances.emplace_back();
    return contents;
  }
  std::vector<std::vector<Triangle>> triangles(groups.size());
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const std::size_t end = i + 1 < groups.size() ? firstTriangles[i + 1] : all.triangles.size();
    std::vector<Triangle>& target = triangles[groups[i].key];
    target.insert(target.end(), all.triangles.begin() + firstTriangles[i],
                  all.triangles.begin() + end);
  }
  joinPatches(triangles, all.vertices.size());

  std::vector<std::uint32_t> renumbered(all.vertices.size(), kUnset);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (triangles[i].empty()) continue;
    contents.countNode(0);
    contents.instances.push_back({groups[i].name, contents.shapes.size()});
    contents.shapes.push_back(extractShape(all.vertices, std::move(triangles[i]), renumbered));
  }
  return contents;
}

}  // namespace octobb::io
