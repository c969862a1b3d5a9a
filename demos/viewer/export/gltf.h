#pragma once

#include <filesystem>

#include "viewer/drawing.h"

namespace octobb::viewer {

/// Throws unless the file ends in .glb or .gltf and can be written. Call it before long work.
void requireGltfFile(const std::filesystem::path& file);

/// Saves the items and lines as one self-contained file: text for .gltf, and otherwise GLB.
/// Throws std::runtime_error, and leaves the old file.
void saveGltf(const std::filesystem::path& file, const Drawing& drawing,
              const Animation& animation = {});

}  // namespace octobb::viewer
