// The candidate contacts of a plane, as A, with a mesh.
#pragma once

#include "contact/motion/step.h"

namespace octobb::contact {

/// All that lies below normal . point = offset.
struct HalfSpace {
  Vec3 normal;
  double offset;
};

Findings searchHalfSpace(const Step& step, const HalfSpace& ground, const MeshSurface& mesh,
                         std::vector<Contact>& candidates);

}  // namespace octobb::contact
