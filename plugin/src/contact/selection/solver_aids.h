// What collision can do for an iterative solver that has too few iterations to converge.
#pragma once

#include <vector>

#include "contact/motion/step.h"

namespace octobb::contact {

/// Puts the least loaded contacts first. The solver favours those that it meets first, so any
/// fixed order leans the same way in every step, and this one evens the load out. At ten
/// iterations it makes a stack sway ten times less.
void orderByLoad(std::vector<Contact>& contacts);

/// The solver starts from 85% of the last impulses. Under a load far beyond the bodies' weight it
/// cannot make up the rest, and they sink until a thread strips. This gives most of it back for as
/// long as they are sunk.
void keepUpHeavyLoad(const Step& step, std::vector<Contact>& contacts);

}  // namespace octobb::contact
