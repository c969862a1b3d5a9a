// The candidate contacts of a convex shape or a plane, as A, with a mesh.
#pragma once

#include <vector>

#include "contact/convex/convex.h"
#include "contact/meshes/mesh_search.h"

namespace octobb::contact {

/// `unwatched` says that the shape may have got inside the mesh without crossing it.
Findings searchConvex(const Step& step, const Convex& convex, const MeshSurface& mesh,
                      bool unwatched, std::vector<Contact>& candidates);

/// All that lies below normal . point = offset.
struct HalfSpace {
  Vec3 normal;
  double offset;
};

Findings searchHalfSpace(const Step& step, const HalfSpace& ground, const MeshSurface& mesh,
                         std::vector<Contact>& candidates);

}  // namespace octobb::contact
