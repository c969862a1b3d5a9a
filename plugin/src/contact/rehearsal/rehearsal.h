// Contacts are those of the features that lead as the step starts, along the path that the bodies
// have before any blow. A violent step is therefore played through, to see where they are wrong.
#pragma once

#include <vector>

#include "contact/shape_pair.h"

namespace octobb::contact {

/// If the step is violent, loosens the contacts of bodies that will in truth pass each other, and
/// adds a few where they would end it in a deep overlap.
void rehearse(const Step& step, const ShapePair& shapes, const Findings& findings,
              std::vector<Contact>& contacts);

}  // namespace octobb::contact
