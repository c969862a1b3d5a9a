#pragma once

#include <limits>
#include <vector>

#include "contact/step.h"
#include "simd/contact_kernels.h"

namespace octobb::contact {

/// In a close fit every face is near another, and a full reach would pair each with dozens. This
/// shortens the reach until the work is bounded. The coasting path itself is always searched whole.
class ReachBudget {
 public:
  /// Lists the leaves within the reach that it returns, or `leastMargin` if that is more, and a
  /// skin beyond.
  double gather(const Step& step, const simd::TreePair& trees, double wanted, double leastMargin,
                double skin, std::vector<simd::LeafPair>& leaves);

  /// Tells it what the last reach came to.
  void noteCandidates(std::size_t count, double reach);

 private:
  static constexpr double kUnlimited = std::numeric_limits<double>::infinity();

  double byLeaves_ = kUnlimited, byCandidates_ = kUnlimited;
};

}  // namespace octobb::contact
