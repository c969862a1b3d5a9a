#pragma once

#include <vector>

#include "assembly/removal/workspace.h"

namespace octobb::assembly {

/// What a whisker of the part, or of an obstacle, has felt. Both normals are the way in which the
/// part must move to widen the gap.
struct Touch {
  Vec3 point;   ///< The whisker's root.
  Vec3 facet;   ///< The normal of the face that it hit: exact for a flat wall.
  Vec3 smooth;  ///< The whisker's own direction: that of the curved surface behind the facets.
  double gap;   ///< From the root to the plane of that face. Negative inside.
  bool onPart;  ///< The whisker stands on the part.

  /// Whether the two surfaces run side by side, so that one guides the other.
  bool isFacing() const { return facet.dot(smooth) > 0.9; }
};

/// Casts about `count` whiskers of the given length each way.
std::vector<Touch> feel(const Workspace& space, const Pose& motion, double length, int count);

/// Whether to keep item `index` so as to keep `share` of all, evenly and in step with no pattern.
bool isKept(std::size_t index, double share);

}  // namespace octobb::assembly
