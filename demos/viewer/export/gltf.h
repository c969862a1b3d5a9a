#pragma once

#include <filesystem>

#include "viewer/drawing.h"

namespace octobb::viewer {

/// Saves the items and lines as one self-contained file: text for .gltf, and otherwise GLB.
/// Throws std::runtime_error, and leaves the old file.
void saveGltf(const std::filesystem::path& file, const Drawing& drawing,
              const Animation& animation = {});

}  // namespace octobb::viewer
