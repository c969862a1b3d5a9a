// Hangs a surface's faces, edges and tips on the leaves of its mesh's OBB tree.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "contact/surface.h"
#include "contact/tolerances.h"
#include "query/mesh_data.h"

namespace octobb::contact {
namespace {

using simd::kLanes;

template <class Vector>
void setLane(float (&rows)[3][kLanes], std::uint32_t lane, const Vector& value) {
  for (int k = 0; k < 3; ++k) rows[k][lane] = static_cast<float>(value[k]);
}

template <class T>
std::uint32_t countOf(const std::vector<T>& list) {
  return static_cast<std::uint32_t>(list.size());
}

// The block with a free lane at the end of a leaf's range.
template <class Block>
Block& blockWithRoom(std::vector<Block>& blocks, simd::Range& range, bool startNew = false) {
  if (startNew || range.empty() || blocks.back().count == kLanes) {
    if (range.empty()) range.begin = countOf(blocks);
    blocks.emplace_back();
    range.end = countOf(blocks);
  }
  return blocks.back();
}

// Lists, for each face, the features that it owns.
class Owned {
 public:
  Owned(std::size_t faces, std::size_t features) : first_(faces, kNone), next_(features, kNone) {}

  void add(std::uint32_t face, std::uint32_t feature) {
    next_[feature] = std::exchange(first_[face], feature);
  }
  std::uint32_t first(std::uint32_t face) const { return first_[face]; }
  std::uint32_t next(std::uint32_t feature) const { return next_[feature]; }

 private:
  std::vector<std::uint32_t> first_, next_;
};

class LeafPacker {
 public:
  LeafPacker(const MeshData& mesh, Surface& surface)
      : order_(mesh.tree.order),
        surface_(surface),
        tree_(surface.tree),
        edges_(surface.faces.size(), surface.edges.size()),
        tips_(surface.faces.size(), surface.vertices.size()) {
    for (std::uint32_t e = 0; e < surface.edges.size(); ++e)
      edges_.add(surface.edges[e].face[0], e);
    for (std::uint32_t v = 0; v < surface.vertices.size(); ++v) {
      if (surface.vertices[v].isTip) tips_.add(surface.vertices[v].face, v);
    }
  }

  // Adds the leaf for a run of triangles, and returns whether any of them has a convex edge.
  bool pack(simd::Ref run) {
    simd::FeatureLeaf& leaf = tree_.leaves.emplace_back();
    leaf.tips.begin = countOf(tree_.tips);
    bool convex = false;
    for (std::uint32_t side = 0; side < surface_.faces.size(); side += surface_.triangleCount) {
      bool first = true;
      for (std::uint32_t i = 0; i < run.count(); ++i) {
        const std::uint32_t f = side + order_[run.first() + i];
        const Surface::Face& face = surface_.faces[f];
        if (face.normal.isZero(0)) continue;
        addFace(f, blockWithRoom(tree_.faceBlocks, leaf.faceBlocks, std::exchange(first, false)));
        for (std::uint32_t e = edges_.first(f); e != kNone; e = edges_.next(e)) {
          addEdge(e, blockWithRoom(tree_.edgeBlocks, leaf.edgeBlocks));
        }
        for (std::uint32_t v = tips_.first(f); v != kNone; v = tips_.next(v)) addTip(v);
        convex = convex || *std::max_element(face.turn, face.turn + 3) > kFlatAngle;
      }
    }
    leaf.tips.end = countOf(tree_.tips);
    return convex;
  }

 private:
  void addFace(std::uint32_t f, simd::FaceBlock& block) const {
    const Surface::Face& face = surface_.faces[f];
    const Corners corners = surface_.corners(f);
    const std::uint32_t lane = block.count++;
    block.id[lane] = f;
    setLane(block.normal, lane, face.normal);
    for (int k = 0; k < 3; ++k) {
      setLane(block.corner[k], lane, Vec3(corners[k] - surface_.origin));
      setLane(block.inward[k], lane, face.normal.cross(geometry::edgeOf(corners, k)).normalized());
      block.bend[k][lane] = std::min(1.f, std::abs(face.turn[k]));
    }
  }

  void addEdge(std::uint32_t e, simd::EdgeBlock& block) const {
    const Surface::Edge& edge = surface_.edges[e];
    const Vec3& start = surface_.vertices[edge.vertex[0]].position;
    const Vec3 way = surface_.vertices[edge.vertex[1]].position - start;
    const std::uint32_t lane = block.count++;
    block.id[lane] = e;
    block.length[lane] = static_cast<float>(way.norm());
    setLane(block.start, lane, Vec3(start - surface_.origin));
    setLane(block.along, lane, way.normalized());
    setLane(block.outward, lane, edge.outward);
    for (int k = 0; k < 2; ++k) {
      setLane(block.wing[k], lane, edge.wing[k].direction);
      block.wingInverseLength[k][lane] = edge.wing[k].inverseLength;
    }
  }

  void addTip(std::uint32_t v) {
    const Surface::Vertex& vertex = surface_.vertices[v];
    const Vec3f p = (vertex.position - surface_.origin).cast<float>();
    const Vec3f& out = vertex.outward;
    tree_.tips.push_back({{p.x(), p.y(), p.z()}, {out.x(), out.y(), out.z()}, vertex.spokes, v});
  }

  const std::vector<std::uint32_t>& order_;
  const Surface& surface_;
  simd::FeatureTree& tree_;
  Owned edges_, tips_;
};

void bringToTrueScale(simd::Node& node, float unit) {
  for (int lane = 0; lane < kLanes && simd::isUsed(node, lane); ++lane) {
    for (int k = 0; k < 3; ++k) {
      node.centre[k][lane] *= unit;
      node.half[k][lane] *= unit;
    }
  }
}

void measureRootBox(Surface& surface) {
  const simd::Obb root = simd::boxOf(surface.tree.nodes[0], 0);
  const Vec3 half = Vec3f(root.half).cast<double>();
  surface.centre = surface.origin + Vec3f(root.centre).cast<double>();
  for (int k = 0; k < 3; ++k) surface.axes.col(k) = Vec3f(root.axis[k]).cast<double>().normalized();
  surface.size = half.norm();
  surface.girth = half.sum() - half.maxCoeff() - half.minCoeff();
}

}  // namespace

void buildFeatureTree(const MeshData& mesh, Surface& surface) {
  simd::FeatureTree& tree = surface.tree;
  surface.origin = mesh.tree.origin;
  tree.nodes.reserve(mesh.tree.nodes.size() + 1);
  tree.nodes.push_back(mesh.tree.top);
  tree.nodes.insert(tree.nodes.end(), mesh.tree.nodes.begin(), mesh.tree.nodes.end());
  tree.convexLanes.assign(tree.nodes.size(), 0);

  LeafPacker packer(mesh, surface);
  for (std::size_t n = tree.nodes.size(); n-- > 0;) {  // children before their parents
    simd::Node& node = tree.nodes[n];
    bringToTrueScale(node, static_cast<float>(1 / mesh.tree.scale));
    for (int lane = 0; lane < kLanes && simd::isUsed(node, lane); ++lane) {
      simd::Ref& child = node.child[lane];
      const bool convex = child.isLeaf() ? packer.pack(child) : tree.convexLanes[child.index() + 1];
      child = child.isLeaf() ? simd::Ref::leaf(countOf(tree.leaves) - 1, 1)
                             : simd::Ref::node(child.index() + 1);
      if (convex) tree.convexLanes[n] |= 1u << lane;
    }
  }
  measureRootBox(surface);
}

}  // namespace octobb::contact
