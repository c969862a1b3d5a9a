// The descent that all walks of two trees share.
#if defined(OCTOBB_SIMD_TREE_PAIR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OCTOBB_SIMD_TREE_PAIR_INL_H
#undef OCTOBB_SIMD_TREE_PAIR_INL_H
#else
#define OCTOBB_SIMD_TREE_PAIR_INL_H
#endif

#include <cstddef>

#include <algorithm>

#include "simd/coarse_leaf-inl.h"
#include "simd/tree_lanes-inl.h"
#include "simd/tree_pair.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {

/// One box of a tree, as the address of its first float in its node.
class Slot {
 public:
  Slot() = default;
  HWY_INLINE Slot(const Node& node, int lane)
      : bytes_(reinterpret_cast<const char*>(&node) + lane * sizeof(float)) {}

  HWY_INLINE float centre(int k) const { return read<float>(offsetof(Node, centre), k); }
  HWY_INLINE float axis(int i, int k) const { return read<float>(offsetof(Node, axis), 3 * i + k); }
  HWY_INLINE float half(int i) const { return read<float>(offsetof(Node, half), i); }
  HWY_INLINE Ref ref() const { return read<Ref>(offsetof(Node, child), 0); }
  /// One for a leaf and otherwise zero, for logic without branches.
  HWY_INLINE int leafBit() const { return int{ref().isLeaf()}; }
  HWY_INLINE float size() const { return half(0) + half(1) + half(2); }

 private:
  template <class T>
  HWY_INLINE T read(std::size_t field, int row) const {
    return *reinterpret_cast<const T*>(bytes_ + field + row * kLanes * sizeof(float));
  }

  const char* bytes_;
};

/// A box of one side, in the frame of the other.
struct MovedBox {
  float centre[4];
  float axis[3][4];
  float half[3];

  HWY_INLINE void set(const PairSide& side, Slot slot) {
    const Quad x = Quad::load(side.column[0]);
    const Quad y = Quad::load(side.column[1]);
    const Quad z = Quad::load(side.column[2]);
    const Quad turned = x * Quad::all(slot.centre(0)) + y * Quad::all(slot.centre(1)) +
                        z * Quad::all(slot.centre(2));
    (turned * Quad::all(side.scale) + Quad::load(side.shift)).store(centre);
    for (int i = 0; i < 3; ++i) {
      (x * Quad::all(slot.axis(i, 0)) + y * Quad::all(slot.axis(i, 1)) +
       z * Quad::all(slot.axis(i, 2)))
          .store(axis[i]);
      half[i] = side.scale * slot.half(i);
    }
  }

  /// Along each of its axes; negative for an overlap.
  HWY_INLINE Points gapsTo(const Triangles& triangles) const {
    const Triangles t = triangles.seenFrom(Points::all(centre));
    const Points gaps{t.along(Points::all(axis[0])).gapToZero(),
                      t.along(Points::all(axis[1])).gapToZero(),
                      t.along(Points::all(axis[2])).gapToZero()};
    return gaps - Points::all(half);
  }
};

/// The terms of the separating-axis test between a node's boxes and one other box.
struct BoxPairs {
  Lanes turn[3][3];  // [i][j] is own axis i dotted with the other's axis j
  Lanes absTurn[3][3];
  Lanes offset[3], otherOffset[3];  // to the other's centre, along own axes and along the other's
  Lanes half[3], otherHalf[3];

  HWY_INLINE BoxPairs(const Boxes& boxes, const MovedBox& other) {
    const Points between = Points::all(other.centre) - boxes.centre;
    OCTOBB_UNROLL
    for (int j = 0; j < 3; ++j) {
      const Points otherAxis = Points::all(other.axis[j]);
      offset[j] = dot(between, boxes.axis[j]);
      otherOffset[j] = dot(between, otherAxis);
      half[j] = boxes.half[j];
      otherHalf[j] = Lanes::all(other.half[j]);
      OCTOBB_UNROLL
      for (int i = 0; i < 3; ++i) {
        turn[i][j] = dot(boxes.axis[i], otherAxis);
        absTurn[i][j] = abs(turn[i][j]);
      }
    }
  }

  // The sum of both boxes' half widths along own axis i, the other's axis j, or their cross
  // product.
  HWY_INLINE Lanes reach(int i) const {
    return otherHalf[0] * absTurn[i][0] + otherHalf[1] * absTurn[i][1] +
           otherHalf[2] * absTurn[i][2] + half[i];
  }
  HWY_INLINE Lanes otherReach(int j) const {
    return half[0] * absTurn[0][j] + half[1] * absTurn[1][j] + half[2] * absTurn[2][j] +
           otherHalf[j];
  }
  HWY_INLINE Lanes edgeReach(int i, int j) const {
    const int i1 = (i + 1) % 3, i2 = (i + 2) % 3, j1 = (j + 1) % 3, j2 = (j + 2) % 3;
    return half[i1] * absTurn[i2][j] + half[i2] * absTurn[i1][j] + otherHalf[j1] * absTurn[i][j2] +
           otherHalf[j2] * absTurn[i][j1];
  }
  /// A vector that is given along own axes, dotted with that cross product.
  HWY_INLINE Lanes alongEdges(const Lanes (&vector)[3], int i, int j) const {
    const int i1 = (i + 1) % 3, i2 = (i + 2) % 3;
    return vector[i2] * turn[i1][j] - vector[i1] * turn[i2][j];
  }

  HWY_INLINE Lanes gap(int i) const { return abs(offset[i]) - reach(i); }
  HWY_INLINE Lanes otherGap(int j) const { return abs(otherOffset[j]) - otherReach(j); }
  /// Times the length of the cross product, which is at most one.
  HWY_INLINE Lanes edgeGap(int i, int j) const {
    return abs(alongEdges(offset, i, j)) - edgeReach(i, j);
  }
};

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
  Entry* least = top;
  for (Entry* entry = top; entry-- != stack;) {
    if (least == top || entry->bound < least->bound) least = entry;
  }
  if (least != top) std::rotate(least, least + 1, top);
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
