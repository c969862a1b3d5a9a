#pragma once

#include <filesystem>

#include "viewer/drawing.h"

namespace octobb::viewer {

/// Saves a PNG, with no need of a display. Throws std::runtime_error, and leaves the old file.
void savePicture(const std::filesystem::path& file, const Drawing& drawing);

}  // namespace octobb::viewer
