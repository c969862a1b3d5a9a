// Finds the candidate contacts of two meshes, step after step, doing again only what has changed.
#pragma once

#include <optional>
#include <vector>

#include "contact/meshes/overlap.h"
#include "contact/meshes/reach_budget.h"
#include "contact/meshes/recovery.h"

namespace octobb::contact {

class MeshSearch {
 public:
  /// `held` are the last step's contacts.
  Findings run(const Step& step, const MeshSurface& a, const MeshSurface& b,
               const std::vector<Contact>& held, std::vector<Contact>& candidates);

  /// The features alone, of a pair with no past. It seeks no way out of a deep overlap.
  static void runAfresh(const Step& step, const MeshSurface& a, const MeshSurface& b,
                        std::vector<Contact>& candidates);

  /// Keeps only its memory.
  void forget();

 private:
  struct Motion {
    Motion(const Step& step)
        : place(step.ofA.place), velocity(step.ofA.velocity), push(step.ofA.push) {}

    Pose place;
    Field velocity, push;
  };

  /// A step in which the trees were walked.
  struct Walk {
    Motion motion;
    double wanted, reach, overlap, bound;
    double skin;   // how much may change before `features_` are out of date
    bool isClear;  // no leaves were within reach
  };

  Window window(const Step& step) const;
  bool stillServes(const Step& step, double wanted, double drift) const;
  bool pairKeptFeatures(const MeshPair& pair, double drift, std::vector<Contact>& candidates) const;
  bool isWellClear(const MeshPair& pair, double wanted);
  void walk(const MeshPair& pair, double wanted, double drift, std::vector<Crossing>& contour,
            std::vector<Contact>& candidates);
  double restingSkin(const Step& step) const;
  double pairLeaves(const MeshPair& pair, const simd::FeatureTreePair& trees,
                    double deepestPossible, Walk& now, std::vector<simd::LeafPair>& leaves,
                    std::vector<Contact>& candidates);

  std::optional<Walk> last_;
  simd::FeaturePairs features_;
  ReachBudget budget_;
  double clearShare_ = 0;  // of the size: the skin to try round a pair that is clear
  Recovery recovery_;
};

}  // namespace octobb::contact
