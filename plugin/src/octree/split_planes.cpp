#include "octree/split_planes.h"

#include <algorithm>
#include <array>
#include <vector>

namespace octobb::octree {
namespace {

// A cut must take this share of F off its fuller side. Cuts that gain less list large objects
// many times over, for little.
constexpr double kLeastDelta = 0.25;

constexpr std::size_t kSamples = 16;

struct Cut {
  int axis = 0;
  float plane = 0;
  std::size_t listings = 0;  // F of the two sides together
  bool pays = false;
};

float centreWithin(const Alist1& list, const Bounds& region, int axis, std::size_t row) {
  const float lo = std::max(list.lowFaces(axis)[row], region.lo[axis]);
  const float hi = std::min(list.highFaces(axis)[row], region.hi[axis]);
  return (lo + hi) / 2;
}

// Ranks by counting, which has no branch to mispredict.
float sampledMedian(const Alist1& list, const Bounds& region, int axis) {
  std::array<float, kSamples> centres;
  for (std::size_t i = 0; i < kSamples; ++i) {
    centres[i] = centreWithin(list, region, axis, (2 * i + 1) * list.size() / (2 * kSamples));
  }
  std::array<int, kSamples> ranks{};
  for (const float other : centres) {
    for (std::size_t i = 0; i < kSamples; ++i) ranks[i] += other < centres[i] ? 1 : 0;
  }
  float median = -kInfinity;
  for (std::size_t i = 0; i < kSamples; ++i) {
    median = std::max(median, ranks[i] <= int{kSamples / 2} ? centres[i] : -kInfinity);
  }
  return median;
}

float exactMedian(const Alist1& list, const Bounds& region, int axis) {
  std::vector<float> centres(list.size());
  for (std::size_t row = 0; row < centres.size(); ++row) {
    centres[row] = centreWithin(list, region, axis, row);
  }
  const auto middle = centres.begin() + std::ptrdiff_t(centres.size() / 2);
  std::nth_element(centres.begin(), middle, centres.end());
  return *middle;
}

Cut judgeCut(const Alist1& list, int axis, float plane) {
  const float* lo = list.lowFaces(axis);
  const float* hi = list.highFaces(axis);
  std::uint32_t below = 0;
  std::uint32_t above = 0;
  for (std::size_t row = 0; row < list.size(); ++row) {
    below += lo[row] < plane ? 1 : 0;
    above += hi[row] >= plane ? 1 : 0;
  }
  const std::size_t fuller = std::max(below, above);
  const std::size_t delta = list.size() - fuller;
  return {axis, plane, below + above, double(delta) > kLeastDelta * double(list.size())};
}

}  // namespace

Lanes medianPlanes(const Alist1& list, const Bounds& region, std::size_t fmax) {
  std::array<Cut, 3> cuts;
  // A sample can be unlucky, so a cell is given up on only after the true medians have failed.
  for (const auto median : {sampledMedian, exactMedian}) {
    for (int axis = 0; axis < 3; ++axis) {
      cuts[axis] = judgeCut(list, axis, median(list, region, axis));
    }
    if (cuts[0].pays || cuts[1].pays || cuts[2].pays) break;
  }
  std::sort(cuts.begin(), cuts.end(), [](const Cut& a, const Cut& b) {
    return std::pair(a.listings, a.axis) < std::pair(b.listings, b.axis);
  });

  Lanes planes = Lanes::Constant(kInfinity);
  auto expected = double(list.size());
  for (const Cut& cut : cuts) {
    if (!cut.pays || expected <= double(fmax)) continue;
    planes[cut.axis] = cut.plane;
    expected *= double(cut.listings) / double(2 * list.size());
  }
  return planes;
}

Lanes octantPlanes(const Bounds& region, const Bounds& world) {
  const Bounds cell = region.clipped(world);
  return (cell.lo + cell.hi) / 2;
}

}  // namespace octobb::octree
