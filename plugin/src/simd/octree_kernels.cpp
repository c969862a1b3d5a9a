#include "simd/octree_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/octree_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr bool kHasCompress = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3;
using FloatTag = hn::CappedTag<float, kHasCompress ? kColumnPadding : 8>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Words = hn::Vec<WordTag>;
using Mask = hn::Mask<FloatTag>;
constexpr FloatTag kFloats;
constexpr WordTag kWords;

HWY_INLINE Floats loadFace(const BoxColumns& list, int face, std::size_t row) {
  return hn::LoadU(kFloats, list.faces + face * list.stride + row);
}

HWY_INLINE Mask rowsInUse(const BoxColumns& list, std::size_t row) {
  return hn::FirstN(kFloats, HWY_MIN(list.count - row, kColumnPadding));
}

// Passed by value, so that the compiler keeps a box in registers across a loop's stores.
struct Corners {
  float lo[3];
  float hi[3];
};

HWY_INLINE Corners cornersOf(const float* box) {
  return {{box[0], box[1], box[2]}, {box[4], box[5], box[6]}};
}

HWY_INLINE Mask overlapOnAxis(const BoxColumns& list, std::size_t row, Corners box, int axis) {
  return hn::And(hn::Le(loadFace(list, axis, row), hn::Set(kFloats, box.hi[axis])),
                 hn::Ge(loadFace(list, axis + 3, row), hn::Set(kFloats, box.lo[axis])));
}

HWY_INLINE Mask overlap(const BoxColumns& list, std::size_t row, Corners box) {
  return hn::And(hn::And(overlapOnAxis(list, row, box, 0), overlapOnAxis(list, row, box, 1)),
                 overlapOnAxis(list, row, box, 2));
}

HWY_INLINE Mask overlapHere(const BoxColumns& list, std::size_t row, Corners box,
                            std::uint32_t flags) {
  const Words shared = hn::And(hn::LoadU(kWords, list.tags + row), hn::Set(kWords, flags));
  const Mask here = hn::RebindMask(kFloats, hn::Eq(shared, hn::Zero(kWords)));
  return hn::And(hn::And(here, rowsInUse(list, row)), overlap(list, row, box));
}

// For each mask of eight lanes, the lanes that are set.
struct LaneOrders {
  constexpr LaneOrders() {
    for (int mask = 0; mask < 256; ++mask) {
      int count = 0;
      for (int lane = 0; lane < 8; ++lane) {
        if ((mask >> lane & 1) != 0) lanes[mask][count++] = lane;
      }
    }
  }
  alignas(32) std::int32_t lanes[256][8] = {};
};
constexpr LaneOrders kLaneOrders;

// Moves the chosen lanes to the front. Without an instruction for it, Highway 1.0's own Compress
// copies its table to the stack on every call.
HWY_INLINE Words compress(Words words, Mask chosen) {
  if constexpr (kHasCompress) return hn::Compress(words, hn::RebindMask(kWords, chosen));
  std::uint8_t bits[8];
  hn::StoreMaskBits(kFloats, chosen, bits);
  return hn::TableLookupLanes(words, hn::SetTableIndices(kWords, kLaneOrders.lanes[bits[0]]));
}

// Compresses in a register: some processors are very slow to compress into memory.
HWY_INLINE void storeWords(Words words, Mask chosen, std::uint32_t* out) {
  hn::StoreU(compress(words, chosen), kWords, out);
}

HWY_INLINE void storeFloats(Floats values, Mask chosen, float* out) {
  hn::StoreU(hn::BitCast(kFloats, compress(hn::BitCast(kWords, values), chosen)), kFloats, out);
}

HWY_INLINE std::size_t storeIds(const BoxColumns& list, std::size_t row, Mask chosen,
                                std::uint32_t* ids) {
  storeWords(hn::ShiftRight<kFlagBits>(hn::LoadU(kWords, list.tags + row)), chosen, ids);
  return hn::CountTrue(kFloats, chosen);
}

std::size_t findOverlapsOnTarget(const BoxColumns& columns, const float* box, std::uint32_t flags,
                                 std::uint32_t* ids) {
  const BoxColumns list = columns;
  const Corners corners = cornersOf(box);
  std::size_t found = 0;
  for (std::size_t row = 0; row < list.count; row += hn::Lanes(kFloats)) {
    found += storeIds(list, row, overlapHere(list, row, corners, flags), ids + found);
  }
  return found;
}

std::size_t findNewOverlapsOnTarget(const BoxColumns& columns, const float* box,
                                    const float* former, std::uint32_t flags, std::uint32_t* ids) {
  const BoxColumns list = columns;
  const Corners now = cornersOf(box);
  const Corners before = cornersOf(former);
  std::size_t found = 0;
  for (std::size_t row = 0; row < list.count; row += hn::Lanes(kFloats)) {
    const Mask fresh = hn::AndNot(overlap(list, row, before), overlapHere(list, row, now, flags));
    found += storeIds(list, row, fresh, ids + found);
  }
  return found;
}

HWY_INLINE Floats timeAt(Floats face, float start, float pace) {
  return hn::Mul(hn::Sub(face, hn::Set(kFloats, start)), hn::Set(kFloats, pace));
}

std::size_t findSweptOnTarget(const BoxColumns& columns, const SweepLanes& lanes,
                              std::uint32_t* ids) {
  const BoxColumns list = columns;
  const SweepLanes sweep = lanes;
  std::size_t found = 0;
  for (std::size_t row = 0; row < list.count; row += hn::Lanes(kFloats)) {
    Floats enter = hn::Zero(kFloats);
    Floats leave = hn::Set(kFloats, 1.0f);
    for (int axis = 0; axis < 3; ++axis) {
      const float pace = sweep.pace[axis];
      const int back = pace < 0 ? 3 : 0;
      const Floats nearFace = loadFace(list, axis + back, row);
      const Floats farFace = loadFace(list, axis + 3 - back, row);
      enter = hn::Max(enter, timeAt(nearFace, sweep.leading[axis], pace));
      leave = hn::Min(leave, timeAt(farFace, sweep.trailing[axis], pace));
    }
    const Mask met = hn::Le(enter, hn::Mul(leave, hn::Set(kFloats, kSweepAllowance)));
    found += storeIds(list, row, hn::And(met, rowsInUse(list, row)), ids + found);
  }
  return found;
}

std::size_t findPairsOnTarget(const BoxColumns& columns, std::size_t& nextRow, std::size_t room,
                              std::uint32_t* ids, std::uint32_t* partners) {
  const BoxColumns list = columns;
  std::size_t found = 0;
  std::size_t own = nextRow;
  for (; own < list.count && found + list.count <= room; ++own) {
    const float* face = list.faces + own;
    const Corners box{{face[0], face[list.stride], face[2 * list.stride]},
                      {face[3 * list.stride], face[4 * list.stride], face[5 * list.stride]}};
    const std::uint32_t flags = list.tags[own] & kFlagMask;
    const Words id = hn::Set(kWords, list.tags[own] >> kFlagBits);
    BoxColumns earlier = list;
    earlier.count = own;
    for (std::size_t row = 0; row < own; row += hn::Lanes(kFloats)) {
      hn::StoreU(id, kWords, ids + found);
      found += storeIds(earlier, row, overlapHere(earlier, row, box, flags), partners + found);
    }
  }
  nextRow = own;
  return found;
}

std::size_t findRowOnTarget(const BoxColumns& list, std::uint32_t id) {
  for (std::size_t row = 0;; row += hn::Lanes(kWords)) {
    const Words ids = hn::ShiftRight<kFlagBits>(hn::LoadU(kWords, list.tags + row));
    const std::intptr_t lane = hn::FindFirstTrue(kWords, hn::Eq(ids, hn::Set(kWords, id)));
    if (lane >= 0) return row + lane;
  }
}

void partitionBoxesOnTarget(BoxColumns& columns, int axis, float plane, BoxColumns& aboveColumns) {
  const BoxColumns list = columns;
  const BoxColumns above = aboveColumns;
  std::size_t lowCount = 0;
  std::size_t highCount = 0;
  for (std::size_t row = 0; row < list.count; row += hn::Lanes(kFloats)) {
    const Mask used = rowsInUse(list, row);
    const Mask low = hn::And(used, hn::Lt(loadFace(list, axis, row), hn::Set(kFloats, plane)));
    const Mask high = hn::And(used, hn::Ge(loadFace(list, axis + 3, row), hn::Set(kFloats, plane)));
    for (int face = 0; face < 6; ++face) {
      const Floats values = loadFace(list, face, row);
      storeFloats(values, low, list.faces + face * list.stride + lowCount);
      storeFloats(values, high, above.faces + face * above.stride + highCount);
    }
    const Words tags = hn::LoadU(kWords, list.tags + row);
    const Words flag = hn::IfThenElseZero(hn::RebindMask(kWords, low), hn::Set(kWords, 1u << axis));
    storeWords(tags, low, list.tags + lowCount);
    storeWords(hn::Or(tags, flag), high, above.tags + highCount);
    lowCount += hn::CountTrue(kFloats, low);
    highCount += hn::CountTrue(kFloats, high);
  }
  columns.count = lowCount;
  aboveColumns.count = highCount;
}

}  // namespace
}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octobb::simd {

HWY_EXPORT(findOverlapsOnTarget);
HWY_EXPORT(findNewOverlapsOnTarget);
HWY_EXPORT(findSweptOnTarget);
HWY_EXPORT(findPairsOnTarget);
HWY_EXPORT(findRowOnTarget);
HWY_EXPORT(partitionBoxesOnTarget);

std::size_t findOverlaps(const BoxColumns& list, const float* box, std::uint32_t flags,
                         std::uint32_t* ids) {
  return HWY_DYNAMIC_DISPATCH(findOverlapsOnTarget)(list, box, flags, ids);
}

std::size_t findNewOverlaps(const BoxColumns& list, const float* box, const float* former,
                            std::uint32_t flags, std::uint32_t* ids) {
  return HWY_DYNAMIC_DISPATCH(findNewOverlapsOnTarget)(list, box, former, flags, ids);
}

std::size_t findSwept(const BoxColumns& list, const SweepLanes& sweep, std::uint32_t* ids) {
  return HWY_DYNAMIC_DISPATCH(findSweptOnTarget)(list, sweep, ids);
}

std::size_t findPairs(const BoxColumns& list, std::size_t& row, std::size_t room,
                      std::uint32_t* ids, std::uint32_t* partners) {
  return HWY_DYNAMIC_DISPATCH(findPairsOnTarget)(list, row, room, ids, partners);
}

std::size_t findRow(const BoxColumns& list, std::uint32_t id) {
  return HWY_DYNAMIC_DISPATCH(findRowOnTarget)(list, id);
}

void partitionBoxes(BoxColumns& list, int axis, float plane, BoxColumns& above) {
  HWY_DYNAMIC_DISPATCH(partitionBoxesOnTarget)(list, axis, plane, above);
}

}  // namespace octobb::simd
#endif
