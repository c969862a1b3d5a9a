#pragma once

#include <gtest/gtest.h>

#include "contact/generator.h"
#include "support/test_meshes.h"

namespace octobb::test {

inline contact::Body bodyAt(const Pose& pose, const contact::Twist& coasting = {}) {
  contact::Body body;
  body.pose = pose;
  body.centre = pose.position;
  body.coasting = coasting;
  body.inverseMass = 1;
  body.inverseInertia = 6 * Mat3::Identity();
  return body;
}

/// A moving mesh and a fixed one at the origin, in one step.
struct PlacedPair {
  PlacedPair(const Mesh& moving, const contact::Body& body, const Mesh& fixed)
      : meshA(moving), meshB(fixed), a(body) {}

  Mesh meshA, meshB;
  contact::Body a, b;
  contact::Settings settings;
  contact::MeshSurface surfaceA{meshA}, surfaceB{meshB};
  contact::Step step{a, contact::extentOf(surfaceA), b, contact::extentOf(surfaceB), settings};
  contact::MeshPair pair{step, surfaceA, surfaceB};

  std::vector<simd::LeafPair> leavesWithin(double margin, bool convexOnly = true) const {
    std::vector<simd::LeafPair> leaves;
    simd::findLeafPairs(pair.trees(true),
                        {static_cast<float>(margin), simd::LeafSearch::kNoLimit, convexOnly},
                        leaves);
    return leaves;
  }

  /// Every pair of features, unfiltered.
  simd::FeaturePairs allFeatures() const {
    simd::FeaturePairs all;
    const auto pairTips = [](const contact::Surface& tips, const contact::Surface& faces,
                             std::vector<simd::IdPair>& pairs) {
      for (const simd::Tip& tip : tips.tree.tips) {
        for (std::uint32_t f = 0; f < faces.faces.size(); ++f) pairs.push_back({tip.id, f});
      }
    };
    pairTips(pair.a, pair.b, all.tipsOfA);
    pairTips(pair.b, pair.a, all.tipsOfB);
    for (std::uint32_t i = 0; i < pair.a.edges.size(); ++i) {
      for (std::uint32_t j = 0; j < pair.b.edges.size(); ++j) all.edges.push_back({i, j});
    }
    return all;
  }

  std::vector<contact::Contact> candidatesOf(const simd::FeaturePairs& features,
                                             const contact::Window& window) const {
    std::vector<contact::Contact> candidates;
    std::vector<contact::Suspect> suspects;
    contact::pairFeatures(pair, window, 0, features, candidates, suspects);
    return candidates;
  }
};

inline Mesh slabMesh(std::uint32_t cells = 1) {
  return boxShape({-5, -5, -1}, {5, 5, 0}, cells).mesh();
}

}  // namespace octobb::test
