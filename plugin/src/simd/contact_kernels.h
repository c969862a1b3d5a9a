// Float filters for the contact stage. They only reject: what passes is decided in double.
#pragma once

#include <cstddef>
#include <vector>

#include "simd/contact_layout.h"

namespace octobb::simd {

struct FeatureTreePair {
  const FeatureTree* a;
  const FeatureTree* b;
  Sight ofA;    // from b
  Sight ofB;    // from a
  float error;  // the most that floats misplace a point
};

struct LeafSearch {
  static constexpr std::size_t kNoLimit = SIZE_MAX;

  float margin;
  std::size_t limit;
  bool convexOnly;  // leave out pairs in which neither leaf has a convex edge
};

/// Lists the pairs of leaves that come within the margin as they coast. False if there are more
/// than the limit.
bool findLeafPairs(const FeatureTreePair& trees, const LeafSearch& search,
                   std::vector<LeafPair>& found);

/// Lists the leaves that come within `margin` of a box as it moves by `travel`.
void findLeaves(const FeatureTree& tree, const Obb& box, const float (&travel)[3], float margin,
                std::vector<std::uint32_t>& found);

/// Lists the faces, of a and of b, that may cross by more than `depth`.
void filterCrossings(const FeatureTreePair& trees, const std::vector<LeafPair>& leaves, float depth,
                     std::vector<IdPair>& found);

struct FeatureLimits {
  float reach;     // the widest gap
  float depth;     // the deepest overlap
  float bound;     // the overlap that widens cones and bent borders
  float aside;     // how far beyond any border a feature may lie, or be pushed from
  float coneSine;  // how far a normal may always leave a cone
  float mostSine;  // and at most
  float blur;      // how far, and by what angle, the pair may move while the lists are in use
  float blurAngle;
};

struct FeaturePairs {
  std::vector<IdPair> tipsOfA;  // with faces of b
  std::vector<IdPair> tipsOfB;  // with faces of a
  std::vector<IdPair> edges;    // of a and of b

  void clear() {
    tipsOfA.clear();
    tipsOfB.clear();
    edges.clear();
  }
  bool empty() const { return tipsOfA.empty() && tipsOfB.empty() && edges.empty(); }
};

/// Adds the features that may face each other within the limits.
void filterFeatures(const FeatureTreePair& trees, const std::vector<LeafPair>& leaves,
                    const FeatureLimits& limits, FeaturePairs& found);

}  // namespace octobb::simd
