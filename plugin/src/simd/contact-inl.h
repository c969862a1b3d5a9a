// Affine maps on lanes, for the contact kernels. Included once for each target.
#if defined(OCTOBB_SIMD_CONTACT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OCTOBB_SIMD_CONTACT_INL_H
#undef OCTOBB_SIMD_CONTACT_INL_H
#else
#define OCTOBB_SIMD_CONTACT_INL_H
#endif

#include "simd/contact_layout.h"
#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {

HWY_INLINE Points turned(const Affine& map, const Points& p) {
  return {dot(Points::all(map.matrix[0]), p), dot(Points::all(map.matrix[1]), p),
          dot(Points::all(map.matrix[2]), p)};
}

HWY_INLINE Points turnedBack(const Affine& map, const Points& p) {
  return p.x * Points::all(map.matrix[0]) + p.y * Points::all(map.matrix[1]) +
         p.z * Points::all(map.matrix[2]);
}

HWY_INLINE Points mapped(const Affine& map, const Points& p) {
  return turned(map, p) + Points::all(map.offset);
}

/// One lane of a block's rows, in every lane.
HWY_INLINE Points spread(const float (&rows)[3][kLanes], int lane) {
  return Points::all(&rows[0][lane], kLanes);
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
