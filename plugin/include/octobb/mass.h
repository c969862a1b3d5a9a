#pragma once

#include <octobb/mesh.h>

namespace octobb {

struct MassProperties {
  double area = 0;
  double volume = 0;  ///< Zero for an open surface.
  double mass = 0;
  /// The principal frame in the mesh's frame: its origin is the centre of mass.
  Pose frame;
  Vec3 inertia = Vec3::Zero();  ///< About the axes of `frame`.
};

/// Those of the solid, whichever way it is wound. An open surface counts as a thin shell, and
/// `density` is then its mass per area.
MassProperties massProperties(const Mesh& mesh, double density = 1);

}  // namespace octobb
