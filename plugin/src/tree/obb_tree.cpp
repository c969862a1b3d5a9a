#include "tree/obb_tree.h"

#include <octobb/parallel.h>

#include <algorithm>
#include <cmath>

#include "simd/tree_fit.h"
#include "tree/split.h"

namespace octobb::tree {
namespace {

using simd::Node;
using simd::Ref;
using simd::Run;

// One task builds a whole subtree of up to this many triangles, about a quarter of a millisecond's
// work. Being fixed, it gives the same tree on any number of threads.
constexpr std::uint32_t kTaskTriangles = 4096;
// One task's share of a plain pass over vertices or triangles.
constexpr std::size_t kChunkLength = 16384;

std::size_t chunkCount(std::size_t count) { return (count + kChunkLength - 1) / kChunkLength; }

template <class Visit>
void forEachChunk(std::size_t count, const Visit& visit) {
  if (count <= kChunkLength) return visit(0, count);
  parallelFor(chunkCount(count), [&](std::size_t chunk) {
    visit(chunk * kChunkLength, std::min(count, (chunk + 1) * kChunkLength));
  });
}

Box boundsOfTriangles(const std::vector<Vec3>& vertices, const std::vector<Triangle>& triangles) {
  std::vector<Box> parts(chunkCount(triangles.size()));
  forEachChunk(triangles.size(), [&](std::size_t begin, std::size_t end) {
    Box box;
    for (std::size_t t = begin; t < end; ++t) {
      const Vec3& a = vertices[triangles[t][0]];
      const Vec3& b = vertices[triangles[t][1]];
      const Vec3& c = vertices[triangles[t][2]];
      box.extend(Box(a.cwiseMin(b).cwiseMin(c), a.cwiseMax(b).cwiseMax(c)));
    }
    parts[begin / kChunkLength] = box;
  });
  Box bounds;
  for (const Box& part : parts) bounds.extend(part);
  return bounds;
}

// The power of two that brings the longest half side into [0.5, 1).
double unitScale(const Box& bounds) {
  // A mesh that is a single point is smaller than any other, but needs a finite scale.
  constexpr double kLeastHalfSide = 1 / (kMaxCoordinate * kMaxCoordinate);
  int exponent = 0;
  std::frexp(std::max(bounds.sizes().maxCoeff() / 2, kLeastHalfSide), &exponent);
  return std::ldexp(1.0, -exponent);
}

class Builder {
 public:
  Builder(const std::vector<Vec3>& vertices, const std::vector<Triangle>& triangles,
          TreeSplit split, ObbTree& tree)
      : tree_(tree),
        split_(split),
        vertices_(largeArray<simd::FitVertex>(vertices.size())),
        keys_(largeArray<simd::Key>(triangles.size())),
        input_{vertices_.data(), triangles.data(), split == TreeSplit::kDynamic} {
    convertVertices(vertices, triangles);
    for (std::uint32_t t = 0; t < keys_.size(); ++t) keys_[t] = {{}, t | simd::Key::kMark};
  }

  void build() {
    Run all{keys_.data(), static_cast<std::uint32_t>(keys_.size()), {}, {}, {}};
    simd::fitBoxes(input_, &all, 1, tree_.top);
    if (all.count <= kTaskTriangles) {
      tree_.top.child[0] = buildSubtree(all, 0, tree_.nodes);
      tree_.nodes.shrink_to_fit();
    } else {
      buildInParallel(all);
    }
  }

 private:
  // A run that is yet to be built, and the lane that waits for it.
  struct Task {
    Run run;
    int depth;
    std::uint32_t parent;
    int lane;
  };

  void convertVertices(const std::vector<Vec3>& vertices, const std::vector<Triangle>& triangles) {
    const auto convert = [&](std::size_t index) {
      const Eigen::Vector3f p = ((vertices[index] - tree_.origin) * tree_.scale).cast<float>();
      vertices_[index] = {{p.x(), p.y(), p.z(), 0}};
    };
    if (vertices.size() > 3 * triangles.size()) {
      for (const Triangle& triangle : triangles)
        std::for_each(triangle.begin(), triangle.end(), convert);
      return;
    }
    forEachChunk(vertices.size(), [&](std::size_t begin, std::size_t end) {
      for (std::size_t index = begin; index < end; ++index) convert(index);
    });
  }

  Children fillNode(const Run& run, int depth, Node& node) const {
    Children children = splitRun(run, split_, depth);
    simd::fitBoxes(input_, children.runs.data(), children.count, node);
    return children;
  }

  Ref buildLeaf(const Run& run) const {
    const auto first = static_cast<std::uint32_t>(run.keys - keys_.data());
    float* rows = &tree_.corners[std::size_t{9} * first];
    for (std::uint32_t i = 0; i < run.count; ++i) {
      const std::uint32_t triangle = run.keys[i].triangle();
      tree_.order[first + i] = triangle;
      for (int corner = 0; corner < 3; ++corner) {
        const float* at = vertices_[input_.triangles[triangle][corner]].at;
        for (int k = 0; k < 3; ++k) rows[(3 * corner + k) * run.count + i] = at[k];
      }
    }
    return Ref::leaf(first, run.count);
  }

  Ref buildSubtree(const Run& run, int depth, std::vector<Node>& nodes) const {
    if (run.count <= simd::kLanes) return buildLeaf(run);
    const auto index = static_cast<std::uint32_t>(nodes.size());
    // Few trees have more than a node for every ten triangles.
    if (index == 0) nodes.reserve(run.count / 10 + 1);
    const Children children = fillNode(run, depth, nodes.emplace_back());
    for (int lane = 0; lane < children.count; ++lane) {
      const Ref child = buildSubtree(children.runs[lane], depth + 1, nodes);
      nodes[index].child[lane] = child;
    }
    return Ref::node(index);
  }

  // Builds the nodes above kTaskTriangles a level at a time, and returns the runs below them.
  std::vector<Task> buildCrown(const Run& all) {
    std::vector<Node>& nodes = tree_.nodes;
    std::vector<Task> level = {{all, 0, 0, 0}};
    std::vector<Task> below;
    while (!level.empty()) {
      const auto first = static_cast<std::uint32_t>(nodes.size());
      nodes.resize(first + level.size());
      std::vector<Children> children(level.size());
      parallelFor(level.size(), [&](std::size_t i) {
        children[i] = fillNode(level[i].run, level[i].depth, nodes[first + i]);
      });
      std::vector<Task> next;
      for (std::uint32_t i = 0; i < level.size(); ++i) {
        Node& parent = level[i].depth == 0 ? tree_.top : nodes[level[i].parent];
        parent.child[level[i].lane] = Ref::node(first + i);
        for (int lane = 0; lane < children[i].count; ++lane) {
          const Run& run = children[i].runs[lane];
          (run.count > kTaskTriangles ? next : below)
              .push_back({run, level[i].depth + 1, first + i, lane});
        }
      }
      level = std::move(next);
    }
    return below;
  }

  void buildInParallel(const Run& all) {
    const std::vector<Task> tasks = buildCrown(all);
    std::vector<Node>& nodes = tree_.nodes;
    std::vector<std::vector<Node>> subtrees(tasks.size());
    parallelFor(tasks.size(), [&](std::size_t i) {
      const Task& task = tasks[i];
      nodes[task.parent].child[task.lane] = buildSubtree(task.run, task.depth, subtrees[i]);
    });
    std::size_t total = nodes.size();
    for (const std::vector<Node>& subtree : subtrees) total += subtree.size();
    reserveLarge(nodes, total);
    for (std::size_t i = 0; i < tasks.size(); ++i) graft(tasks[i], std::move(subtrees[i]));
  }

  // Appends a subtree whose node indices start at zero.
  void graft(const Task& task, std::vector<Node> subtree) {
    std::vector<Node>& nodes = tree_.nodes;
    const auto offset = static_cast<std::uint32_t>(nodes.size());
    const auto shift = [offset](Ref& ref) {
      ref = ref.isLeaf() ? ref : Ref::node(ref.index() + offset);
    };
    shift(nodes[task.parent].child[task.lane]);
    for (Node& node : subtree) {
      for (Ref& child : node.child) shift(child);
      nodes.push_back(node);
    }
  }

  ObbTree& tree_;
  TreeSplit split_;
  LargeArray<simd::FitVertex> vertices_;
  LargeArray<simd::Key> keys_;
  simd::FitInput input_;
};

}  // namespace

ObbTree buildTree(const std::vector<Vec3>& vertices, const std::vector<Triangle>& triangles,
                  TreeSplit split) {
  ObbTree tree;
  tree.bounds = boundsOfTriangles(vertices, triangles);
  tree.origin = tree.bounds.center();
  tree.scale = unitScale(tree.bounds);
  tree.radius = std::max(tree.bounds.sizes().norm() / 2, 0.5 / tree.scale);
  reserveLarge(tree.order, triangles.size());
  tree.order.resize(triangles.size());
  tree.corners = largeArray<float>(9 * triangles.size() + simd::kLanes);
  std::fill(tree.corners.end() - simd::kLanes, tree.corners.end(), 0.0f);
  Builder(vertices, triangles, split, tree).build();
  tree.rootBox = simd::boxOf(tree.top, 0);
  tree.root = tree.top.child[0];
  return tree;
}

}  // namespace octobb::tree
