// Tests one triangle against eight, for each pair of leaves.

#include "simd/contact_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/contact_crossings.cpp"
#include <hwy/foreach_target.h>

#include "simd/contact-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {
namespace {

struct Triangles {
  Points corner[3], normal;
};

HWY_INLINE Triangles placedTriangles(const FaceBlock& faces, const Affine& place) {
  return {
      {mapped(place, Points::load(faces.corner[0])), mapped(place, Points::load(faces.corner[1])),
       mapped(place, Points::load(faces.corner[2]))},
      turned(place, Points::load(faces.normal))};
}

HWY_INLINE Triangles oneTriangle(const FaceBlock& faces, int lane) {
  return {
      {spread(faces.corner[0], lane), spread(faces.corner[1], lane), spread(faces.corner[2], lane)},
      spread(faces.normal, lane)};
}

// How far a triangle stands through a plane, on the side on which it stands through less.
HWY_INLINE Lanes depthThrough(const Points& normal, const Lanes& level, const Triangles& t) {
  const Lanes x = dot(normal, t.corner[0]), y = dot(normal, t.corner[1]),
              z = dot(normal, t.corner[2]);
  return min(max3(x, y, z) - level, level - min3(x, y, z));
}

// The lanes in which the triangles overlap by `depth` along both normals and B's three borders.
HWY_INLINE LaneSet overlapOnFaceAxes(const Triangles& a, const FaceBlock& faces, int lane,
                                     const Lanes& depth) {
  const Triangles b = oneTriangle(faces, lane);
  Lanes least = min(depthThrough(b.normal, Lanes::all(faces.level[lane]), a),
                    depthThrough(a.normal, dot(a.normal, a.corner[0]), b));
  for (int k = 0; k < 3; ++k) {
    const Points inward = spread(faces.inward[k], lane);
    const Lanes furthestIn =
        max3(dot(inward, a.corner[0]), dot(inward, a.corner[1]), dot(inward, a.corner[2]));
    least = min(least, furthestIn - Lanes::all(faces.border[k][lane]));
  }
  return atMost(depth, least);
}

// The same along the cross product of each two edges.
HWY_INLINE LaneSet overlapAcrossEdges(const Triangles& a, const Triangles& b, const Lanes& depth) {
  const Lanes zero = Lanes::all(0);
  Lanes least = zero;
  for (int i = 0; i < 3; ++i) {
    const Points& origin = a.corner[i];
    const Points edge = a.corner[(i + 1) % 3] - origin, apex = a.corner[(i + 2) % 3] - origin;
    const Points to[3] = {b.corner[0] - origin, b.corner[1] - origin, b.corner[2] - origin};
    for (int j = 0; j < 3; ++j) {
      // Any direction is a fair axis, so all corners are projected, even those that should agree.
      const Points axis = cross(edge, to[(j + 1) % 3] - to[j]);
      const Lanes p = dot(axis, edge), q = dot(axis, apex);
      const Lanes x = dot(axis, to[0]), y = dot(axis, to[1]), z = dot(axis, to[2]);
      const Lanes overlap = min(max3(zero, p, q) - min3(x, y, z), max3(x, y, z) - min3(zero, p, q));
      least = min(least, overlap - depth * sqrt(dot(axis, axis)));
    }
  }
  return atMost(zero, least);
}

}  // namespace

void filterCrossings(const FeatureTreePair& trees, const std::vector<LeafPair>& leaves,
                     float leastDepth, std::vector<IdPair>& found) {
  const Lanes depth = Lanes::all(leastDepth - trees.error);
  const Affine& place = trees.ofA.place;
  struct Hit {
    const FaceBlock *a, *b;
    int lane;
    LaneSet lanes;
  };
  const auto expand = [&](const Hit& hit) HWY_ATTR {
    LaneSet lanes = hit.lanes & overlapAcrossEdges(placedTriangles(*hit.a, place),
                                                   oneTriangle(*hit.b, hit.lane), depth);
    for (; lanes != 0; lanes &= lanes - 1) {
      found.push_back({hit.a->id[lowestLane(lanes)], hit.b->id[hit.lane]});
    }
  };
  Hits<Hit> hits;
  found.clear();
  for (const LeafPair& pair : leaves) {
    const Range blocksA = trees.a->leaves[pair.a].faceBlocks;
    const Range blocksB = trees.b->leaves[pair.b].faceBlocks;
    if (!pair.overlapping || blocksA.empty() || blocksB.empty()) continue;
    const FaceBlock& facesA = trees.a->faceBlocks[blocksA.begin];
    const FaceBlock& facesB = trees.b->faceBlocks[blocksB.begin];
    const Triangles a = placedTriangles(facesA, place);
    for (int k = 0; k < static_cast<int>(facesB.count); ++k) {
      const LaneSet lanes = firstLanes(facesA.count) & overlapOnFaceAxes(a, facesB, k, depth);
      hits.add({&facesA, &facesB, k, lanes}, expand);
    }
  }
  hits.flush(expand);
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octobb::simd {

HWY_EXPORT(filterCrossings);

void filterCrossings(const FeatureTreePair& trees, const std::vector<LeafPair>& leaves, float depth,
                     std::vector<IdPair>& found) {
  HWY_DYNAMIC_DISPATCH(filterCrossings)(trees, leaves, depth, found);
}

}  // namespace octobb::simd
#endif
