#pragma once

#include <limits>
#include <vector>

#include "contact/motion/step.h"
#include "simd/contact_kernels.h"

namespace octobb::contact {

/// In a close fit every face is near another, and a full reach would pair each with dozens. This
/// shortens the reach until the work is bounded. The coasting path itself is always searched whole.
class ReachBudget {
 public:
  /// Lists the leaves within the reach that it returns, or `leastMargin` if that is more, and a
  /// skin beyond.
  double gather(const Step& step, const simd::FeatureTreePair& trees, double wanted,
                double leastMargin, double skin, std::vector<simd::LeafPair>& leaves);

  /// Lists the features within the limits. Where so many touch that no reach is short enough, only
  /// a sample of the leaves gives those, and the others give just what sinks deeper than `felt`.
  void filter(const simd::FeatureTreePair& trees, const std::vector<simd::LeafPair>& leaves,
              simd::FeatureLimits limits, double felt, simd::FeaturePairs& features) const;

  bool isSampling() const { return stride_ > 1; }

  /// Tells it what the last reach came to.
  void noteCandidates(std::size_t count, double reach);

 private:
  static constexpr double kUnlimited = std::numeric_limits<double>::infinity();

  double byLeaves_ = kUnlimited, byCandidates_ = kUnlimited;
  std::size_t stride_ = 1;  // one pair of leaves in this many is in the sample
};

}  // namespace octobb::contact
