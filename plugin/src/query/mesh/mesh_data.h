#pragma once

#include <octobb/mesh.h>

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "geometry/triangle.h"
#include "query/mesh/lazy.h"
#include "query/mesh/solid.h"
#include "tree/obb_tree.h"

namespace octobb {

namespace contact {
struct Surface;
}

/// What the copies of a Mesh share.
struct MeshData {
  /// The vertices and triangles must be valid.
  MeshData(std::vector<Vec3> meshVertices, std::vector<Triangle> meshTriangles, TreeSplit split)
      : vertices(std::move(meshVertices)),
        triangles(std::move(meshTriangles)),
        tree(tree::buildTree(vertices, triangles, split)) {}

  const std::vector<Vec3> vertices;
  const std::vector<Triangle> triangles;
  const tree::ObbTree tree;

  geometry::Corners corners(std::uint32_t triangle) const {
    return geometry::cornersOf(vertices, triangles[triangle]);
  }

  /// Twice as long as the triangle's area. It points out of a closed mesh, however that is wound.
  Vec3 outwardNormal(std::uint32_t triangle) const {
    const Vec3 normal = geometry::areaNormal(corners(triangle));
    return solid().isReversed(triangle) ? Vec3(-normal) : normal;
  }

  /// The outward unit normal, or zero for a triangle so thin that its normal is mostly rounding.
  Vec3 trustedNormal(std::uint32_t triangle) const;

  /// The axis-aligned box round the placed triangles themselves.
  Box tightBounds(const Pose& pose) const;

  /// Worked out on first use.
  const query::Solid& solid() const {
    return solid_.get(
        [this] { return std::make_shared<query::Solid>(query::analyseSolid(*this)); });
  }

  /// What only the contact stage needs. The first caller's `make` returns it, in a shared_ptr.
  template <class Make>
  const contact::Surface& contactSurface(Make make) const {
    return contactSurface_.get(make);
  }

 private:
  query::Lazy<query::Solid> solid_;
  query::Lazy<contact::Surface> contactSurface_;
};

}  // namespace octobb
