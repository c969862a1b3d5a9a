#include "simd/convex_filters.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/convex_filters.cpp"
#include <hwy/foreach_target.h>

#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {
namespace {

// Where the box begins and ends along a direction, as it stands and on its way.
struct Span {
  Lanes low, sweptLow, sweptHigh;
};

HWY_INLINE Span spanAlong(const ConvexProbe& probe, const Points& direction, const Points& origin) {
  const Lanes zero = Lanes::all(0), middle = dot(direction, Points::all(probe.box.centre) - origin);
  Lanes radius = Lanes::all(probe.error);
  for (int k = 0; k < 3; ++k) {
    radius = radius +
             Lanes::all(probe.box.half[k]) * abs(dot(direction, Points::all(probe.box.axis[k])));
  }
  const Lanes travel = dot(direction, Points::all(probe.travel));
  return {middle - radius, middle - radius + min(zero, travel),
          middle + radius + max(zero, travel)};
}

// The square of a lower bound on the distance from the hull of three points to the moving box.
HWY_INLINE Lanes squaredGap(const ConvexProbe& probe, const Points& a, const Points& b,
                            const Points& c) {
  const Points centre = Points::all(probe.box.centre);
  const Lanes zero = Lanes::all(0);
  Lanes sum = zero;
  for (int k = 0; k < 3; ++k) {
    const Points axis = Points::all(probe.box.axis[k]);
    const Lanes x = dot(axis, a - centre), y = dot(axis, b - centre), z = dot(axis, c - centre);
    const Lanes travel = dot(axis, Points::all(probe.travel));
    const Lanes beyond = max(min3(x, y, z) - max(zero, travel), min(zero, travel) - max3(x, y, z));
    const Lanes gap = max(zero, beyond - Lanes::all(probe.box.half[k] + probe.error));
    sum = sum + gap * gap;
  }
  return sum;
}

LaneSet facesInReach(const ConvexProbe& probe, const FaceBlock& block) {
  const Points normal = Points::load(block.normal), first = Points::load(block.corner[0]);
  const Lanes rounding = Lanes::all(probe.rounding), reach = Lanes::all(probe.reach);
  const Lanes margin = rounding + reach;
  LaneSet lanes = firstLanes(block.count) &
                  atMost(Lanes::all(-probe.error), dot(normal, Points::all(probe.inner) - first));
  if (lanes == 0) return 0;
  const Lanes gap =
      squaredGap(probe, first, Points::load(block.corner[1]), Points::load(block.corner[2]));
  const Span height = spanAlong(probe, normal, first);
  lanes &= atMost(gap, margin * margin) & atMost(height.sweptLow, margin);
  if (lanes == 0) return 0;

  // Feet lie straight under the core, so the rounding does not bring them over a face.
  LaneSet under = lanes;
  for (int k = 0; k < 3; ++k) {
    const Span inside =
        spanAlong(probe, Points::load(block.inward[k]), Points::load(block.corner[k]));
    under &= atMost(-reach, inside.sweptHigh);
  }
  return under | (lanes & atMost(gap, rounding * rounding) & atMost(height.low, rounding));
}

LaneSet edgesInReach(const ConvexProbe& probe, const EdgeBlock& block) {
  const Points middle = Points::load(block.middle), travel = Points::all(probe.travel);
  const Points half = Lanes::load(block.halfLength) * Points::load(block.along);
  const Lanes margin = Lanes::all(probe.rounding + probe.reach);
  LaneSet lanes = firstLanes(block.count) &
                  atMost(squaredGap(probe, middle - half, middle, middle + half), margin * margin);
  if (lanes == 0) return 0;

  // Some of the core must lie in the wedge of the edge's normals.
  const Lanes furthest = margin + sqrt(dot(travel, travel));
  for (int side = 0; side < 2; ++side) {
    const Lanes sine =
        min(Lanes::all(probe.mostSine),
            Lanes::all(probe.coneSine) + furthest * Lanes::load(block.wingInverseLength[side]));
    lanes &=
        atMost(spanAlong(probe, Points::load(block.wing[side]), middle).sweptLow, sine * furthest);
  }
  return lanes;
}

void append(LaneSet lanes, const std::uint32_t* ids, std::vector<std::uint32_t>& found) {
  for (; lanes != 0; lanes &= lanes - 1) found.push_back(ids[lowestLane(lanes)]);
}

}  // namespace

void filterForConvex(const FeatureTree& tree, const std::vector<std::uint32_t>& leaves,
                     const ConvexProbe& probe, ConvexFeatures& found) {
  found.faces.clear();
  found.edges.clear();
  for (const std::uint32_t index : leaves) {
    const FeatureLeaf& leaf = tree.leaves[index];
    for (std::uint32_t b = leaf.faceBlocks.begin; b < leaf.faceBlocks.end; ++b) {
      append(facesInReach(probe, tree.faceBlocks[b]), tree.faceBlocks[b].id, found.faces);
    }
    for (std::uint32_t b = leaf.edgeBlocks.begin; b < leaf.edgeBlocks.end; ++b) {
      append(edgesInReach(probe, tree.edgeBlocks[b]), tree.edgeBlocks[b].id, found.edges);
    }
  }
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octobb::simd {

HWY_EXPORT(filterForConvex);

void filterForConvex(const FeatureTree& tree, const std::vector<std::uint32_t>& leaves,
                     const ConvexProbe& probe, ConvexFeatures& found) {
  HWY_DYNAMIC_DISPATCH(filterForConvex)(tree, leaves, probe, found);
}

}  // namespace octobb::simd
#endif
