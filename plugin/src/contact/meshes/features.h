// Turns pairs of features into contacts: a tip over a face, or an edge across an edge.
#pragma once

#include <vector>

#include "contact/meshes/mesh_pair.h"

namespace octobb::contact {

/// A contact that is deeper than the window believes. It is real if its points are inside.
struct Suspect {
  Vec3 point;  // on the feature's own body
  Vec3 inner;  // halfway along the depth, and in from the walls beside it
  double depth;
  bool ofA;
};

/// Adds the contacts within the window, and as suspects those below it down to `suspectDepth`.
void pairFeatures(const MeshPair& pair, const Window& window, double suspectDepth,
                  const simd::FeaturePairs& features, std::vector<Contact>& contacts,
                  std::vector<Suspect>& suspects);

}  // namespace octobb::contact
