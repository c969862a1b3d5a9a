// Contacts are those of the features that lead as the step starts, along the path that the bodies
// have before any blow. A violent step is therefore played through, to see what they have missed.
#pragma once

#include <vector>

#include "contact/motion/step.h"
#include "geometry/function_ref.h"

namespace octobb::contact {

/// Replaces the list by the contacts of a step that does not look ahead.
using FindOverlaps = FunctionRef<void(const Step&, std::vector<Contact>&)>;

/// If the step is violent, adds contacts until the bodies will end it without a deep overlap.
void rehearse(const Step& step, const Findings& findings, FindOverlaps findOverlaps,
              std::vector<Contact>& contacts);

}  // namespace octobb::contact
