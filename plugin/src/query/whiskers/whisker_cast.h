// What casts for a pair and casts in a scene share.
#pragma once

#include <octobb/whiskers.h>

#include <cstdint>
#include <vector>

#include "query/mesh/mesh_data.h"

namespace octobb::query {

inline Whisker blend(const Whisker& from, const Whisker& to, double share) {
  return {from.root + share * (to.root - from.root),
          (from.direction + share * (to.direction - from.direction)).normalized()};
}

struct WhiskerTarget {
  const Mesh* mesh;
  Pose pose;
  PartId part = 0;
  const Whiskers* whiskers = nullptr;  ///< Set where the roles are swapped too.
};

/// The options, checked and with their defaults filled in.
WhiskerOptions resolved(const WhiskerOptions& options, const Mesh& first);

/// The options must be resolved.
WhiskerReport castAt(const Whiskers& whiskers, const Pose& pose,
                     const std::vector<WhiskerTarget>& targets, const WhiskerOptions& options);

}  // namespace octobb::query
