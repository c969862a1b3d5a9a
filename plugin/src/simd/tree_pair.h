// Walks of two OBB trees at once. Floats only ever reject: each walk hands the pairs of triangles
// that it cannot rule out to a callback, by their places in the trees' orders.
#pragma once

#include <cstdint>

#include "geometry/function_ref.h"
#include "simd/layout.h"

namespace octobb::simd {

/// One tree of a pair. Its frame is its tree space times `scale`, so that both have the same unit.
struct PairSide {
  TreeView tree;
  float scale;
  /// The motion from its frame to the other's: the rotation's columns, and the shift.
  float column[3][4];
  float shift[4];
};

/// Two trees, in a unit that is about as long as both together with the gap between them.
struct TreePair {
  PairSide side[2];
  float slack;  ///< More than the error of any length that the kernels work out.
};

/// Visits the pairs that may touch, in the same order on every target, until `visit` returns true.
void walkOverlaps(const TreePair& pair, FunctionRef<bool(std::uint32_t, std::uint32_t)> visit);

/// Returns a new limit for the rest of a walk, or a negative number to stop it.
using PairLimiter = FunctionRef<float(std::uint32_t, std::uint32_t)>;

/// Visits the pairs that may be the nearest of all and no further apart than `limit`. A pair that
/// is surely nearer than `enough` is visited without delay.
void walkNearest(const TreePair& pair, float limit, float enough, PairLimiter visit);

/// Visits the pairs that may touch before side 1 has slid by `limit`, roughly the earliest first.
/// `velocity[s]` is the other tree's unit direction of motion, as seen in the frame of side s.
void walkSlide(const TreePair& pair, const float (&velocity)[2][3], float limit, PairLimiter visit);

}  // namespace octobb::simd
