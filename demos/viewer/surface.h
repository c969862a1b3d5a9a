#pragma once

#include "viewer/drawing.h"

namespace octobb::viewer {

/// A mesh made ready to draw: smooth where it is curved, and split along its creases.
struct Surface {
  Surface() = default;
  explicit Surface(const Mesh& mesh);

  struct Vertex {
    Eigen::Vector3f position, normal;
  };
  Vec3 origin;  ///< Positions are taken from it, since floats are coarse far from zero.
  std::vector<Vertex> vertices;
  std::vector<Triangle> triangles;

  /// A rough likeness with about `share` of the triangles, made by merging the vertices in each
  /// cell of a grid.
  Surface coarsened(double share) const;

  /// Where the positions go when the mesh is at `pose`.
  Pose placed(const Pose& pose) const { return {pose.rotation, pose * origin}; }
};

/// One surface for each distinct mesh of a drawing.
struct Surfaces {
  explicit Surfaces(const Drawing& drawing);

  std::vector<Surface> distinct;
  std::vector<std::size_t> indexOfItem;

  const Surface& ofItem(std::size_t item) const { return distinct[indexOfItem[item]]; }
};

}  // namespace octobb::viewer
