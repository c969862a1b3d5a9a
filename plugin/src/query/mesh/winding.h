#pragma once

#include <cstdint>

#include "geometry/function_ref.h"
#include "query/mesh/mesh_data.h"

namespace octobb::query {

/// Whether a surface passes through the point or winds around it. `weight` gives each triangle's
/// part in that surface: 1, -1 if it is reversed, or 0 if it has none. Where a ray could escape
/// through a crack, the majority of three decides.
bool windsAround(const MeshData& mesh, const Vec3& point, bool cracked,
                 FunctionRef<int(std::uint32_t)> weight);

}  // namespace octobb::query
