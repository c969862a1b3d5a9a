// Tests one feature against eight, for each pair of leaves.

#include "simd/contact_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/contact_filters.cpp"
#include <hwy/foreach_target.h>

#include "simd/contact-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {
namespace {

// Any few spokes make a safe filter; the apex of a fan may have thousands.
constexpr std::uint32_t kSpokesTested = 6;
// Floats cannot tell the common normal of edges that are nearer to parallel than this sine.
constexpr float kParallelSine = 2e-4f;
// The error of a dot or cross product of float unit vectors.
constexpr float kAngleError = 1e-6f;

struct Limits {
  HWY_INLINE Limits(const FeatureLimits& limits, float floatError)
      : error(Lanes::all(floatError)),
        blur(Lanes::all(limits.blur + floatError)),
        reach(Lanes::all(limits.reach) + blur),
        lowest(-Lanes::all(limits.depth) - blur),
        bound(Lanes::all(limits.bound) + blur),
        rim(Lanes::all(limits.rim)),
        coneSine(Lanes::all(limits.coneSine)),
        mostSine(Lanes::all(limits.mostSine)),
        blurAngle(Lanes::all(limits.blurAngle + kAngleError)),
        parallelSine(Lanes::all(kParallelSine + 4 * limits.blurAngle)) {}

  // By how much a spoke rises too steeply for its feature to lead.
  HWY_INLINE Lanes excess(const Lanes& rise, const Lanes& inverseLength,
                          const Lanes& height) const {
    return rise - min(mostSine, height * inverseLength + coneSine);
  }

  Lanes error, blur, reach, lowest, bound, rim, coneSine, mostSine, blurAngle, parallelSine;
};

// A tip in the frame of the faces.
struct MovingTip {
  Points position, chord, pushed;
};

HWY_INLINE LaneSet facesUnder(const MovingTip& tip, const Points& normal, const Lanes& gap,
                              const FaceBlock& faces, const Limits& limits) {
  const Lanes zero = Lanes::all(0);
  const LaneSet inRange = firstLanes(faces.count) & atMost(limits.lowest, gap) &
                          atMost(gap + min(zero, dot(normal, tip.chord)), limits.reach);
  if (inRange == 0) return 0;
  const Lanes loose = limits.bound + abs(gap);
  Lanes inside = zero;
  for (int k = 0; k < 3; ++k) {
    const Points inward = Points::load(faces.inward[k]);
    const Lanes now = dot(inward, tip.position - Points::load(faces.corner[k]));
    const Lanes gain = max3(zero, dot(inward, tip.chord), dot(inward, tip.pushed));
    inside = min(inside, Lanes::load(faces.bend[k]) * loose + now + gain);
  }
  return inRange & atMost(-(limits.rim + limits.blur), inside);
}

HWY_INLINE LaneSet leadsTowards(const FeatureTree& tree, const Tip& tip, const Points& away,
                                const Lanes& gap, const Limits& limits) {
  const Lanes height = max(Lanes::all(0), gap + limits.bound);
  Lanes worst = dot(Points::all(tip.outward), away);
  const std::uint32_t end = HWY_MIN(tip.spokes.end, tip.spokes.begin + kSpokesTested);
  for (std::uint32_t i = tip.spokes.begin; i < end; ++i) {
    const Spoke& spoke = tree.spokes[i];
    worst = max(worst, limits.excess(-dot(Points::all(spoke.direction), away),
                                     Lanes::all(spoke.inverseLength), height));
  }
  return atMost(worst, limits.blurAngle);
}

HWY_INLINE void filterTips(const FeatureTree& tipTree, Range tips, const FeatureTree& faceTree,
                           Range blocks, const Sight& sight, const Limits& limits,
                           std::vector<IdPair>& found) {
  for (std::uint32_t t = tips.begin; t < tips.end; ++t) {
    const Tip& tip = tipTree.tips[t];
    const Points position = mapped(sight.place, Points::all(tip.position));
    const Points chord = mapped(sight.chord, position);
    const MovingTip moving{position, chord, chord + mapped(sight.push, position)};
    for (std::uint32_t b = blocks.begin; b < blocks.end; ++b) {
      const FaceBlock& faces = faceTree.faceBlocks[b];
      const Points normal = Points::load(faces.normal);
      const Lanes gap = dot(normal, moving.position - Points::load(faces.corner[0]));
      LaneSet lanes = facesUnder(moving, normal, gap, faces, limits);
      if (lanes == 0) continue;
      lanes &= leadsTowards(tipTree, tip, turnedBack(sight.place, normal), gap, limits);
      for (; lanes != 0; lanes &= lanes - 1) found.push_back({tip.id, faces.id[lowestLane(lanes)]});
    }
  }
}

struct Edges {
  Points start, along, outward, wing[2];
  Lanes length, wingInverseLength[2];
};

HWY_INLINE Edges placedEdges(const EdgeBlock& block, const Affine& place) {
  return {mapped(place, Points::load(block.start)),
          turned(place, Points::load(block.along)),
          turned(place, Points::load(block.outward)),
          {turned(place, Points::load(block.wing[0])), turned(place, Points::load(block.wing[1]))},
          Lanes::load(block.length),
          {Lanes::load(block.wingInverseLength[0]), Lanes::load(block.wingInverseLength[1])}};
}

HWY_INLINE Edges oneEdge(const EdgeBlock& block, int lane) {
  return {
      spread(block.start, lane),
      spread(block.along, lane),
      spread(block.outward, lane),
      {spread(block.wing[0], lane), spread(block.wing[1], lane)},
      Lanes::all(block.length[lane]),
      {Lanes::all(block.wingInverseLength[0][lane]), Lanes::all(block.wingInverseLength[1][lane])}};
}

// Edges too near to parallel for floats pass if they run side by side and do not face one way.
HWY_INLINE LaneSet sideBySide(const Edges& a, const Edges& b, const Sight& sight,
                              const Limits& limits) {
  const Points offset = a.start - b.start, end = a.length * a.along + a.start;
  const Points travel = abs(mapped(sight.chord, a.start)) + abs(mapped(sight.chord, end)) +
                        abs(mapped(sight.push, a.start));
  const Lanes range = max(limits.reach, -limits.lowest) + limits.bound + limits.rim + travel.x +
                      travel.y + travel.z;
  const Lanes first = dot(offset, b.along), last = dot(end - b.start, b.along);
  const Points aside = cross(offset, b.along);
  const Lanes width = limits.parallelSine * a.length + range + range;
  return atMost(dot(aside, aside), width * width) & atMost(-range, max(first, last)) &
         atMost(min(first, last), b.length + range) &
         atMost(dot(a.outward, b.outward), Lanes::all(0.9f));
}

// How far the point at which two edges pass stays beyond the ends of one of them.
HWY_INLINE Lanes beyondEnds(const Lanes& at, const Lanes& length, const Points& gradient,
                            const Points& chord, const Points& pushed) {
  const Lanes zero = Lanes::all(0), coast = dot(gradient, chord), push = dot(gradient, pushed);
  return max(min3(zero, coast, push) - at, at - length - max3(zero, coast, push));
}

HWY_INLINE LaneSet edgesFacing(const Edges& a, const Edges& b, LaneSet lanes, const Sight& sight,
                               const Limits& limits) {
  const Lanes zero = Lanes::all(0);
  const Points across = cross(a.along, b.along), offset = b.start - a.start;
  const Lanes sine = sqrt(dot(across, across));
  const LaneSet parallel = lanes & atMost(sine, limits.parallelSine);
  const LaneSet passed = parallel == 0 ? 0 : parallel & sideBySide(a, b, sight, limits);

  const Lanes inverse = Lanes::all(1) / max(sine, limits.parallelSine);
  const Points normal = copySign(inverse, dot(across, b.outward)) * across;
  const Lanes gap = -dot(normal, offset), gapError = limits.error * inverse;
  const Lanes height = max(zero, gap + gapError + limits.bound);
  Lanes worst = dot(a.outward, normal);
  for (int k = 0; k < 2; ++k) {
    worst = max3(worst, limits.excess(dot(b.wing[k], normal), b.wingInverseLength[k], height),
                 limits.excess(-dot(a.wing[k], normal), a.wingInverseLength[k], height));
  }
  lanes &=
      ~parallel & atMost(worst, limits.blurAngle * inverse) & atMost(limits.lowest, gap + gapError);
  if (lanes == 0) return passed;

  // The lines pass at a.start + s a.along and b.start + t b.along.
  const Points scaled = (inverse * inverse) * across;
  const Points towardsS = cross(b.along, scaled), towardsT = cross(a.along, scaled);
  const Lanes s = dot(towardsS, offset), t = dot(towardsT, offset);
  const Points near = ifLess(a.length, b.length, min(max(s, zero), a.length) * a.along + a.start,
                             min(max(t, zero), b.length) * b.along + b.start);
  const Points chord = mapped(sight.chord, near), pushed = chord + mapped(sight.push, near);
  const Lanes beyond = max(beyondEnds(s, a.length, towardsS, chord, pushed),
                           beyondEnds(t, b.length, towardsT, chord, pushed));
  const Lanes leeway =
      limits.blur * inverse + limits.rim + limits.bound + Lanes::all(0.5f) * (abs(gap) + gapError);
  return passed | (lanes & atMost(beyond, leeway) &
                   atMost(gap + min(zero, dot(normal, chord)), limits.reach + gapError));
}

HWY_INLINE void filterEdges(const TreePair& trees, Range blocksA, Range blocksB,
                            const Limits& limits, std::vector<IdPair>& found) {
  for (std::uint32_t i = blocksA.begin; i < blocksA.end; ++i) {
    const EdgeBlock& blockA = trees.a->edgeBlocks[i];
    const Edges a = placedEdges(blockA, trees.ofA.place);
    for (std::uint32_t j = blocksB.begin; j < blocksB.end; ++j) {
      const EdgeBlock& blockB = trees.b->edgeBlocks[j];
      for (int k = 0; k < static_cast<int>(blockB.count); ++k) {
        LaneSet lanes =
            edgesFacing(a, oneEdge(blockB, k), firstLanes(blockA.count), trees.ofA, limits);
        for (; lanes != 0; lanes &= lanes - 1) {
          found.push_back({blockA.id[lowestLane(lanes)], blockB.id[k]});
        }
      }
    }
  }
}

// How far a triangle stands through a plane, on the side on which it stands through less.
HWY_INLINE Lanes depthThrough(const Points& normal, const Points& origin,
                              const Points (&corner)[3]) {
  const Lanes x = dot(normal, corner[0] - origin), y = dot(normal, corner[1] - origin),
              z = dot(normal, corner[2] - origin);
  return min(max3(x, y, z), -min3(x, y, z));
}

// The lanes in which the triangles overlap by `depth` along the cross product of each two edges.
HWY_INLINE LaneSet overlapAcrossEdges(const Points (&a)[3], const Points (&b)[3], LaneSet lanes,
                                      const Lanes& depth, const Lanes& error) {
  const Lanes zero = Lanes::all(0);
  for (int i = 0; i < 3 && lanes != 0; ++i) {
    const Points edgeA = a[(i + 1) % 3] - a[i], apexA = a[(i + 2) % 3] - a[i];
    for (int j = 0; j < 3; ++j) {
      // Any direction is a fair axis, so all corners are projected, even those that should agree.
      const Points axis = cross(edgeA, b[(j + 1) % 3] - b[j]);
      const Lanes p = dot(axis, edgeA), q = dot(axis, apexA);
      const Lanes x = dot(axis, b[0] - a[i]), y = dot(axis, b[1] - a[i]),
                  z = dot(axis, b[2] - a[i]);
      const Lanes overlap = min(max3(zero, p, q) - min3(x, y, z), max3(x, y, z) - min3(zero, p, q));
      lanes &= atMost((depth - error) * sqrt(dot(axis, axis)), overlap);
    }
  }
  return lanes;
}

}  // namespace

void filterFeatures(const TreePair& trees, const std::vector<LeafPair>& leaves,
                    const FeatureLimits& featureLimits, FeaturePairs& found) {
  const Limits limits(featureLimits, trees.error);
  found.clear();
  for (const LeafPair& pair : leaves) {
    const FeatureLeaf &a = trees.a->leaves[pair.a], &b = trees.b->leaves[pair.b];
    filterTips(*trees.a, a.tips, *trees.b, b.faceBlocks, trees.ofA, limits, found.tipsOfA);
    filterTips(*trees.b, b.tips, *trees.a, a.faceBlocks, trees.ofB, limits, found.tipsOfB);
    if (!b.edgeBlocks.empty()) filterEdges(trees, a.edgeBlocks, b.edgeBlocks, limits, found.edges);
  }
}

void filterCrossings(const TreePair& trees, const std::vector<LeafPair>& leaves, float leastDepth,
                     std::vector<IdPair>& found) {
  const Lanes depth = Lanes::all(leastDepth), error = Lanes::all(trees.error);
  const Affine& place = trees.ofA.place;
  found.clear();
  for (const LeafPair& pair : leaves) {
    const Range blocksA = trees.a->leaves[pair.a].faceBlocks;
    const Range blocksB = trees.b->leaves[pair.b].faceBlocks;
    if (!pair.overlapping || blocksA.empty() || blocksB.empty()) continue;
    const FaceBlock& facesA = trees.a->faceBlocks[blocksA.begin];
    const FaceBlock& facesB = trees.b->faceBlocks[blocksB.begin];
    const Points normalA = turned(place, Points::load(facesA.normal));
    const Points a[3] = {mapped(place, Points::load(facesA.corner[0])),
                         mapped(place, Points::load(facesA.corner[1])),
                         mapped(place, Points::load(facesA.corner[2]))};
    for (int k = 0; k < static_cast<int>(facesB.count); ++k) {
      const Points b[3] = {spread(facesB.corner[0], k), spread(facesB.corner[1], k),
                           spread(facesB.corner[2], k)};
      const Lanes through =
          min(depthThrough(spread(facesB.normal, k), b[0], a), depthThrough(normalA, a[0], b));
      LaneSet lanes = firstLanes(facesA.count) & atMost(depth - error, through);
      lanes = overlapAcrossEdges(a, b, lanes, depth, error);
      for (; lanes != 0; lanes &= lanes - 1) {
        found.push_back({facesA.id[lowestLane(lanes)], facesB.id[k]});
      }
    }
  }
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octobb::simd {

HWY_EXPORT(filterFeatures);
HWY_EXPORT(filterCrossings);

void filterFeatures(const TreePair& trees, const std::vector<LeafPair>& leaves,
                    const FeatureLimits& limits, FeaturePairs& found) {
  HWY_DYNAMIC_DISPATCH(filterFeatures)(trees, leaves, limits, found);
}

void filterCrossings(const TreePair& trees, const std::vector<LeafPair>& leaves, float depth,
                     std::vector<IdPair>& found) {
  HWY_DYNAMIC_DISPATCH(filterCrossings)(trees, leaves, depth, found);
}

}  // namespace octobb::simd
#endif
