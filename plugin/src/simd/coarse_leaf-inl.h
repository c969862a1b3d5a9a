// The leaf of a coarse mesh may wrap round a hollow, and its box then holds all of a finely cut
// part that lies in there. Against much smaller boxes, each of its triangles gets a box of its own.
#if defined(OCTOBB_SIMD_COARSE_LEAF_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OCTOBB_SIMD_COARSE_LEAF_INL_H
#undef OCTOBB_SIMD_COARSE_LEAF_INL_H
#else
#define OCTOBB_SIMD_COARSE_LEAF_INL_H
#endif

#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {

/// Whether that pays. `half` is the leaf's, and `otherSize` the sum of the other box's.
HWY_INLINE bool isCoarseLeaf(const float (&half)[3], float otherSize) {
  constexpr float kLarger = 2, kThinner = 16;
  return half[0] + half[1] + half[2] > kLarger * otherSize &&
         kThinner * HWY_MIN(HWY_MIN(half[0], half[1]), half[2]) > otherSize;
}

/// At unit length, or else `fallback`.
HWY_INLINE Points unitOr(const Points& way, const Points& fallback) {
  const Lanes squared = dot(way, way), tiny = Lanes::all(1e-30f);
  return ifLess(squared, tiny, fallback, Lanes::all(1) / sqrt(max(squared, tiny)) * way);
}

/// The shortest side, along which half of a rectangle gets that rectangle for its box. For an
/// obtuse triangle, the longest.
HWY_INLINE Points baseOf(const Points& u, const Points& v, const Points& w) {
  const Lanes uu = dot(u, u), vv = dot(v, v), ww = dot(w, w);
  const Points shortest = ifLess(ww, min(uu, vv), w, ifLess(uu, vv, u, v));
  const Points longest = ifLess(max(uu, vv), ww, w, ifLess(uu, vv, v, u));
  const Lanes excess = Lanes::all(2) * max3(uu, vv, ww) - (uu + vv + ww);
  return ifLess(excess, min3(uu, vv, ww), shortest, longest);
}

/// Gives each lane of `boxes` a flat box round that lane's triangle, which may be degenerate.
HWY_INLINE void boxTriangles(const Points (&corner)[3], Node& boxes) {
  const Points u = corner[1] - corner[0], v = corner[2] - corner[0];
  const Lanes zero = Lanes::all(0), one = Lanes::all(1), half = Lanes::all(0.5f);
  const Points x{one, zero, zero}, y{zero, one, zero};
  const Points along = unitOr(baseOf(u, v, v - u), x);
  // A normal that is mostly rounding may lie along that side.
  const Points inPlane = cross(unitOr(cross(u, v), along), along);
  const Points anyAcross = cross(ifLess(abs(along.x), half, x, y), along);
  const Points across = unitOr(ifLess(dot(inPlane, inPlane), half, anyAcross, inPlane), y);
  const Points axis[3] = {along, across, cross(along, across)};

  Points centre = corner[0];
  for (int k = 0; k < 3; ++k) {
    const Lanes first = dot(axis[k], u), second = dot(axis[k], v);
    const Lanes low = min3(zero, first, second), high = max3(zero, first, second);
    centre = centre + half * (low + high) * axis[k];
    (half * (high - low)).store(boxes.half[k]);
    axis[k].store(boxes.axis[k]);
  }
  centre.store(boxes.centre);
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
