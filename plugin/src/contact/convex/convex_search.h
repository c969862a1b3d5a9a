// The candidate contacts of a convex shape, as A, with a mesh.
#pragma once

#include <vector>

#include "contact/convex/convex.h"

namespace octobb::contact {

/// `unwatched` says that the shape may have got inside the mesh without crossing it.
Findings searchConvex(const Step& step, const Convex& convex, const MeshSurface& mesh,
                      bool unwatched, std::vector<Contact>& candidates);

/// For a rehearsal. Without look-ahead, it finds nothing unless they overlap by more than the slop.
/// With it, it follows the shape's centre alone: once that is through, no overlap shows.
void searchConvexAfresh(const Step& step, const Convex& convex, const MeshSurface& mesh,
                        std::vector<Contact>& candidates);

}  // namespace octobb::contact
