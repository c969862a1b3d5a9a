// The descent that all walks of two trees share.
#if defined(OCTOBB_SIMD_TREE_PAIR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OCTOBB_SIMD_TREE_PAIR_INL_H
#undef OCTOBB_SIMD_TREE_PAIR_INL_H
#else
#define OCTOBB_SIMD_TREE_PAIR_INL_H
#endif

#include <algorithm>
#include <iterator>

#include "simd/coarse_leaf-inl.h"
#include "simd/moved_box-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {

/// Triangles in memory, from which single lanes can be read.
struct StoredTriangles {
  float corner[3][3][kLanes];

  HWY_INLINE void set(const Triangles& triangles) {
    for (int i = 0; i < 3; ++i) triangles.corner[i].store(corner[i]);
  }
  HWY_INLINE Triangles all() const {
    return {{Points::load(corner[0]), Points::load(corner[1]), Points::load(corner[2])}};
  }
  /// One of them, in every lane.
  HWY_INLINE Triangles one(int lane) const {
    return {{Points::all(&corner[0][0][lane], kLanes), Points::all(&corner[1][0][lane], kLanes),
             Points::all(&corner[2][0][lane], kLanes)}};
  }
};

/// A box of each side.
struct SlotPair {
  Slot slot[2];

  static HWY_INLINE SlotPair roots(const TreePair& pair) {
    return {{Slot(*pair.side[0].tree.top, 0), Slot(*pair.side[1].tree.top, 0)}};
  }
  HWY_INLINE bool areLeaves() const { return (slot[0].leafBit() & slot[1].leafBit()) != 0; }

  /// The triangles of the leaf on side s, and the other side's box in the same frame.
  HWY_INLINE Triangles triangles(const TreePair& pair, int s) const {
    return Triangles::load(pair.side[s].tree, slot[s].ref(), Lanes::all(pair.side[s].scale));
  }
  HWY_INLINE MovedBox otherBox(const TreePair& pair, int s) const {
    MovedBox box;
    box.set(pair.side[1 - s], slot[1 - s]);
    return box;
  }
};

/// One step down: the node inside the larger box, and the other box in that node's frame.
struct Opening {
  const Node* node;
  int side;
  Slot opened, kept;
  float size;  // of the box that is opened
  MovedBox other;

  HWY_INLINE void set(const TreePair& pair, const SlotPair& boxes) {
    const auto& [first, second] = boxes.slot;
    const float sizes[2] = {first.size() * pair.side[0].scale, second.size() * pair.side[1].scale};
    side = first.leafBit() | (~second.leafBit() & int{sizes[1] > sizes[0]});
    size = sizes[side];
    node = &pair.side[side].tree.nodes[boxes.slot[side].ref().index()];
    prefetch(node);
    opened = boxes.slot[side];
    kept = boxes.slot[1 - side];
    other.set(pair.side[1 - side], kept);
  }
  HWY_INLINE bool keepsCoarseLeaf() const {
    return isCoarseLeaf(other.half, size) && kept.ref().isLeaf();
  }

  HWY_INLINE Boxes boxes(const TreePair& pair) const {
    return {*node, Lanes::all(pair.side[side].scale)};
  }
  HWY_INLINE void storeChild(int lane, SlotPair& child) const {
    child.slot[side] = Slot(*node, lane);
    child.slot[1 - side] = kept;
  }
};

/// Narrows the candidates of an opening that keeps a coarse leaf to those that are near one of the
/// leaf's triangles. `walk` has children() and nearBox(), as for descendInOrder().
template <class Walk>
HWY_NOINLINE void narrowByTriangles(const TreePair& pair, const Opening& opening, const Walk& walk,
                                    Candidates& found) {
  const PairSide& side = pair.side[1 - opening.side];
  const Ref leaf = opening.kept.ref();
  MovedBox opened;
  opened.set(pair.side[opening.side], opening.opened);
  LaneSet triangles = firstLanes(leaf.count()) &
                      walk.nearBox(Triangles::load(side.tree, leaf, Lanes::all(side.scale)), opened,
                                   1 - opening.side);
  Node singles;
  if (triangles != 0) boxTriangles(Triangles::load(side.tree, leaf, Lanes::all(1)).corner, singles);
  const Boxes boxes = opening.boxes(pair);
  LaneSet any = 0;
  float least[kLanes] = {}, bounds[kLanes];
  for (; triangles != 0; triangles &= triangles - 1) {
    MovedBox single;
    single.set(side, Slot(singles, lowestLane(triangles)));
    const Candidates near = walk.children(boxes, single, opening.side);
    near.bound.store(bounds);
    for (LaneSet rest = near.lanes & found.lanes; rest != 0; rest &= rest - 1) {
      const int lane = lowestLane(rest);
      least[lane] = (any >> lane & 1) != 0 ? HWY_MIN(least[lane], bounds[lane]) : bounds[lane];
    }
    any |= near.lanes;
  }
  found.lanes &= any;
  found.bound = max(found.bound, Lanes::load(least));
}

/// Two leaves in the frame of side 0, and which of their triangles are still in doubt.
struct LeafPair {
  StoredTriangles triangles[2];
  LaneSet lanes[2];
  std::uint32_t first[2];
  int few;  // the side with fewer in doubt; each of those is tested against all the others

  /// `lanes` must be set.
  HWY_INLINE void load(const TreePair& pair, const SlotPair& leaves) {
    const PairSide& side = pair.side[1];
    const Points columns[3] = {Points::all(side.column[0]), Points::all(side.column[1]),
                               Points::all(side.column[2])};
    Triangles moved = leaves.triangles(pair, 1);
    for (Points& corner : moved.corner) corner = combine(corner, columns) + Points::all(side.shift);
    triangles[0].set(leaves.triangles(pair, 0));
    triangles[1].set(moved);
    for (int s = 0; s < 2; ++s) first[s] = leaves.slot[s].ref().first();
    few = hwy::PopCount(lanes[1]) < hwy::PopCount(lanes[0]) ? 1 : 0;
  }

  /// The lane on side s, of a pair that is given by its lanes on the side `few` and on the other.
  HWY_INLINE int laneOn(int s, int one, int other) const { return s == few ? one : other; }
  HWY_INLINE std::uint32_t placeOn(int s, int one, int other) const {
    return first[s] + laneOn(s, one, other);
  }
};

/// Single pairs of triangles, gathered so that a costly test has all its lanes in use.
struct PairQueue {
  StoredTriangles triangles[2] = {};
  std::uint32_t place[2][kLanes];
  int count = 0;

  /// Returns whether the queue is now full.
  HWY_INLINE bool add(const LeafPair& leaves, int one, int other) {
    const int slot = count++;
    for (int s = 0; s < 2; ++s) {
      const int lane = leaves.laneOn(s, one, other);
      for (int i = 0; i < 3; ++i) {
        for (int k = 0; k < 3; ++k)
          triangles[s].corner[i][k][slot] = leaves.triangles[s].corner[i][k][lane];
      }
      place[s][slot] = leaves.first[s] + lane;
    }
    return count == kLanes;
  }
};

/// Opening a pair leaves at most seven more on a stack, and this many openings reach any two
/// leaves.
constexpr int kMaxPendingPairs = 2 * kMaxDepth * (kLanes - 1) + 1;

template <class Walk>
HWY_INLINE void visitLeaves(const TreePair& pair, const SlotPair& boxes, Walk& walk) {
  LeafPair leaves;
  OCTOBB_UNROLL
  for (int s = 0; s < 2; ++s) {
    leaves.lanes[s] = firstLanes(boxes.slot[s].ref().count()) &
                      walk.nearBox(boxes.triangles(pair, s), boxes.otherBox(pair, s), s);
    if (leaves.lanes[s] == 0) return;
  }
  leaves.load(pair, boxes);
  walk.testLeaves(leaves);
}

template <class Entry>
HWY_INLINE void bringLeastToTop(Entry* stack, Entry* top) {
  // From the top down, so that the newest of equals wins.
  const std::reverse_iterator newest(top), end(stack);
  const auto least = std::min_element(
      newest, end, [](const Entry& x, const Entry& y) { return x.bound < y.bound; });
  if (least != end) std::rotate(newest, least, least + 1);
}

/// Descends both trees, the least bound first. A Walk has:
///   limit()                      the largest bound still of interest; negative to stop
///   children(boxes, other, s)    the Candidates among the boxes of side s
///   nearBox(triangles, other, s) the lanes of a leaf of side s that the other box leaves in doubt
///   testLeaves(leaves)           deals with what is left of a LeafPair
template <class Walk>
HWY_INLINE void descendInOrder(const TreePair& pair, Walk& walk) {
  struct Entry {
    SlotPair boxes;
    float bound;
  };
  constexpr int kMostSorted = 64;
  Entry stack[kMostSorted + kMaxPendingPairs];
  Entry* top = stack;
  *top++ = {SlotPair::roots(pair), 0};
  while (top != stack && walk.limit() >= 0) {
    --top;
    if (top->bound > walk.limit()) continue;
    if (top->boxes.areLeaves()) {
      visitLeaves(pair, top->boxes, walk);
      continue;
    }
    Opening opening;
    opening.set(pair, top->boxes);
    Candidates found = walk.children(opening.boxes(pair), opening.other, opening.side);
    found.lanes &= usedLanes(*opening.node);
    const bool isCoarse = opening.keepsCoarseLeaf() && found.lanes != 0;
    if (HWY_UNLIKELY(isCoarse)) narrowByTriangles(pair, opening, walk, found);
    float bounds[kLanes];
    found.bound.store(bounds);
    for (LaneSet rest = found.lanes; rest != 0; rest &= rest - 1) {
      const int lane = lowestLane(rest);
      Entry& entry = top[placeOnStack(found, lane, bounds[lane])];
      opening.storeChild(lane, entry.boxes);
      entry.bound = bounds[lane];
    }
    top += hwy::PopCount(found.lanes);
    // The box of a coarse leaf said little, so a pair that was put off may now be the best.
    if (HWY_UNLIKELY(isCoarse) && top - stack <= kMostSorted) bringLeastToTop(stack, top);
  }
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
