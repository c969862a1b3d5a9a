// One box of a tree as the other tree sees it, and its separating axes against eight others.
#if defined(OCTOBB_SIMD_MOVED_BOX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OCTOBB_SIMD_MOVED_BOX_INL_H
#undef OCTOBB_SIMD_MOVED_BOX_INL_H
#else
#define OCTOBB_SIMD_MOVED_BOX_INL_H
#endif

#include <cstddef>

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

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
