#include "simd/tree_pair.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/tree_overlap.cpp"
#include <hwy/foreach_target.h>

#include "simd/tree_pair-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {
namespace {

class OverlapWalk {
 public:
  static constexpr bool kOrdered = false;

  OverlapWalk(float slack, FunctionRef<bool(std::uint32_t, std::uint32_t)> visit)
      : slack_(slack), visit_(visit) {}

  HWY_INLINE float limit() const { return stopped_ ? -1 : 0; }

  HWY_INLINE Candidates children(const Boxes& boxes, const MovedBox& other, int /*side*/) const {
    const BoxPairs pairs(boxes, other);
    Lanes gaps[3];
    OCTOBB_UNROLL
    for (int i = 0; i < 3; ++i) {
      gaps[i] = max3(pairs.gap(i), pairs.otherGap(i),
                     max3(pairs.edgeGap(i, 0), pairs.edgeGap(i, 1), pairs.edgeGap(i, 2)));
    }
    return {atMost(max3(gaps[0], gaps[1], gaps[2]), Lanes::all(slack_)), Lanes::all(0)};
  }

  HWY_INLINE LaneSet nearBox(const Triangles& triangles, const MovedBox& box, int /*side*/) const {
    const Lanes gap =
        max3(box.gapTo(triangles, 0), box.gapTo(triangles, 1), box.gapTo(triangles, 2));
    return atMost(gap, Lanes::all(slack_));
  }

  HWY_INLINE void testLeaves(const LeafPair& leaves) {
    // Which side has fewer left depends on rounding. This set gives an order that does not.
    std::uint64_t pairs = 0;
    for (LaneSet rest = leaves.lanes[leaves.few]; rest != 0; rest &= rest - 1) {
      const int one = lowestLane(rest);
      for (LaneSet lanes = mayTouch(leaves, one); lanes != 0; lanes &= lanes - 1) {
        const int other = lowestLane(lanes);
        pairs |= std::uint64_t{1} << (kLanes * leaves.laneOn(0, one, other) +
                                      leaves.laneOn(1, one, other));
      }
    }
    for (; pairs != 0 && !stopped_; pairs &= pairs - 1) {
      const auto bit = static_cast<std::uint32_t>(hwy::Num0BitsBelowLS1Bit_Nonzero64(pairs));
      stopped_ = visit_(leaves.first[0] + bit / kLanes, leaves.first[1] + bit % kLanes);
    }
  }

 private:
  HWY_INLINE LaneSet mayTouch(const LeafPair& leaves, int one) const {
    const Triangles a = leaves.triangles[leaves.few].one(one);
    const Triangles b = leaves.triangles[1 - leaves.few].all();
    LaneSet lanes = leaves.lanes[1 - leaves.few];
    lanes &= atMost(max(excess(a, b, a.normal()), excess(a, b, b.normal())), Lanes::all(0));
    OCTOBB_UNROLL
    for (int i = 0; i < 3; ++i) {
      if (lanes == 0) break;
      const Points edge = a.edge(i);
      const Lanes most =
          max3(excess(a, b, cross(edge, b.edge(0))), excess(a, b, cross(edge, b.edge(1))),
               excess(a, b, cross(edge, b.edge(2))));
      lanes &= atMost(most, Lanes::all(0));
    }
    return lanes;
  }

  // Positive where the axis surely parts the triangles.
  HWY_INLINE Lanes excess(const Triangles& a, const Triangles& b, const Points& axis) const {
    return negMulAdd(Lanes::all(slack_), lengthBound(axis), a.along(axis).gapTo(b.along(axis)));
  }

  float slack_;
  FunctionRef<bool(std::uint32_t, std::uint32_t)> visit_;
  bool stopped_ = false;
};

}  // namespace

void walkOverlaps(const TreePair& pair, FunctionRef<bool(std::uint32_t, std::uint32_t)> visit) {
  OverlapWalk walk(pair.slack, visit);
  descend(pair, walk);
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octobb::simd {

HWY_EXPORT(walkOverlaps);

void walkOverlaps(const TreePair& pair, FunctionRef<bool(std::uint32_t, std::uint32_t)> visit) {
  HWY_DYNAMIC_DISPATCH(walkOverlaps)(pair, visit);
}

}  // namespace octobb::simd
#endif
