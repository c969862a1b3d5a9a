#include "contact/meshes/reach_budget.h"

namespace octobb::contact {
namespace {

// Factors by which a shortened reach grows back, and shrinks ahead of the budget, in a step.
constexpr double kReachGrowth = 1.25;
constexpr double kReachRetreat = 0.875;
// Count. A sparser sample would save nothing, since the leaves must be filtered all the same.
constexpr std::size_t kMostStride = 16;

}  // namespace

double ReachBudget::gather(const Step& step, const simd::FeatureTreePair& trees, double wanted,
                           double leastMargin, double skin, std::vector<simd::LeafPair>& leaves) {
  // Leaves are thicker than this, so a shorter reach would spare none of them.
  const double least = std::min(wanted, kLeastReach * step.size + step.rim);
  double reach = std::max(least, std::min(wanted, byLeaves_));
  if (step.settings.lookAhead) reach = std::min(reach, std::max(byCandidates_, step.rim));
  const auto fits = [&] {
    const std::size_t limit = reach > least ? 2 * kLeafPairBudget : simd::LeafSearch::kNoLimit;
    const auto margin = static_cast<float>(std::max(reach, leastMargin) + skin);
    return simd::findLeafPairs(trees, {margin, limit, true}, leaves);
  };
  while (!fits()) reach = std::max(least, reach / 2);

  if (leaves.size() > kLeafPairBudget) {
    byLeaves_ = kReachRetreat * reach;
  } else {
    byLeaves_ = reach < wanted ? kReachGrowth * reach : kUnlimited;
  }
  return reach;
}

void ReachBudget::filter(const simd::FeatureTreePair& trees,
                         const std::vector<simd::LeafPair>& leaves, simd::FeatureLimits limits,
                         double felt, simd::FeaturePairs& features) const {
  features.clear();
  if (stride_ == 1) return simd::filterFeatures(trees, leaves, limits, features);
  thread_local std::vector<simd::LeafPair> sample, others;
  sample.clear();
  others.clear();
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    (i % stride_ == 0 ? sample : others).push_back(leaves[i]);
  }
  simd::filterFeatures(trees, sample, limits, features);
  limits.reach = static_cast<float>(-felt);
  simd::filterFeatures(trees, others, limits, features);
}

void ReachBudget::noteCandidates(std::size_t count, double reach) {
  if (count > 3 * kCandidateBudget) {
    stride_ = std::min(2 * stride_, kMostStride);
  } else if (count < kCandidateBudget / 2 && stride_ > 1) {
    stride_ /= 2;
    return;
  }
  if (count > kCandidateBudget) {
    byCandidates_ = reach / (count > 4 * kCandidateBudget ? 2 : kReachGrowth);
  } else {
    byCandidates_ *= count < kCandidateBudget / 4 ? 2 : kReachGrowth;
  }
}

}  // namespace octobb::contact
