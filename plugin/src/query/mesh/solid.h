// What a mesh is as a solid: whether it is closed, its pieces, and which way each face looks.
#pragma once

#include <octobb/mesh.h>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "tree/obb_tree.h"

namespace octobb::query {

/// A connected piece of surface, by its extreme vertices along -x, +x, -y, +y, -z and +z.
using ShellExtremes = std::array<std::uint32_t, 6>;

struct Solid {
  MeshReport report;
  std::vector<ShellExtremes> shells;
  // Where there are many shells: triangles 2s and 2s + 1 of this tree span the extremes of shell s.
  std::optional<tree::ObbTree> shellTree;
  std::vector<bool> reversed;  // for each triangle; empty if none is

  /// Whether the triangle's winding faces into the solid. Never so in an open mesh.
  bool isReversed(std::uint32_t triangle) const { return !reversed.empty() && reversed[triangle]; }
};

Solid analyseSolid(const MeshData& mesh);

}  // namespace octobb::query
