#pragma once

#include "contact/meshes/mesh_pair.h"

namespace octobb::contact {

/// Drops the contacts of either mesh with the features that a Shield of the other hides.
void dropShieldedContacts(const MeshPair& pair, const Window& window,
                          std::vector<Contact>& candidates);

}  // namespace octobb::contact
