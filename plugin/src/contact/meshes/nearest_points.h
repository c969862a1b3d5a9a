#pragma once

#include "contact/meshes/mesh_pair.h"

namespace octobb::contact {

/// Adds the two nearest points within `reach`, unless a candidate is as near. They may be two
/// corners or two edges, which make no contact of their own.
void addNearestPoints(const MeshPair& pair, double reach, std::vector<Contact>& candidates);

}  // namespace octobb::contact
