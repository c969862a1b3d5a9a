// Float filters for a convex shape against a mesh. They only reject.
#pragma once

#include <vector>

#include "simd/contact_layout.h"

namespace octobb::simd {

/// The box round a convex shape's core, and how it moves, in the frame of a feature tree.
struct ConvexProbe {
  Obb box;
  float inner[3];  // a point of the core, which must lie in front of a face
  float radius;    // of the core about that point
  float travel[3];
  float rounding;
  float reach;     // the widest gap, with all that turning may close
  float error;     // lengths below it prove nothing
  float coneSine;  // how far a normal may always leave an edge's cone
  float mostSine;  // and at most
};

struct ConvexFeatures {
  std::vector<std::uint32_t> faces, edges;
};

/// Lists the faces that the shape may overlap or come to stand on, and the edges that it may meet.
void filterForConvex(const FeatureTree& tree, const std::vector<std::uint32_t>& leaves,
                     const ConvexProbe& probe, ConvexFeatures& found);

}  // namespace octobb::simd
