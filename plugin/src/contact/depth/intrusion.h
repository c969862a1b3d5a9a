// Lower bounds on an overlap that need nothing of a mesh but its tree.
#pragma once

#include <octobb/contacts.h>

#include <cstdint>
#include <optional>

#include "geometry/triangle.h"
#include "query/mesh/mesh_data.h"

namespace octobb::contact {

/// The least travel that parts two crossing triangles, or any value up to `enough`. The normals
/// are unit vectors, or zero.
double partingTravel(const geometry::Corners& a, const Vec3& normalA, const geometry::Corners& b,
                     const Vec3& normalB, double enough);

/// A point of one mesh, the guest, that lies in the solid of another, the host.
struct Intrusion {
  Vec3 point;  // in the host's frame
  double depth;
  std::uint32_t hostTriangle;  // the nearest
};

std::optional<Intrusion> intrusionAt(const MeshData& host, const Vec3& point);

/// Tests the middle of one of the guest's triangles, and then a point of the guest's solid that is
/// `inset` under it, which also tells where the two surfaces coincide. `place` is the guest's.
std::optional<Intrusion> intrusionOf(const MeshData& guest, std::uint32_t triangle,
                                     const Pose& place, const MeshData& host, double inset);

/// As interference(), but it stops at the first depth beyond `enough`.
Interference interferenceUpTo(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB,
                              double enough);

}  // namespace octobb::contact
