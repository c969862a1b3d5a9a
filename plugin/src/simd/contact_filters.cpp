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
        aside(Lanes::all(limits.aside) + blur),
        coneSine(Lanes::all(limits.coneSine)),
        mostSine(Lanes::all(limits.mostSine)),
        blurAngle(Lanes::all(limits.blurAngle + kAngleError)),
        parallelSine(Lanes::all(kParallelSine + 4 * limits.blurAngle)) {}

  // By how much a spoke rises too steeply for its feature to lead.
  HWY_INLINE Lanes excess(const Lanes& rise, const Lanes& inverseLength,
                          const Lanes& height) const {
    return rise - min(mostSine, height * inverseLength + coneSine);
  }

  Lanes error, blur, reach, lowest, bound, aside, coneSine, mostSine, blurAngle, parallelSine;
};

// The faces that a tip comes over within the limits.
HWY_INLINE LaneSet facesUnder(const Points& position, const Points& chord, const FaceBlock& faces,
                              const Limits& limits) {
  const Lanes zero = Lanes::all(0);
  const Points normal = Points::load(faces.normal);
  const Lanes gap = dot(normal, position) - Lanes::load(faces.level);
  const Lanes loose = limits.bound + abs(gap);
  Lanes beyond = max(limits.lowest - gap, gap + min(zero, dot(normal, chord)) - limits.reach);
  for (int k = 0; k < 3; ++k) {
    const Points inward = Points::load(faces.inward[k]);
    const Lanes furthestIn = dot(inward, position) + max(zero, dot(inward, chord));
    const Lanes leeway = Lanes::load(faces.bend[k]) * loose + limits.aside;
    beyond = max(beyond, Lanes::load(faces.border[k]) - furthestIn - leeway);
  }
  return firstLanes(faces.count) & atMost(beyond, zero);
}

HWY_INLINE LaneSet facesLedTowards(const FeatureTree& tree, const Tip& tip, const FaceBlock& faces,
                                   const Sight& sight, const Limits& limits) {
  const Points normal = Points::load(faces.normal), away = turnedBack(sight.place, normal);
  const Points position = mapped(sight.place, Points::all(tip.position));
  const Lanes gap = dot(normal, position) - Lanes::load(faces.level);
  const Lanes height = max(Lanes::all(0), gap + limits.bound);
  Lanes worst = dot(Points::all(tip.outward), away);
  for (std::uint32_t i = 0; i < kSpokesTested; ++i) {
    const Spoke& spoke = tree.spokes[HWY_MIN(tip.spokes.begin + i, tip.spokes.end - 1)];
    worst = max(worst, limits.excess(-dot(Points::all(spoke.direction), away),
                                     Lanes::all(spoke.inverseLength), height));
  }
  return atMost(worst, limits.blurAngle);
}

void filterTips(const FeatureTree& tipTree, std::uint32_t LeafPair::*tipLeaf,
                const FeatureTree& faceTree, std::uint32_t LeafPair::*faceLeaf,
                const std::vector<LeafPair>& leaves, const Sight& sight, const Limits& limits,
                std::vector<IdPair>& found) {
  struct Hit {
    const Tip* tip;
    const FaceBlock* faces;
    LaneSet lanes;
  };
  const auto expand = [&](const Hit& hit) HWY_ATTR {
    LaneSet lanes = hit.lanes & facesLedTowards(tipTree, *hit.tip, *hit.faces, sight, limits);
    for (; lanes != 0; lanes &= lanes - 1) {
      found.push_back({hit.tip->id, hit.faces->id[lowestLane(lanes)]});
    }
  };
  Hits<Hit> hits;
  for (const LeafPair& pair : leaves) {
    const Range tips = tipTree.leaves[pair.*tipLeaf].tips;
    const Range blocks = faceTree.leaves[pair.*faceLeaf].faceBlocks;
    for (std::uint32_t t = tips.begin; t < tips.end; ++t) {
      const Tip& tip = tipTree.tips[t];
      const Points position = mapped(sight.place, Points::all(tip.position));
      const Points chord = mapped(sight.chord, position);
      for (std::uint32_t b = blocks.begin; b < blocks.end; ++b) {
        const FaceBlock& faces = faceTree.faceBlocks[b];
        hits.add({&tip, &faces, facesUnder(position, chord, faces, limits)}, expand);
      }
    }
  }
  hits.flush(expand);
}

// A block of A's edges in B's frame, as the sheets that they sweep in the step.
struct SweptEdges {
  HWY_INLINE SweptEdges(const EdgeBlock& block, const Sight& sight, const Limits& limits)
      : along(turned(sight.place, Points::load(block.along))),
        beside(turned(sight.place, Points::load(block.beside))),
        halfLength(Lanes::load(block.halfLength)),
        start(mapped(sight.place, Points::load(block.middle))),
        halfTravel(Lanes::all(0.5f) * mapped(sight.chord, start)),
        middle(start + halfTravel) {
    const Points half = halfLength * along;
    const Points spin = abs(turned(sight.chord, half));
    swing = sqrt(dot(spin, spin)) + limits.blurAngle * halfLength;
    // Features may lie aside by half their gap, and still be pushed together.
    range =
        swing + limits.aside + limits.bound + Lanes::all(1.2f) * max(limits.reach, -limits.lowest);
  }

  Points along, beside;
  Lanes halfLength;
  Points start, halfTravel, middle;
  Lanes swing;  // how much further than their middles their ends may travel
  Lanes range;  // how near to their sheets an edge of B must come
};

// Separating axes: two of B's edge, one of A's, and their common normal.
HWY_INLINE LaneSet edgesNear(const SweptEdges& a, const EdgeBlock& b, int lane,
                             const Limits& limits) {
  const Points along = spread(b.along, lane), offset = a.middle - spread(b.middle, lane);
  const Lanes halfLength = Lanes::all(b.halfLength[lane]);
  const auto apartOn = [&](const Points& axis) HWY_ATTR {
    return abs(dot(axis, offset)) - abs(dot(axis, a.halfTravel));
  };
  const Points beside = spread(b.beside, lane), across = cross(a.along, along);
  const Lanes aside = max3(apartOn(along) - halfLength - a.halfLength * abs(dot(along, a.along)),
                           apartOn(beside) - a.halfLength * abs(dot(beside, a.along)),
                           apartOn(a.beside) - halfLength * abs(dot(a.beside, along)));
  const Lanes widest = (max(limits.reach, -limits.lowest) + a.swing) * sqrt(dot(across, across)) +
                       limits.blurAngle * (a.halfLength + halfLength + a.range) + limits.error;
  return atMost(max(aside - a.range, apartOn(across) - widest), Lanes::all(0));
}

// The lanes in which the common normal lies in both cones, and the gap is within the limits.
HWY_INLINE LaneSet edgesFacing(const EdgeBlock& a, const EdgeBlock& b, int lane, const Sight& sight,
                               const Limits& limits) {
  const Affine& place = sight.place;
  const Lanes zero = Lanes::all(0);
  const Points middle = mapped(place, Points::load(a.middle));
  const Points along = turned(place, Points::load(a.along));
  const Points across = cross(along, spread(b.along, lane)), outward = spread(b.outward, lane);
  const Lanes sine = sqrt(dot(across, across));
  const Lanes inverse = Lanes::all(1) / max(sine, limits.parallelSine);
  const Points normal = copySign(inverse, dot(across, outward)) * across;
  const Points ownNormal = turnedBack(place, normal);
  const Lanes gap = dot(normal, middle - spread(b.middle, lane)), error = limits.error * inverse;
  const Lanes height = max(zero, gap + error + limits.bound);
  Lanes worst = dot(Points::load(a.outward), ownNormal);
  for (int k = 0; k < 2; ++k) {
    worst = max3(worst,
                 limits.excess(dot(spread(b.wing[k], lane), normal),
                               Lanes::all(b.wingInverseLength[k][lane]), height),
                 limits.excess(-dot(Points::load(a.wing[k]), ownNormal),
                               Lanes::load(a.wingInverseLength[k]), height));
  }
  const Lanes closing = Lanes::load(a.halfLength) * abs(dot(normal, turned(sight.chord, along))) -
                        dot(normal, mapped(sight.chord, middle));
  const Lanes beyond = max(limits.lowest - gap, gap - max(zero, closing) - limits.reach) - error;
  const LaneSet facing = atMost(max(worst - limits.blurAngle * inverse, beyond), zero);
  // Floats cannot tell the normal of edges that are all but parallel.
  const LaneSet opposed =
      atMost(dot(Points::load(a.outward), turnedBack(place, outward)), Lanes::all(0.9f));
  const LaneSet parallel = atMost(sine, limits.parallelSine);
  return (facing & ~parallel) | (opposed & parallel);
}

void filterEdges(const FeatureTreePair& trees, const std::vector<LeafPair>& leaves,
                 const Limits& limits, std::vector<IdPair>& found) {
  struct Hit {
    const EdgeBlock *a, *b;
    int lane;
    LaneSet lanes;
  };
  const auto expand = [&](const Hit& hit) HWY_ATTR {
    LaneSet lanes = hit.lanes & edgesFacing(*hit.a, *hit.b, hit.lane, trees.ofA, limits);
    for (; lanes != 0; lanes &= lanes - 1) {
      found.push_back({hit.a->id[lowestLane(lanes)], hit.b->id[hit.lane]});
    }
  };
  Hits<Hit> hits;
  // A run of pairs with one leaf of A shares its placed edges.
  for (std::size_t begin = 0, end = 0; begin < leaves.size(); begin = end) {
    while (end < leaves.size() && leaves[end].a == leaves[begin].a) ++end;
    const Range blocksA = trees.a->leaves[leaves[begin].a].edgeBlocks;
    for (std::uint32_t i = blocksA.begin; i < blocksA.end; ++i) {
      const EdgeBlock& a = trees.a->edgeBlocks[i];
      const SweptEdges swept(a, trees.ofA, limits);
      for (std::size_t pair = begin; pair < end; ++pair) {
        const Range blocksB = trees.b->leaves[leaves[pair].b].edgeBlocks;
        for (std::uint32_t j = blocksB.begin; j < blocksB.end; ++j) {
          const EdgeBlock& b = trees.b->edgeBlocks[j];
          for (int lane = 0; lane < static_cast<int>(b.count); ++lane) {
            hits.add({&a, &b, lane, firstLanes(a.count) & edgesNear(swept, b, lane, limits)},
                     expand);
          }
        }
      }
    }
  }
  hits.flush(expand);
}

}  // namespace

void filterFeatures(const FeatureTreePair& trees, const std::vector<LeafPair>& leaves,
                    const FeatureLimits& featureLimits, FeaturePairs& found) {
  const Limits limits(featureLimits, trees.error);
  filterTips(*trees.a, &LeafPair::a, *trees.b, &LeafPair::b, leaves, trees.ofA, limits,
             found.tipsOfA);
  filterTips(*trees.b, &LeafPair::b, *trees.a, &LeafPair::a, leaves, trees.ofB, limits,
             found.tipsOfB);
  filterEdges(trees, leaves, limits, found.edges);
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octobb::simd {

HWY_EXPORT(filterFeatures);

void filterFeatures(const FeatureTreePair& trees, const std::vector<LeafPair>& leaves,
                    const FeatureLimits& limits, FeaturePairs& found) {
  HWY_DYNAMIC_DISPATCH(filterFeatures)(trees, leaves, limits, found);
}

}  // namespace octobb::simd
#endif
