// What --json prints.
#pragma once

#include <nlohmann/json.hpp>

#include "inputs/assembly.h"

namespace octobb::cli {

using Json = nlohmann::ordered_json;
Json toJson(const Vec3& vector);
/// `position` [x, y, z] and `quaternion` [w, x, y, z].
Json toJson(const Pose& pose);
/// Prints a command's answer, with `unit` ("m" or null) and `warnings` added.
void printJson(Json answer, const inputs::Assembly& assembly);

}  // namespace octobb::cli
