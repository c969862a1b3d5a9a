// How deep two meshes are in each other. Every measure here is a lower bound, because an
// overestimate would have contacts on the far side of a wall believed.
#pragma once

#include <optional>
#include <vector>

#include "contact/meshes/features.h"

namespace octobb::contact {

/// The segment along which two faces cross. It runs along normal A x normal B.
struct Crossing {
  std::uint32_t faceA, faceB;
  Vec3 from, to;
  double depth;  // the least travel that parts the two
};

/// Fills `contour` with those of the face pairs that cross, and returns the greatest depth.
double traceContour(const MeshPair& pair, const std::vector<simd::IdPair>& faces,
                    std::vector<Crossing>& contour);

/// The direction in which moving A shrinks the common volume fastest, times the contour's area.
Vec3 areaVector(const std::vector<Crossing>& contour);

/// How far a point lies below the nearest face of a solid; zero if outside or further than `limit`.
double depthInside(const Mesh& mesh, const Surface& surface, const Vec3& point, double limit);

/// Tests a few suspects, of all depths, and returns the deepest overlap that they prove.
double soundSuspects(const MeshPair& pair, std::vector<Suspect>& suspects);

/// Looks for an overlap that no crossing shows: one mesh inside the other, or sunk between walls
/// that are flush. Adds the points that prove it as crossings of no length, and returns its depth.
double findHiddenOverlap(const MeshPair& pair, const std::vector<simd::LeafPair>& leaves,
                         std::vector<Crossing>& contour);

/// A contact that pushes A out along `normal` at a crossing.
Contact pushAt(const MeshPair& pair, const Crossing& crossing, const Vec3& normal, double depth);

/// A corner in a notch can overlap with no pair of features to show for it. Gives each such patch
/// of the contour contacts along its area vector, and returns whether there was one.
bool pushBarePatches(const MeshPair& pair, const std::vector<Crossing>& contour, double bound,
                     std::vector<Contact>& contacts);

}  // namespace octobb::contact
