#pragma once

#include "contact/motion/step.h"

namespace octobb::contact {

/// Makes two sheets touch `spacing` before their triangles do. Nearer than that, both their sides
/// make contacts. The one with a gap is right or, where they coincide, the one that is pressed.
void keepSheetsApart(const Step& step, double spacing, std::vector<Contact>& candidates);

}  // namespace octobb::contact
