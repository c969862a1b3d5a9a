#include "simd/tree_pair.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/tree_overlap.cpp"
#include <hwy/foreach_target.h>

#include "simd/tree_pair-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {
namespace {

// Lanes of up to eight items, one byte for each item.
class BatchLanes {
 public:
  HWY_INLINE void set(int item, LaneSet lanes) { bits_ |= std::uint64_t{lanes} << (kLanes * item); }
  HWY_INLINE bool empty() const { return bits_ == 0; }
  // Of the first that is left.
  HWY_INLINE int item() const { return lowest() / kLanes; }
  HWY_INLINE int lane() const { return lowest() % kLanes; }
  HWY_INLINE void next() { bits_ &= bits_ - 1; }

 private:
  HWY_INLINE unsigned lowest() const { return hwy::Num0BitsBelowLS1Bit_Nonzero64(bits_); }

  std::uint64_t bits_ = 0;
};

// One test is a long chain of dependent steps, and its outcome is a branch that nothing predicts.
// So each stage takes a batch of independent pairs, with no branch but that of its loop.
class OverlapWalk {
 public:
  OverlapWalk(const TreePair& pair, FunctionRef<bool(std::uint32_t, std::uint32_t)> visit)
      : pair_(pair), visit_(visit) {}

  HWY_INLINE void run() {
    const SlotPair roots = SlotPair::roots(pair_);
    (roots.areLeaves() ? leaves_[leafCount_++] : inner_[innerCount_++]) = roots;
    do {
      openBatch();
      if (leafCount_ > 0) testLeaves();
    } while (innerCount_ > 0 && !stopped_);
  }

  // Ten of the fifteen axes. The five that cross a thinnest side cost more than they reject.
  HWY_INLINE Candidates children(const Boxes& boxes, const MovedBox& box, int /*side*/) const {
    const BoxPairs pairs(boxes, box);
    const Lanes own = max3(pairs.gap(0), pairs.gap(1), pairs.gap(2));
    const Lanes other = max3(pairs.otherGap(0), pairs.otherGap(1), pairs.otherGap(2));
    const Lanes edges = max(max(pairs.edgeGap(0, 0), pairs.edgeGap(0, 1)),
                            max(pairs.edgeGap(1, 0), pairs.edgeGap(1, 1)));
    return {atMost(max3(own, other, edges), slack()), Lanes::all(0)};
  }

  HWY_INLINE LaneSet nearBox(const Triangles& triangles, const MovedBox& box, int /*side*/) const {
    const Points gaps = box.gapsTo(triangles);
    return atMost(max3(gaps.x, gaps.y, gaps.z), slack());
  }

 private:
  static constexpr int kBatch = 8;
  // Above this many pending pairs the walk takes one at a time, which bounds the stack.
  static constexpr int kBatchedPairs = 512;

  HWY_INLINE void openBatch() {
    const int count = std::min(innerCount_, innerCount_ > kBatchedPairs ? 1 : kBatch);
    int innerCount = innerCount_ - count;
    int leafCount = leafCount_;
    Opening openings[kBatch];
    for (int i = 0; i < count; ++i) openings[i].set(pair_, inner_[innerCount + i]);
    BatchLanes children;
    for (int i = 0; i < count; ++i) children.set(i, overlappingChildren(openings[i]));
    for (; !children.empty(); children.next()) {
      const Opening& opening = openings[children.item()];
      const int isLeafPair =
          Slot(*opening.node, children.lane()).leafBit() & opening.kept.leafBit();
      opening.storeChild(children.lane(), leaves_[leafCount]);
      opening.storeChild(children.lane(), inner_[innerCount]);
      leafCount += isLeafPair;
      innerCount += 1 - isLeafPair;
    }
    innerCount_ = innerCount;
    leafCount_ = leafCount;
  }

  HWY_INLINE LaneSet overlappingChildren(const Opening& opening) const {
    const Candidates found = children(opening.boxes(pair_), opening.other, opening.side);
    const LaneSet lanes = found.lanes & usedLanes(*opening.node);
    if (HWY_LIKELY(!opening.keepsCoarseLeaf()) || lanes == 0) return lanes;
    Candidates narrowed{lanes, found.bound};
    narrowByTriangles(pair_, opening, *this, narrowed);
    return narrowed.lanes;
  }

  HWY_NOINLINE void testLeaves() {
    LaneSet lanes[2][kBatch * kLanes];
    int count = leafCount_;
    leafCount_ = 0;
    for (int s = 0; s < 2; ++s) count = cullByBox(s, count, lanes);
    for (int first = 0; first < count && !stopped_; first += kBatch) {
      LeafPair batch[kBatch];
      BatchLanes singles;
      for (int i = 0; i < std::min(kBatch, count - first); ++i) {
        for (int s = 0; s < 2; ++s) batch[i].lanes[s] = lanes[s][first + i];
        batch[i].load(pair_, leaves_[first + i]);
        singles.set(i, batch[i].lanes[batch[i].few]);
      }
      testNormals(batch, singles);
    }
    if (queue_.count > 0) testEdges();
  }

  // Finds the triangles of side s that may meet the other box, and keeps the pairs that have any.
  HWY_INLINE int cullByBox(int s, int count, LaneSet (&lanes)[2][kBatch * kLanes]) {
    MovedBox boxes[kBatch * kLanes];
    for (int i = 0; i < count; ++i) {
      prefetchChild(pair_.side[s].tree, leaves_[i].slot[s].ref());
      boxes[i].set(pair_.side[1 - s], leaves_[i].slot[1 - s]);
    }
    for (int i = 0; i < count; ++i) {
      lanes[s][i] = firstLanes(leaves_[i].slot[s].ref().count()) &
                    nearBox(leaves_[i].triangles(pair_, s), boxes[i], s);
    }
    int kept = 0;
    for (int i = 0; i < count; ++i) {
      const LaneSet found = lanes[s][i];
      leaves_[kept] = leaves_[i];
      lanes[0][kept] = lanes[0][i];
      lanes[s][kept] = found;
      kept += found != 0 ? 1 : 0;
    }
    return kept;
  }

  // Tests each of the single triangles against the other leaf of its pair.
  HWY_INLINE void testNormals(const LeafPair* batch, BatchLanes singles) {
    struct Doubt {
      const LeafPair* leaves;
      int one;
      LaneSet others;
    };
    Doubt doubts[kBatch * kLanes];
    int count = 0;
    for (; !singles.empty(); singles.next()) {
      const LeafPair& leaves = batch[singles.item()];
      const Triangles a = leaves.triangles[leaves.few].one(singles.lane());
      const Triangles b = leaves.triangles[1 - leaves.few].all();
      const Lanes most = max(excess(a, b, a.normal()), excess(a, b, b.normal()));
      const LaneSet others = leaves.lanes[1 - leaves.few] & atMost(most, Lanes::all(0));
      doubts[count] = {&leaves, singles.lane(), others};
      count += others != 0 ? 1 : 0;
    }
    for (int first = 0; first < count; first += kBatch) {
      BatchLanes others;
      for (int i = first; i < std::min(first + kBatch, count); ++i)
        others.set(i - first, doubts[i].others);
      for (; !others.empty() && !stopped_; others.next()) {
        const Doubt& doubt = doubts[first + others.item()];
        if (queue_.add(*doubt.leaves, doubt.one, others.lane())) testEdges();
      }
    }
  }

  HWY_NOINLINE void testEdges() {
    const Triangles a = queue_.triangles[0].all();
    const Triangles b = queue_.triangles[1].all();
    Lanes most = Lanes::all(0);
    OCTOBB_UNROLL
    for (int i = 0; i < 3; ++i) {
      OCTOBB_UNROLL
      for (int j = 0; j < 3; ++j) most = max(most, excess(a, b, cross(a.edge(i), b.edge(j))));
    }
    LaneSet lanes = firstLanes(queue_.count) & atMost(most, Lanes::all(0));
    for (queue_.count = 0; lanes != 0 && !stopped_; lanes &= lanes - 1) {
      stopped_ = visit_(queue_.place[0][lowestLane(lanes)], queue_.place[1][lowestLane(lanes)]);
    }
  }

  // Positive where the axis surely parts the triangles.
  HWY_INLINE Lanes excess(const Triangles& a, const Triangles& b, const Points& axis) const {
    return a.along(axis).gapTo(b.along(axis)) - slack() * lengthBound(axis);
  }

  HWY_INLINE Lanes slack() const { return Lanes::all(pair_.slack); }

  const TreePair& pair_;
  FunctionRef<bool(std::uint32_t, std::uint32_t)> visit_;
  bool stopped_ = false;
  int innerCount_ = 0, leafCount_ = 0;
  PairQueue queue_;
  SlotPair leaves_[kBatch * kLanes];
  SlotPair inner_[kBatchedPairs + kBatch * kLanes + kMaxPendingPairs];
};

}  // namespace

void walkOverlaps(const TreePair& pair, FunctionRef<bool(std::uint32_t, std::uint32_t)> visit) {
  OverlapWalk(pair, visit).run();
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
