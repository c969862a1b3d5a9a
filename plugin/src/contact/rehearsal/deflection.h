// Where a blow will send two bodies, as far as they alone decide it.
#pragma once

#include <array>
#include <vector>

#include "contact/motion/step.h"

namespace octobb::contact {

/// The two bodies of the step, coasting as they will once a solver has obeyed the contacts.
std::array<Body, 2> deflected(const Step& step, const std::vector<Contact>& contacts);

}  // namespace octobb::contact
