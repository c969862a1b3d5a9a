#pragma once

#include <octobb/mesh.h>

namespace octobb::adapter {

/// A centred box as twelve triangles. Boxes of one size usually share one mesh.
Mesh boxMesh(const Vec3& half);

}  // namespace octobb::adapter
