// Bounds on the distance between boxes and between triangles, eight pairs at a time.
#if defined(OCTOBB_SIMD_TREE_GAPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OCTOBB_SIMD_TREE_GAPS_INL_H
#undef OCTOBB_SIMD_TREE_GAPS_INL_H
#else
#define OCTOBB_SIMD_TREE_GAPS_INL_H
#endif

#include "simd/tree_pair-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {

/// A bound from below by the face axes. Where the boxes overlap on all six it is minus the least
/// overlap, which still tells which pair is the likeliest to touch.
HWY_INLINE Lanes faceBound(const BoxPairs& pairs) {
  const Lanes own[3] = {pairs.gap(0), pairs.gap(1), pairs.gap(2)};
  const Lanes other[3] = {pairs.otherGap(0), pairs.otherGap(1), pairs.otherGap(2)};
  const Lanes widest = max(max3(own[0], own[1], own[2]), max3(other[0], other[1], other[2]));
  const Lanes length =
      max(lengthOfGaps(own[0], own[1], own[2]), lengthOfGaps(other[0], other[1], other[2]));
  return ifLess(widest, Lanes::all(0), widest, length);
}

/// A bound from below by the four edge axes that leave out the thinnest sides, less the slack.
HWY_INLINE Lanes edgeBound(const BoxPairs& pairs, const Lanes& slack) {
  Lanes most = Lanes::all(-1);
  OCTOBB_UNROLL
  for (int i = 0; i < 2; ++i) {
    OCTOBB_UNROLL
    for (int j = 0; j < 2; ++j) {
      const Lanes gap = pairs.edgeGap(i, j) - slack;
      const Lanes& u = pairs.turn[(i + 1) % 3][j];
      const Lanes& v = pairs.turn[(i + 2) % 3][j];
      most = max(most, gap * abs(gap) / (u * u + v * v + Lanes::all(kTinySquare)));
    }
  }
  return copySign(sqrt(abs(most)), most);
}

/// A bound from below along the line found by clamping a point into each box in turn. It is the
/// one that counts across a wide gap.
HWY_INLINE Lanes clampedBound(const BoxPairs& pairs) {
  const Points row[3] = {{pairs.turn[0][0], pairs.turn[0][1], pairs.turn[0][2]},
                         {pairs.turn[1][0], pairs.turn[1][1], pairs.turn[1][2]},
                         {pairs.turn[2][0], pairs.turn[2][1], pairs.turn[2][2]}};
  const Points offset{pairs.offset[0], pairs.offset[1], pairs.offset[2]};
  const Points otherOffset{pairs.otherOffset[0], pairs.otherOffset[1], pairs.otherOffset[2]};
  const Points half{pairs.half[0], pairs.half[1], pairs.half[2]};
  const Points otherHalf{pairs.otherHalf[0], pairs.otherHalf[1], pairs.otherHalf[2]};

  const Points inOther =
      clampToBox(combine(clampToBox(offset, half), row) - otherOffset, otherHalf);
  const Points target =
      offset + Points{dot(row[0], inOther), dot(row[1], inOther), dot(row[2], inOther)};
  const Points line = target - clampToBox(target, half);
  const Lanes reach = dot(abs(line), half) + dot(abs(combine(line, row)), otherHalf);
  const Lanes gap = (dot(line, offset) - reach) / safeLength(line);
  // A line of no length proves nothing, and must not hide how deep the overlap is.
  return ifLess(Lanes::all(0), gap, gap, Lanes::all(-1));
}

/// A bound from below, along any axis.
HWY_INLINE Lanes gapAlong(const Triangles& a, const Triangles& b, const Points& axis) {
  return a.along(axis).gapTo(b.along(axis)) / safeLength(axis);
}

/// Offers the vector between the nearest points of two edges.
HWY_INLINE void offerEdges(const Points& fromA, const Points& alongA, const Points& fromB,
                           const Points& alongB, Shortest& shortest) {
  const Points offset = fromB - fromA;
  const Lanes aa = dot(alongA, alongA), ab = dot(alongA, alongB), bb = dot(alongB, alongB);
  const Lanes onA = dot(alongA, offset), onB = dot(alongB, offset);
  const Lanes onLine = unitRatio(onA * bb - onB * ab, abs(aa * bb - ab * ab));
  const Lanes t = unitRatio(onLine * ab - onB, bb);
  const Lanes s = unitRatio(t * ab + onA, aa);
  shortest.offer(t * alongB + offset - s * alongA);
}

/// Offers a vector from each corner to a point of the face: its foot, if that is on the face.
HWY_INLINE void offerCorners(const Triangles& corners, const Triangles& face, Shortest& shortest) {
  const Points u = face.corner[1] - face.corner[0];
  const Points v = face.corner[2] - face.corner[0];
  const Points across = cross(cross(u, v), u);
  const Lanes height = abs(dot(v, across));
  const Lanes uu = dot(u, u);
  for (const Points& corner : corners.corner) {
    const Points offset = corner - face.corner[0];
    const Lanes shareV = unitRatio(dot(offset, across), height);
    const Points rest = offset - shareV * v;
    const Lanes shareU = min(unitRatio(dot(rest, u), uu), Lanes::all(1) - shareV);
    shortest.offer(rest - shareU * u);
  }
}

/// About the shortest vector between the triangles. It always joins a point of each.
HWY_INLINE Shortest shortestBetween(const Triangles& a, const Triangles& b) {
  Shortest shortest(b.corner[0] - a.corner[0]);
  for (int i = 0; i < 3; ++i) {
    const Points edge = a.edge(i);
    OCTOBB_UNROLL
    for (int j = 0; j < 3; ++j) offerEdges(a.corner[i], edge, b.corner[j], b.edge(j), shortest);
  }
  offerCorners(a, b, shortest);
  offerCorners(b, a, shortest);
  return shortest;
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
