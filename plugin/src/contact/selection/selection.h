// Chooses the few contacts that stand for thousands.
#pragma once

#include <vector>

#include "contact/motion/step.h"

namespace octobb::contact {

/// Replaces `held`, the last step's contacts with their impulses, by a choice from `candidates`,
/// and hands each impulse on to the nearest new contact. `reach` and `overlap` are the search's.
void chooseContacts(const Step& step, const std::vector<Contact>& candidates, double reach,
                    double overlap, std::vector<Contact>& held);

/// The overlap that remains, to within `tolerance`, once the bodies have moved as well as they can
/// to open all the contacts. It is large where contacts contradict each other.
double irreducibleOverlap(const Step& step, const std::vector<Contact>& candidates,
                          double tolerance);

}  // namespace octobb::contact
