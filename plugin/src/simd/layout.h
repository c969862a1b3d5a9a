// The memory that the SIMD kernels read. Plain arrays, so that the kernels need no Eigen.
#pragma once

#include <cstdint>

namespace octobb::simd {

constexpr int kLanes = 8;
/// No leaf of an OBB tree lies more levels than this below its root.
constexpr int kMaxDepth = 64;

/// Names a node of an OBB tree, or a leaf: a run of one to eight triangles in the tree's order.
class Ref {
 public:
  Ref() = default;
  static Ref node(std::uint32_t index) { return Ref(index); }
  static Ref leaf(std::uint32_t first, std::uint32_t count) {
    return Ref(kLeafBit | first << 3 | (count - 1));
  }

  bool isLeaf() const { return (bits_ & kLeafBit) != 0; }
  std::uint32_t index() const { return bits_; }
  std::uint32_t first() const { return (bits_ & ~kLeafBit) >> 3; }
  std::uint32_t count() const { return (bits_ & 7) + 1; }

 private:
  static constexpr std::uint32_t kLeafBit = 1u << 31;
  explicit Ref(std::uint32_t bits) : bits_(bits) {}
  std::uint32_t bits_ = 0;
};

/// An oriented box. `axis[k]` is the unit direction of the side whose half length is `half[k]`.
/// The last axis is usually the thinnest.
struct Obb {
  float centre[3];
  float axis[3][3];
  float half[3];
};

/// The boxes of up to eight children, one in each lane. The lanes in use come first; the others
/// have a negative `half`, so large that every overlap test rejects them.
struct alignas(64) Node {
  float centre[3][kLanes];
  float axis[3][3][kLanes];
  float half[3][kLanes];
  Ref child[kLanes];
};
static_assert(sizeof(Node) == 512);

/// The `half` of a lane that is not in use.
constexpr float kUnusedHalf = -1e18f;

inline bool isUsed(const Node& node, int lane) { return node.half[0][lane] >= 0; }

inline Obb boxOf(const Node& node, int lane) {
  Obb box;
  for (int i = 0; i < 3; ++i) {
    box.centre[i] = node.centre[i][lane];
    box.half[i] = node.half[i][lane];
    for (int k = 0; k < 3; ++k) box.axis[i][k] = node.axis[i][k][lane];
  }
  return box;
}

/// The arrays of a tree::ObbTree.
struct TreeView {
  const Node* top;
  const Node* nodes;
  const float* corners;
  const std::uint32_t* order;
};

}  // namespace octobb::simd
