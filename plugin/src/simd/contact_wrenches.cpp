#include "simd/contact_wrenches.h"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/contact_wrenches.cpp"
#include <hwy/foreach_target.h>

#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {
namespace {

// The least value of a scan over blocks, and where it stood.
class Least {
 public:
  HWY_INLINE Least()
      : value_(Lanes::all(std::numeric_limits<float>::max())), block_(Lanes::all(0)) {}

  HWY_INLINE void offer(const Lanes& values, std::size_t block) {
    block_ = ifLess(values, value_, Lanes::all(static_cast<float>(block)), block_);
    value_ = min(value_, values);
  }

  HWY_INLINE Extreme result() const {
    float values[kLanes], blocks[kLanes];
    value_.store(values);
    block_.store(blocks);
    const int lane = lowestLane(atMost(value_, leastOf(value_)) | 1u << (kLanes - 1));
    return {static_cast<std::size_t>(blocks[lane]) * kLanes + lane, values[lane]};
  }

 private:
  Lanes value_, block_;
};

}  // namespace

Extreme lowerExposures(std::vector<WrenchBlock>& blocks, const std::size_t* chosen,
                       std::size_t count, const float (&scale)[2], int wanted) {
  Least least;
  for (std::size_t b = 0; b < blocks.size(); ++b) {
    WrenchBlock& block = blocks[b];
    Lanes near = Lanes::load(block.exposure[0]), far = Lanes::load(block.exposure[1]);
    for (std::size_t i = 0; i < count; ++i) {
      const WrenchBlock& other = blocks[chosen[i] / kLanes];
      const std::size_t lane = chosen[i] % kLanes;
      Lanes squares = Lanes::all(0);
      for (int k = 0; k < 6; ++k) {
        const Lanes difference = Lanes::load(block.wrench[k]) - Lanes::all(other.wrench[k][lane]);
        squares = squares + difference * difference;
      }
      const Lanes apart = sqrt(squares);
      const Lanes behind =
          max(Lanes::all(0), Lanes::load(block.slack) - Lanes::all(other.slack[lane]));
      near = min(near, Lanes::all(scale[0]) * apart - behind);
      far = min(far, Lanes::all(scale[1]) * apart - behind);
    }
    near.store(block.exposure[0]);
    far.store(block.exposure[1]);
    least.offer(-Lanes::load(block.exposure[wanted]), b);
  }
  const Extreme result = least.result();
  return {result.index, -result.value};
}

Extreme leastSlackAfter(const std::vector<WrenchBlock>& blocks, const float (&response)[6]) {
  Least least;
  for (std::size_t b = 0; b < blocks.size(); ++b) {
    Lanes slack = Lanes::load(blocks[b].pushedSlack);
    for (int k = 0; k < 6; ++k) {
      slack = slack + Lanes::load(blocks[b].wrench[k]) * Lanes::all(response[k]);
    }
    least.offer(slack, b);
  }
  return least.result();
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octobb::simd {

HWY_EXPORT(lowerExposures);
HWY_EXPORT(leastSlackAfter);

Extreme lowerExposures(std::vector<WrenchBlock>& blocks, const std::size_t* chosen,
                       std::size_t count, const float (&scale)[2], int wanted) {
  return HWY_DYNAMIC_DISPATCH(lowerExposures)(blocks, chosen, count, scale, wanted);
}

Extreme leastSlackAfter(const std::vector<WrenchBlock>& blocks, const float (&response)[6]) {
  return HWY_DYNAMIC_DISPATCH(leastSlackAfter)(blocks, response);
}

}  // namespace octobb::simd
#endif
