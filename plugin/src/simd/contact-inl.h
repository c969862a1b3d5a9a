// What the contact kernels share. Included once for each target.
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

// Collects the lanes that pass without a branch, which the processor could not predict, and which
// would keep it from starting on the next test.
template <class Hit>
class Hits {
 public:
  template <class Expand>
  HWY_INLINE void add(const Hit& hit, Expand expand) {
    hits_[count_] = hit;
    count_ += hit.lanes != 0 ? 1 : 0;
    if (HWY_UNLIKELY(count_ == kRoom)) flush(expand);
  }

  template <class Expand>
  HWY_INLINE void flush(Expand expand) {
    for (int i = 0; i < count_; ++i) expand(hits_[i]);
    count_ = 0;
  }

 private:
  static constexpr int kRoom = 128;
  Hit hits_[kRoom];
  int count_ = 0;
};

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
