#pragma once

#include <octobb/types.h>

#include <vector>

namespace octobb {

/// Cuts a flat polygon into triangles that index `corners` and are wound as its outline is.
///
/// The polygon may be concave, have corners in line, or touch itself, as a keyhole does. Every
/// corner is kept, so the polygon still meets its neighbours edge to edge. The outline comes first
/// in `corners`; a hole, wound either way, begins at each of `holeStarts`. Throws
/// std::invalid_argument if a loop has under three corners or a corner is not finite.
std::vector<Triangle> triangulatePolygon(const std::vector<Vec3>& corners,
                                         const std::vector<std::size_t>& holeStarts = {});

}  // namespace octobb
