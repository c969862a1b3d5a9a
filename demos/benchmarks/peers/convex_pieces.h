// Exact convex decompositions: the best that a user of stock Bullet could make by hand.
#pragma once

#include <octobb/mesh.h>

#include <vector>

namespace octobb::benchmarks {

/// The corners of a convex solid.
using Piece = std::vector<Vec3>;

/// For a mesh from parts::extrude(): a prism under each convex patch of its top face.
std::vector<Piece> extrusionPieces(const Mesh& mesh);

/// For a mesh from parts::bin(): its floor and its four walls.
std::vector<Piece> binPieces(const Mesh& mesh);

}  // namespace octobb::benchmarks
