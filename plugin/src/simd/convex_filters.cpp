#include "simd/convex_filters.h"

#include "geometry/prefetch.h"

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

// The ball round the core, halfway along its travel. A round shape fills it better than its box.
HWY_INLINE Points ballCentre(const ConvexProbe& probe) {
  return Points::all(probe.inner) + Lanes::all(0.5f) * Points::all(probe.travel);
}

HWY_INLINE LaneSet withinBallsReach(const ConvexProbe& probe, const Lanes& squaredDistance) {
  const Points travel = Points::all(probe.travel);
  const Lanes reach = Lanes::all(probe.radius + probe.rounding + probe.reach + probe.error) +
                      Lanes::all(0.5f) * sqrt(dot(travel, travel));
  return atMost(squaredDistance, reach * reach);
}

HWY_INLINE LaneSet facesBelow(const ConvexProbe& probe, const FaceBlock& block) {
  const Lanes height =
      dot(Points::load(block.normal), Points::all(probe.inner)) - Lanes::load(block.level);
  return firstLanes(block.count) & atMost(Lanes::all(-probe.error), height);
}

LaneSet facesInReach(const ConvexProbe& probe, const FaceBlock& block) {
  const Points normal = Points::load(block.normal), first = Points::load(block.corner[0]);
  const Lanes rounding = Lanes::all(probe.rounding), reach = Lanes::all(probe.reach);
  const Lanes margin = rounding + reach;
  const Points centre = ballCentre(probe);
  const Lanes above = dot(normal, centre) - Lanes::load(block.level);
  Lanes aside = Lanes::all(0);
  for (int k = 0; k < 3; ++k) {
    aside = max(aside, Lanes::load(block.border[k]) - dot(Points::load(block.inward[k]), centre));
  }
  LaneSet lanes = facesBelow(probe, block) & withinBallsReach(probe, above * above + aside * aside);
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
  const Points offset = ballCentre(probe) - middle, along = Points::load(block.along);
  const Lanes halfLength = Lanes::load(block.halfLength);
  const Points away = offset - min(max(dot(offset, along), -halfLength), halfLength) * along;
  LaneSet lanes = firstLanes(block.count) & withinBallsReach(probe, dot(away, away)) &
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

template <class Block, class Visit>
HWY_INLINE void forEachBlock(const FeatureTree& tree, const std::vector<std::uint32_t>& leaves,
                             Range FeatureLeaf::*range, const std::vector<Block>& blocks,
                             const Visit& visit) {
  for (const std::uint32_t leaf : leaves) {
    const auto [begin, end] = tree.leaves[leaf].*range;
    for (std::uint32_t b = begin; b < end; ++b) visit(blocks[b]);
  }
}

void append(LaneSet lanes, const std::uint32_t* ids, std::vector<std::uint32_t>& found) {
  for (; lanes != 0; lanes &= lanes - 1) found.push_back(ids[lowestLane(lanes)]);
}

}  // namespace

void filterForConvex(const FeatureTree& tree, const std::vector<std::uint32_t>& leaves,
                     const ConvexProbe& probe, ConvexFeatures& found) {
  found.faces.clear();
  found.edges.clear();
  // A world of many bodies does not fit the cache, so all that is needed is asked for at once.
  for (const std::uint32_t leaf : leaves) prefetch(&tree.leaves[leaf]);
  forEachBlock(tree, leaves, &FeatureLeaf::faceBlocks, tree.faceBlocks, [](const FaceBlock& block) {
    prefetch(block.normal, 3);
    prefetch(&block.count);
  });
  forEachBlock(tree, leaves, &FeatureLeaf::edgeBlocks, tree.edgeBlocks,
               [](const EdgeBlock& block) { prefetch(&block); });
  forEachBlock(tree, leaves, &FeatureLeaf::faceBlocks, tree.faceBlocks,
               [&](const FaceBlock& block) HWY_ATTR {
                 if (facesBelow(probe, block) != 0) prefetch(&block);
               });
  forEachBlock(tree, leaves, &FeatureLeaf::edgeBlocks, tree.edgeBlocks,
               [&](const EdgeBlock& block)
                   HWY_ATTR { append(edgesInReach(probe, block), block.id, found.edges); });
  forEachBlock(tree, leaves, &FeatureLeaf::faceBlocks, tree.faceBlocks,
               [&](const FaceBlock& block) HWY_ATTR {
                 if (facesBelow(probe, block) == 0) return;
                 append(facesInReach(probe, block), block.id, found.faces);
               });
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
