#pragma once

#include <algorithm>

#include "contact/surface/surface.h"
#include "contact/tolerances.h"

namespace octobb::contact {

/// A feature that is about to meet something at `gap`, along `normal`, as it coasts by `travel`.
struct Graze {
  /// The graze rule. Standing at `height` over a neighbouring face, the feature only clips the rim
  /// of what it meets, or has its nearer way out there. This is what lets a body slide over seams,
  /// cracks and abutting tiles. One that dives into that face may have nothing else to stop it.
  bool onlyClips(const Vec3& faceNormal, double height) const {
    const bool dives =
        isStruck() && -faceNormal.dot(travel) > std::max(slop, -kSkimSlope * normal.dot(travel));
    return height < slop && height > std::min(-slop, kNearerShare * gap) && !dives;
  }

  /// How far the rest of the body may lean over the rim. In a blow, all that does so follows
  /// through.
  Leeway lean() const {
    return isStruck() ? Leeway{kConeSine, 2 * slop, kGrazeSine} : Leeway{kGrazeSine};
  }

  bool isStruck() const { return gap > -slop && -normal.dot(travel) > std::abs(gap) + slop; }

  Vec3 normal, travel;
  double gap, slop;
};

}  // namespace octobb::contact
