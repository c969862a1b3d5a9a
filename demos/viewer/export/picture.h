#pragma once

#include <filesystem>

#include "viewer/drawing.h"

namespace octobb::viewer {

/// Throws unless the file ends in .png and can be written. Call it before long work.
void requirePictureFile(const std::filesystem::path& file);

/// Saves a PNG, with no need of a display. Throws std::runtime_error, and leaves the old file.
void savePicture(const std::filesystem::path& file, const Drawing& drawing);

}  // namespace octobb::viewer
