// Hangs a surface's faces, edges and tips on the leaves of its mesh's OBB tree.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "contact/surface/surface.h"
#include "contact/tolerances.h"
#include "query/mesh/mesh_data.h"

namespace octobb::contact {
namespace {

using simd::kLanes;

// Counts of triangles: the largest subtree that is sorted by patch, and the smallest patch that is
// worth a subtree of its own.
constexpr std::size_t kMostRegrouped = 256;
constexpr std::size_t kLeastGroup = 4;
// Count. The blocks of most meshes are fuller than this.
constexpr std::size_t kFewInABlock = 4;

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
  explicit LeafPacker(Surface& surface)
      : surface_(surface),
        tree_(surface.tree),
        edges_(surface.faces.size(), surface.edges.size()),
        tips_(surface.faces.size(), surface.vertices.size()) {
    for (std::uint32_t e = 0; e < surface.edges.size(); ++e)
      edges_.add(surface.edges[e].face[0], e);
    for (std::uint32_t v = 0; v < surface.vertices.size(); ++v) {
      if (surface.vertices[v].isTip) tips_.add(surface.vertices[v].face, v);
    }
  }

  // Adds the leaf for up to eight triangles, and returns whether any of them has a convex edge.
  bool pack(const std::vector<std::uint32_t>& triangles) {
    simd::FeatureLeaf& leaf = tree_.leaves.emplace_back();
    leaf.tips.begin = countOf(tree_.tips);
    bool convex = false;
    for (std::uint32_t side = 0; side < surface_.faces.size(); side += surface_.triangleCount) {
      bool first = true;
      for (const std::uint32_t triangle : triangles) {
        const std::uint32_t f = side + triangle;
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
    block.level[lane] = static_cast<float>(face.normal.dot(corners[0] - surface_.origin));
    for (int k = 0; k < 3; ++k) {
      const Vec3 corner = corners[k] - surface_.origin;
      const Vec3 inward = face.normal.cross(geometry::edgeOf(corners, k)).normalized();
      setLane(block.corner[k], lane, corner);
      setLane(block.inward[k], lane, inward);
      block.border[k][lane] = static_cast<float>(inward.dot(corner));
      block.bend[k][lane] = std::min(1.f, std::abs(face.turn[k]));
    }
  }

  void addEdge(std::uint32_t e, simd::EdgeBlock& block) const {
    const Surface::Edge& edge = surface_.edges[e];
    const Vec3& start = surface_.vertices[edge.vertex[0]].position;
    const Vec3 way = surface_.vertices[edge.vertex[1]].position - start;
    const std::uint32_t lane = block.count++;
    block.id[lane] = e;
    block.halfLength[lane] = static_cast<float>(way.norm() / 2);
    setLane(block.middle, lane, Vec3(start + way / 2 - surface_.origin));
    setLane(block.beside, lane, way.cross(edge.outward.cast<double>()).normalized());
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

  const Surface& surface_;
  simd::FeatureTree& tree_;
  Owned edges_, tips_;
};

// Copies the mesh's tree at true scale, and gives it feature leaves. Near the bottom it first sorts
// the triangles by the smooth patch that they lie on. A leaf that is folded over the crest of a
// thread has a fat box, which meets everything across the play; one on a flank has a thin one.
class TreeGrafter {
 public:
  TreeGrafter(const MeshData& mesh, const std::vector<std::uint32_t>& patchOf, Surface& surface)
      : mesh_(mesh), patchOf_(patchOf), surface_(surface), packer_(surface) {}

  void graftRoot() { graft({mesh_.tree, nullptr}, mesh_.tree.top, 0, addNode(), 0, true); }

 private:
  // A tree, and the mesh's index of each of its triangles if they are not the same.
  struct Source {
    const tree::ObbTree& tree;
    const std::vector<std::uint32_t>* names;
  };
  using Group = std::vector<std::uint32_t>;

  std::uint32_t addNode() {
    simd::Node node{};
    for (auto& row : node.half) std::fill_n(row, kLanes, simd::kUnusedHalf);
    surface_.tree.nodes.push_back(node);
    surface_.tree.convexLanes.push_back(0);
    return countOf(surface_.tree.nodes) - 1;
  }

  // False as soon as there are more than `limit`.
  static bool listTriangles(const Source& source, simd::Ref ref, std::size_t limit, Group& found) {
    if (ref.isLeaf()) {
      for (std::uint32_t i = 0; i < ref.count(); ++i) {
        const std::uint32_t own = source.tree.order[ref.first() + i];
        found.push_back(source.names != nullptr ? (*source.names)[own] : own);
      }
      return found.size() <= limit;
    }
    const simd::Node& node = source.tree.nodes[ref.index()];
    for (int lane = 0; lane < kLanes && simd::isUsed(node, lane); ++lane) {
      if (!listTriangles(source, node.child[lane], limit, found)) return false;
    }
    return true;
  }

  // The largest patches, and one group for all the rest.
  std::vector<Group> groupByPatch(Group triangles) const {
    std::stable_sort(triangles.begin(), triangles.end(), [this](std::uint32_t x, std::uint32_t y) {
      return patchOf_[x] < patchOf_[y];
    });
    std::vector<Group> groups;
    for (const std::uint32_t triangle : triangles) {
      if (groups.empty() || patchOf_[groups.back()[0]] != patchOf_[triangle]) groups.emplace_back();
      groups.back().push_back(triangle);
    }
    std::stable_sort(groups.begin(), groups.end(),
                     [](const Group& x, const Group& y) { return x.size() > y.size(); });
    while (groups.size() > 1 &&
           (groups.size() > kLanes || groups[groups.size() - 2].size() < kLeastGroup)) {
      const Group last = std::move(groups.back());
      groups.pop_back();
      groups.back().insert(groups.back().end(), last.begin(), last.end());
    }
    return groups;
  }

  void graftGroup(const Group& group, std::uint32_t node, int lane) {
    std::vector<Vec3> vertices;
    std::vector<Triangle> triangles;
    for (const std::uint32_t triangle : group) {
      const std::uint32_t first = countOf(vertices);
      triangles.push_back({first, first + 1, first + 2});
      for (const Vec3& corner : mesh_.corners(triangle)) vertices.push_back(corner);
    }
    const tree::ObbTree part = tree::buildTree(vertices, triangles, TreeSplit::kDynamic);
    graft({part, &group}, part.top, 0, node, lane, false);
  }

  void copyBox(const Source& source, const simd::Node& from, int fromLane, simd::Node& to,
               int lane) const {
    const Vec3 shift = source.tree.origin - surface_.origin;
    const simd::Obb box = simd::boxOf(from, fromLane);
    const auto longest = static_cast<int>(std::max_element(box.half, box.half + 3) - box.half);
    for (int i = 0; i < 3; ++i) {
      const int side = (longest + i) % 3;
      to.centre[i][lane] = static_cast<float>(box.centre[i] / source.tree.scale + shift[i]);
      to.half[i][lane] = static_cast<float>(box.half[side] / source.tree.scale);
      for (int k = 0; k < 3; ++k) to.axis[i][k][lane] = box.axis[side][k];
    }
  }

  void graft(const Source& source, const simd::Node& from, int fromLane, std::uint32_t node,
             int lane, bool mayRegroup) {
    simd::FeatureTree& tree = surface_.tree;
    copyBox(source, from, fromLane, tree.nodes[node], lane);
    const simd::Ref ref = from.child[fromLane];
    Group triangles;
    const bool isSmall =
        (mayRegroup || ref.isLeaf()) && listTriangles(source, ref, kMostRegrouped, triangles);
    if (ref.isLeaf()) {
      tree.nodes[node].child[lane] = simd::Ref::leaf(countOf(tree.leaves), 1);
      if (packer_.pack(triangles)) tree.convexLanes[node] |= 1u << lane;
      return;
    }

    const std::uint32_t child = addNode();
    tree.nodes[node].child[lane] = simd::Ref::node(child);
    const std::vector<Group> groups = isSmall ? groupByPatch(triangles) : std::vector<Group>();
    if (groups.size() > 1) {
      for (std::size_t i = 0; i < groups.size(); ++i)
        graftGroup(groups[i], child, static_cast<int>(i));
    } else {
      const simd::Node& below = source.tree.nodes[ref.index()];
      for (int i = 0; i < kLanes && simd::isUsed(below, i); ++i) {
        graft(source, below, i, child, i, mayRegroup && !isSmall);
      }
    }
    if (tree.convexLanes[child] != 0) tree.convexLanes[node] |= 1u << lane;
  }

  const MeshData& mesh_;
  const std::vector<std::uint32_t>& patchOf_;
  Surface& surface_;
  LeafPacker packer_;
};

void measureRootBox(Surface& surface) {
  const simd::Obb root = simd::boxOf(surface.tree.nodes[0], 0);
  const Vec3 half = Vec3f(root.half).cast<double>();
  surface.centre = surface.origin + Vec3f(root.centre).cast<double>();
  for (int k = 0; k < 3; ++k) surface.axes.col(k) = Vec3f(root.axis[k]).cast<double>().normalized();
  surface.size = half.norm();
  surface.girth = half.sum() - half.maxCoeff() - half.minCoeff();
}

}  // namespace

void buildFeatureTree(const MeshData& mesh, const std::vector<std::uint32_t>& patchOf,
                      Surface& surface) {
  surface.origin = mesh.tree.origin;
  // Blocks are large, and costly to move. Room that is never filled takes no memory.
  surface.tree.faceBlocks.reserve(surface.faces.size() / kFewInABlock + 2);
  surface.tree.edgeBlocks.reserve(surface.edges.size() / kFewInABlock + 2);
  surface.tree.nodes.reserve(2 * mesh.tree.nodes.size() + 1);
  TreeGrafter(mesh, patchOf, surface).graftRoot();
  measureRootBox(surface);
}

}  // namespace octobb::contact
