// A fixed number of float lanes on every target, as one or more of Highway's vectors, and points
// made of them. Included once for each target. Nothing is fused: that costs a few percent, and
// makes every target build the same tree and walk it in the same order.
#if defined(OCTOBB_SIMD_PACK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OCTOBB_SIMD_PACK_INL_H
#undef OCTOBB_SIMD_PACK_INL_H
#else
#define OCTOBB_SIMD_PACK_INL_H
#endif

#include <hwy/highway.h>

#include <cstdint>

#include "simd/layout.h"

// Arrays of packs stay in registers only if the loops over them are unrolled.
#define OCTOBB_UNROLL HWY_UNROLL(3)

// Inlined lane by lane, the fallback takes twice as long to compile as all the other targets.
#undef OCTOBB_LANEWISE_INLINE
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
#define OCTOBB_LANEWISE_INLINE inline HWY_NOINLINE
#else
#define OCTOBB_LANEWISE_INLINE HWY_INLINE
#endif

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <int N>
struct Pack {
  using Tag = hn::CappedTag<float, N>;
  static constexpr int kWidth = static_cast<int>(hn::MaxLanes(Tag()));
  static constexpr int kParts = N / kWidth;

  // Spelt out, because an implicit one would be compiled for no particular target.
  HWY_INLINE Pack() {}

  static HWY_INLINE Pack all(float value) {
    Pack pack;
    for (int i = 0; i < kParts; ++i) pack.part[i] = hn::Set(Tag(), value);
    return pack;
  }
  static HWY_INLINE Pack load(const float* from) {
    Pack pack;
    for (int i = 0; i < kParts; ++i) pack.part[i] = hn::LoadU(Tag(), from + i * kWidth);
    return pack;
  }
  HWY_INLINE void store(float* to) const {
    for (int i = 0; i < kParts; ++i) hn::StoreU(part[i], Tag(), to + i * kWidth);
  }

  hn::Vec<Tag> part[kParts];
};

using Lanes = Pack<kLanes>;
using Quad = Pack<4>;

// Defines a function on packs by what it does to part i.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define OCTOBB_LANEWISE(signature, expression)                               \
  template <int N>                                                           \
  OCTOBB_LANEWISE_INLINE Pack<N> signature {                                 \
    Pack<N> result;                                                          \
    for (int i = 0; i < Pack<N>::kParts; ++i) result.part[i] = (expression); \
    return result;                                                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

OCTOBB_LANEWISE(operator+(const Pack<N>& a, const Pack<N>& b), hn::Add(a.part[i], b.part[i]))
OCTOBB_LANEWISE(operator-(const Pack<N>& a, const Pack<N>& b), hn::Sub(a.part[i], b.part[i]))
OCTOBB_LANEWISE(operator*(const Pack<N>& a, const Pack<N>& b), hn::Mul(a.part[i], b.part[i]))
OCTOBB_LANEWISE(operator/(const Pack<N>& a, const Pack<N>& b), hn::Div(a.part[i], b.part[i]))
OCTOBB_LANEWISE(operator-(const Pack<N>& a), hn::Neg(a.part[i]))
OCTOBB_LANEWISE(min(const Pack<N>& a, const Pack<N>& b), hn::Min(a.part[i], b.part[i]))
OCTOBB_LANEWISE(max(const Pack<N>& a, const Pack<N>& b), hn::Max(a.part[i], b.part[i]))
OCTOBB_LANEWISE(abs(const Pack<N>& a), hn::Abs(a.part[i]))
OCTOBB_LANEWISE(sqrt(const Pack<N>& a), hn::Sqrt(a.part[i]))
OCTOBB_LANEWISE(copySign(const Pack<N>& size, const Pack<N>& sign),
                hn::CopySign(size.part[i], sign.part[i]))
OCTOBB_LANEWISE(ifLess(const Pack<N>& a, const Pack<N>& b, const Pack<N>& yes, const Pack<N>& no),
                hn::IfThenElse(hn::Lt(a.part[i], b.part[i]), yes.part[i], no.part[i]))

#undef OCTOBB_LANEWISE

/// A set of lanes, as one bit for each.
using LaneSet = std::uint32_t;

HWY_INLINE LaneSet firstLanes(std::uint32_t count) { return (1u << count) - 1; }
HWY_INLINE int lowestLane(LaneSet lanes) {
  return static_cast<int>(hwy::Num0BitsBelowLS1Bit_Nonzero32(lanes));
}

/// The lanes in which a <= b.
HWY_INLINE LaneSet atMost(const Lanes& a, const Lanes& b) {
  LaneSet lanes = 0;
  for (int i = 0; i < Lanes::kParts; ++i) {
    std::uint8_t bits[8];
    hn::StoreMaskBits(Lanes::Tag(), hn::Le(a.part[i], b.part[i]), bits);
    lanes |= LaneSet{bits[0]} << (i * Lanes::kWidth);
  }
  return lanes;
}

/// The least value, in every lane.
HWY_INLINE Lanes leastOf(const Lanes& values) {
  auto least = values.part[0];
  for (int i = 1; i < Lanes::kParts; ++i) least = hn::Min(least, values.part[i]);
  Lanes result;
  for (auto& part : result.part) part = hn::MinOfLanes(Lanes::Tag(), least);
  return result;
}

HWY_INLINE Lanes min3(const Lanes& a, const Lanes& b, const Lanes& c) { return min(min(a, b), c); }
HWY_INLINE Lanes max3(const Lanes& a, const Lanes& b, const Lanes& c) { return max(max(a, b), c); }

/// A point or a direction in each lane.
struct Points {
  Lanes x, y, z;

  static HWY_INLINE Points all(const float* point, int stride = 1) {
    return {Lanes::all(point[0]), Lanes::all(point[stride]), Lanes::all(point[2 * stride])};
  }
  static HWY_INLINE Points load(const float (&rows)[3][kLanes]) {
    return {Lanes::load(rows[0]), Lanes::load(rows[1]), Lanes::load(rows[2])};
  }
  HWY_INLINE void store(float (&rows)[3][kLanes]) const {
    x.store(rows[0]);
    y.store(rows[1]);
    z.store(rows[2]);
  }
};

HWY_INLINE Points operator+(const Points& a, const Points& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Points operator-(const Points& a, const Points& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Points operator*(const Lanes& factor, const Points& p) {
  return {factor * p.x, factor * p.y, factor * p.z};
}
HWY_INLINE Points abs(const Points& p) { return {abs(p.x), abs(p.y), abs(p.z)}; }
HWY_INLINE Points ifLess(const Lanes& a, const Lanes& b, const Points& yes, const Points& no) {
  return {ifLess(a, b, yes.x, no.x), ifLess(a, b, yes.y, no.y), ifLess(a, b, yes.z, no.z)};
}

HWY_INLINE Lanes dot(const Points& a, const Points& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Points cross(const Points& a, const Points& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
