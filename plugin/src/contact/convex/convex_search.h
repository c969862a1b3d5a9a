// The candidate contacts of a convex shape, as A, with a mesh.
#pragma once

#include <vector>

#include "contact/convex/convex.h"

namespace octobb::contact {

/// `unwatched` says that the shape may have got inside the mesh without crossing it.
Findings searchConvex(const Step& step, const Convex& convex, const MeshSurface& mesh,
                      bool unwatched, std::vector<Contact>& candidates);

/// Finds nothing unless the shape cuts the mesh by more than the slop.
void searchConvexIfSunk(const Step& step, const Convex& convex, const MeshSurface& mesh,
                        std::vector<Contact>& candidates);

}  // namespace octobb::contact
