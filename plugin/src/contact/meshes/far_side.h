#pragma once

#include <vector>

#include "contact/meshes/mesh_pair.h"

namespace octobb::contact {

/// Samples the gaps that lie beyond a shortened reach, up to `length`, with whiskers (Tan, Yuan
/// and Yao, 1998). Without them a nut would cross its play and sink into the far flank.
void feelFarSide(const MeshPair& pair, double length, std::vector<Contact>& contacts);

}  // namespace octobb::contact
