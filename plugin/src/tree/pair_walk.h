// Walks of two trees. Each visits pairs of triangles, the host's first and by the caller's own
// indices: a few more than it must, and never fewer.
#pragma once

#include <cstdint>

#include "geometry/function_ref.h"
#include "tree/obb_tree.h"

namespace octobb::tree {

struct PlacedTrees {
  const ObbTree& host;
  const ObbTree& guest;
  Pose guestToHost;
  double skew;  // how far that rotation is from orthonormal
};

/// Returns a new limit for the rest of a walk, or a negative number to stop it.
using PairLimiter = FunctionRef<double(std::uint32_t, std::uint32_t)>;

/// The pairs that may touch, in a fixed order, until `visit` returns true.
void visitOverlaps(const PlacedTrees& trees, FunctionRef<bool(std::uint32_t, std::uint32_t)> visit);

/// The pairs that may be the nearest of all and no further apart than `limit`. A pair that is
/// surely nearer than `enough` is visited without delay.
void visitNearest(const PlacedTrees& trees, double limit, double enough, PairLimiter visit);

/// The pairs that may come within `margin` of each other before the guest has slid by `limit`,
/// along a unit direction in the host's frame; roughly the earliest first.
void visitSlide(const PlacedTrees& trees, const Vec3& direction, double margin, double limit,
                PairLimiter visit);

}  // namespace octobb::tree
