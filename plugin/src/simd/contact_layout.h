// A mesh's features as the contact filters read them: floats, about the middle of the mesh.
#pragma once

#include <cstdint>
#include <vector>

#include "simd/layout.h"

namespace octobb::simd {

struct Range {
  std::uint32_t begin = 0, end = 0;

  bool empty() const { return begin == end; }
};

/// A way along the surface from a vertex or an edge, as far as the next vertex.
struct Spoke {
  float direction[3];
  float inverseLength;
};

/// A vertex that can be the first thing to touch a face.
struct Tip {
  float position[3];
  float outward[3];
  Range spokes;
  std::uint32_t id;
};

/// Up to eight faces. Border k lies in the face's plane, at right angles to its edge k.
struct alignas(32) FaceBlock {
  float normal[3][kLanes];
  float level[kLanes];  // where the plane lies along `normal`
  std::uint32_t count;
  alignas(32) float corner[3][3][kLanes];
  float inward[3][3][kLanes];
  float border[3][kLanes];  // where the borders lie along `inward`
  float bend[3][kLanes];    // how sharply the surface turns at each border, from 0 to 1
  std::uint32_t id[kLanes];
};

/// Up to eight convex edges. A wing is the spoke across one of an edge's two faces.
struct alignas(32) EdgeBlock {
  float middle[3][kLanes];
  float along[3][kLanes];
  float beside[3][kLanes];  // at right angles to `along` and `outward`
  float halfLength[kLanes];
  float outward[3][kLanes];
  float wing[2][3][kLanes];
  float wingInverseLength[2][kLanes];
  std::uint32_t id[kLanes];
  std::uint32_t count;
};

/// A leaf's faces (a second block holds the backs of a sheet), and the tips and convex edges that
/// it owns. Each tip and edge belongs to one leaf.
struct FeatureLeaf {
  Range faceBlocks, edgeBlocks, tips;
};

/// The mesh's OBB tree at true scale, with each box's longest side first. Node 0 holds the root
/// box, and a leaf's Ref::first() is its index in `leaves`.
struct FeatureTree {
  std::vector<Node> nodes;
  std::vector<std::uint8_t> convexLanes;  // for each node, the children that hold a convex edge
  std::vector<FeatureLeaf> leaves;
  std::vector<FaceBlock> faceBlocks;
  std::vector<EdgeBlock> edgeBlocks;
  std::vector<Tip> tips;
  std::vector<Spoke> spokes;
};

struct Affine {
  float matrix[3][3];
  float offset[3];
};

/// One body of a pair, the mover, as the other sees it. The last three members are in that frame.
struct Sight {
  Affine place;  // where a point of the mover is
  Affine chord;  // how far the point at a place coasts in the step
  Affine curve;  // the part of that which comes from the curving of its path
  float turn[3];
};

struct LeafPair {
  std::uint32_t a, b;
  bool overlapping;  // their boxes meet as they stand
};

struct IdPair {
  std::uint32_t first, second;
};

}  // namespace octobb::simd
