// Contacts are those of the features that lead as the step starts, along the path that the bodies
// have before any blow. A violent step is therefore played through, to see what they have missed.
#pragma once

#include <vector>

#include "contact/motion/step.h"
#include "geometry/function_ref.h"

namespace octobb::contact {

/// Replaces the list by the candidates of a step of the same two shapes, with no regard to the
/// past. Without look-ahead, it may leave out all unless one is deeper than the slop.
using Search = FunctionRef<void(const Step&, std::vector<Contact>&)>;

/// If the step is violent, adds contacts until the bodies will end it without a deep overlap.
void rehearse(const Step& step, const Findings& findings, Search search,
              std::vector<Contact>& contacts);

}  // namespace octobb::contact
