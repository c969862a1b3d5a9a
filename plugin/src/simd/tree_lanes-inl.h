// What every walk of an OBB tree needs: boxes and triangles in lanes, and an order for children.
#if defined(OCTOBB_SIMD_TREE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OCTOBB_SIMD_TREE_LANES_INL_H
#undef OCTOBB_SIMD_TREE_LANES_INL_H
#else
#define OCTOBB_SIMD_TREE_LANES_INL_H
#endif

#include "geometry/prefetch.h"
#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {

// Keeps divisors from zero, and is far below the square of any length that floats resolve here.
constexpr float kTinySquare = 1e-30f;

/// A node's boxes.
struct Boxes {
  Points centre;
  Points axis[3];
  Lanes half[3];

  HWY_INLINE Boxes(const Node& node, const Lanes& scale)
      : centre(scale * Points::load(node.centre)),
        axis{Points::load(node.axis[0]), Points::load(node.axis[1]), Points::load(node.axis[2])},
        half{scale * Lanes::load(node.half[0]), scale * Lanes::load(node.half[1]),
             scale * Lanes::load(node.half[2])} {}
};

HWY_INLINE LaneSet usedLanes(const Node& node) {
  return atMost(Lanes::all(0), Lanes::load(node.half[0]));
}

/// The range of a projection.
struct Span {
  Lanes low, high;

  /// Negative where they overlap.
  HWY_INLINE Lanes gapTo(const Span& other) const {
    return max(other.low - high, low - other.high);
  }
  HWY_INLINE Lanes gapToZero() const { return max(low, -high); }
};

HWY_INLINE Span spanOf(const Lanes& a, const Lanes& b, const Lanes& c) {
  return {min3(a, b, c), max3(a, b, c)};
}

/// Coordinate k of one corner of each of a leaf's triangles.
HWY_INLINE const float* cornerRow(const TreeView& tree, Ref leaf, int corner, int k) {
  return tree.corners + std::size_t{9} * leaf.first() +
         std::size_t{leaf.count()} * (3 * corner + k);
}

HWY_INLINE Points loadCorner(const TreeView& tree, Ref leaf, int corner) {
  return {Lanes::load(cornerRow(tree, leaf, corner, 0)),
          Lanes::load(cornerRow(tree, leaf, corner, 1)),
          Lanes::load(cornerRow(tree, leaf, corner, 2))};
}

/// Starts to fetch a node's boxes, or a leaf's corners.
HWY_INLINE void prefetchChild(const TreeView& tree, Ref ref) {
  if (!ref.isLeaf()) return prefetch(&tree.nodes[ref.index()]);
  // Rows are at most half a line long, so every other one reaches all the lines.
  for (int row = 0; row < 9; row += 2) prefetch(cornerRow(tree, ref, 0, row));
}

struct Triangles {
  Points corner[3];

  /// Lanes past the leaf's count hold finite rubbish.
  static HWY_INLINE Triangles load(const TreeView& tree, Ref leaf, const Lanes& scale) {
    return {{scale * loadCorner(tree, leaf, 0), scale * loadCorner(tree, leaf, 1),
             scale * loadCorner(tree, leaf, 2)}};
  }

  HWY_INLINE Points edge(int i) const { return corner[(i + 1) % 3] - corner[i]; }
  HWY_INLINE Points normal() const { return cross(edge(0), edge(1)); }
  /// Any vector is a valid axis, however badly rounded, because all corners are projected.
  HWY_INLINE Span along(const Points& axis) const {
    return spanOf(dot(axis, corner[0]), dot(axis, corner[1]), dot(axis, corner[2]));
  }
  HWY_INLINE Triangles seenFrom(const Points& origin) const {
    return {{corner[0] - origin, corner[1] - origin, corner[2] - origin}};
  }
};

/// No less than the length, and never lost to underflow.
HWY_INLINE Lanes lengthBound(const Points& p) {
  return abs(p.x) + abs(p.y) + (abs(p.z) + Lanes::all(kTinySquare));
}

/// No less than the length, and close to it.
HWY_INLINE Lanes safeLength(const Points& p) { return sqrt(dot(p, p) + Lanes::all(kTinySquare)); }

HWY_INLINE Lanes clamp(const Lanes& value, const Lanes& low, const Lanes& high) {
  return min(max(value, low), high);
}

/// The quotient, held to [0, 1]. The denominator must not be negative.
HWY_INLINE Lanes unitRatio(const Lanes& numerator, const Lanes& denominator) {
  return clamp(numerator / (denominator + Lanes::all(kTinySquare)), Lanes::all(0), Lanes::all(1));
}

HWY_INLINE Points clampToBox(const Points& p, const Points& half) {
  return {clamp(p.x, -half.x, half.x), clamp(p.y, -half.y, half.y), clamp(p.z, -half.z, half.z)};
}

/// The sum of three vectors, weighted by the coordinates of `weights`.
HWY_INLINE Points combine(const Points& weights, const Points (&vectors)[3]) {
  return weights.x * vectors[0] + weights.y * vectors[1] + weights.z * vectors[2];
}

/// The distance that gaps along three perpendicular axes prove.
HWY_INLINE Lanes lengthOfGaps(const Lanes& x, const Lanes& y, const Lanes& z) {
  const Lanes zero = Lanes::all(0);
  const Points gaps{max(x, zero), max(y, zero), max(z, zero)};
  return sqrt(dot(gaps, gaps));
}

/// The shortest of the vectors offered.
struct Shortest {
  Points vector;
  Lanes squared;

  HWY_INLINE explicit Shortest(const Points& first) : vector(first), squared(dot(first, first)) {}
  HWY_INLINE void offer(const Points& other) {
    const Lanes otherSquared = dot(other, other);
    vector = ifLess(otherSquared, squared, other, vector);
    squared = min(otherSquared, squared);
  }
};

/// One over the speed, and finite.
HWY_INLINE Lanes paceOf(const Lanes& speed) {
  return Lanes::all(1) / (speed + copySign(Lanes::all(kTinySquare), speed));
}

/// The times at which a moving projection has met every span so far.
struct Window {
  Lanes open, close;

  /// Keeps the times t at which speed * t lies within `margin` of the span.
  HWY_INLINE void narrow(const Span& span, const Lanes& margin, const Lanes& speed) {
    const Lanes pace = paceOf(speed);
    const Lanes first = (span.low - margin) * pace;
    const Lanes second = (span.high + margin) * pace;
    open = max(open, min(first, second));
    close = min(close, max(first, second));
  }
  HWY_INLINE LaneSet lanes() const { return atMost(open, close); }
};

/// The children worth a visit, and for each a bound from below on what it can yield.
struct Candidates {
  LaneSet lanes;
  Lanes bound;
};

/// Where a candidate goes on a stack, so that the least bound ends on top.
HWY_INLINE int placeOnStack(const Candidates& candidates, int lane, float bound) {
  const Lanes own = Lanes::all(bound);
  const LaneSet greater = ~atMost(candidates.bound, own);
  const LaneSet tiedBefore = atMost(own, candidates.bound) & firstLanes(lane);
  return static_cast<int>(hwy::PopCount(candidates.lanes & (greater | tiedBefore)));
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
