// What a mesh is as a solid: whether it is closed, its pieces, and which way each face looks.
#pragma once

#include <octobb/mesh.h>

#include <array>
#include <cstdint>
#include <vector>

namespace octobb::query {

/// A connected piece of surface, by its extreme vertices along -x, +x, -y, +y, -z and +z.
using ShellExtremes = std::array<std::uint32_t, 6>;

struct Solid {
  MeshReport report;
  std::vector<ShellExtremes> shells;
  std::vector<bool> reversed;  // for each triangle; empty if none is

  /// Whether the triangle's winding faces into the solid. Never so in an open mesh.
  bool isReversed(std::uint32_t triangle) const { return !reversed.empty() && reversed[triangle]; }
};

Solid analyseSolid(const MeshData& mesh);

}  // namespace octobb::query
