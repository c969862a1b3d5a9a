// Finds the candidate contacts of two meshes, step after step.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "contact/overlap.h"
#include "contact/recovery.h"

namespace octobb::contact {

/// What a search came to, beside its candidates.
struct Findings {
  double reach;
  double overlap;
};

class MeshSearch {
 public:
  /// `held` are the last step's contacts.
  Findings run(const Step& step, const MeshSurface& a, const MeshSurface& b,
               const std::vector<Contact>& held, std::vector<Contact>& candidates);

  /// Keeps only its memory.
  void forget();

 private:
  /// The step in which the trees were last walked.
  struct Walk {
    Pose place;
    Field velocity, push;
    double wanted, reach, overlap, bound;
    double skin = 0;  // how much may change before `features_` are out of date
    std::size_t candidates;
  };

  std::optional<double> driftWithinSkin(const Step& step, double wanted) const;
  void walk(const MeshPair& pair, double wanted, std::vector<Crossing>& contour,
            std::vector<Contact>& candidates);
  double gatherLeaves(const Step& step, const simd::TreePair& trees, double wanted, double skin,
                      std::vector<simd::LeafPair>& leaves);

  std::optional<Walk> last_;
  simd::FeaturePairs features_;
  double affordableReach_ = std::numeric_limits<double>::infinity();
  Recovery recovery_;
};

}  // namespace octobb::contact
