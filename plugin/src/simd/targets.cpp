#include <octobb/simd.h>

#include <cstdint>
#include <stdexcept>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/targets.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

namespace octobb::simd::HWY_NAMESPACE {

std::int64_t runningTarget() { return HWY_TARGET; }

}  // namespace octobb::simd::HWY_NAMESPACE

#if HWY_ONCE
namespace octobb::simd {
namespace {

HWY_EXPORT(runningTarget);

std::int64_t targetInUse() { return HWY_DYNAMIC_DISPATCH(runningTarget)(); }

// Kept from the first call, because Highway reports only the chosen target once there is one.
const std::vector<std::int64_t>& availableTargets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace
}  // namespace octobb::simd

namespace octobb {

std::string simdTarget() { return hwy::TargetName(simd::targetInUse()); }

std::vector<std::string> simdTargets() {
  std::vector<std::string> names;
  for (const std::int64_t target : simd::availableTargets()) {
    names.emplace_back(hwy::TargetName(target));
  }
  return names;
}

void setSimdTarget(const std::string& name) {
  if (name.empty()) return hwy::SetSupportedTargetsForTest(0);
  std::string known;
  for (const std::int64_t target : simd::availableTargets()) {
    if (name == hwy::TargetName(target)) return hwy::SetSupportedTargetsForTest(target);
    known += std::string(" ") + hwy::TargetName(target);
  }
  throw std::invalid_argument("no SIMD target is called '" + name + "'; this machine has" + known);
}

}  // namespace octobb
#endif
