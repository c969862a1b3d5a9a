#include "benchmarks/peers/convex_pieces.h"

#include <algorithm>

#include "scenes/parts/part.h"

namespace octobb::benchmarks {
namespace {

using parts::Ring;

bool isConvex(const Ring& ring, const std::vector<Vec3>& vertices) {
  constexpr double kStraight = -1e-9;  // the sine of a turn that is only rounding
  const auto edge = [&](std::size_t i) {
    return (vertices[ring[(i + 1) % ring.size()]] - vertices[ring[i % ring.size()]]).normalized();
  };
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (edge(i).cross(edge(i + 1)).z() < kStraight) return false;
  }
  return true;
}

// The two as one, or nothing if they share no edge.
Ring joined(Ring first, Ring second) {
  for (std::size_t i = 0; i < first.size(); ++i) {
    std::rotate(first.begin(), first.begin() + 1, first.end());
    const auto shared = std::find(second.begin(), second.end(), first.back());
    if (shared == second.end()) continue;
    std::rotate(second.begin(), shared, second.end());
    if (second.back() != first.front()) continue;
    first.insert(first.end(), second.begin() + 1, second.end() - 1);
    return first;
  }
  return {};
}

// Hertel and Mehlhorn's rule: drop each diagonal whose loss leaves a convex polygon.
void mergeWhileConvex(std::vector<Ring>& patches, const std::vector<Vec3>& vertices) {
  for (std::size_t i = 0; i < patches.size(); ++i) {
    for (std::size_t k = i + 1; k < patches.size(); ++k) {
      const Ring both = joined(patches[i], patches[k]);
      if (both.empty() || !isConvex(both, vertices)) continue;
      patches[i] = both;
      patches.erase(patches.begin() + std::ptrdiff_t(k));
      k = i;
    }
  }
}

}  // namespace

std::vector<Piece> extrusionPieces(const Mesh& mesh) {
  const std::vector<Vec3>& vertices = mesh.vertices();
  const auto isOnTop = [&](std::uint32_t i) { return vertices[i].z() > 0; };
  std::vector<Ring> patches;
  for (const Triangle& t : mesh.triangles()) {
    if (std::all_of(t.begin(), t.end(), isOnTop)) patches.emplace_back(t.begin(), t.end());
  }
  mergeWhileConvex(patches, vertices);
  std::vector<Piece> pieces;
  for (const Ring& patch : patches) {
    Piece& prism = pieces.emplace_back();
    for (const std::uint32_t i : patch) {
      prism.push_back(vertices[i]);
      prism.emplace_back(vertices[i].x(), vertices[i].y(), 0);
    }
  }
  return pieces;
}

std::vector<Piece> binPieces(const Mesh& mesh) {
  // It has four rings of four corners, of which the first and the last bound the floor.
  std::vector<Piece> pieces(5);
  for (std::size_t i = 0; i < 16; ++i) {
    const Vec3& corner = mesh.vertices().at(i);
    pieces[i % 4].push_back(corner);
    pieces[(i + 1) % 4].push_back(corner);
    if (i < 4 || i >= 12) pieces[4].push_back(corner);
  }
  return pieces;
}

}  // namespace octobb::benchmarks
