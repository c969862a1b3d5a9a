#pragma once

#include <filesystem>
#include <string_view>

namespace octobb::support {

/// Throws std::runtime_error if writeFile() could not work, so that long work is not wasted.
void requireWritable(const std::filesystem::path& file);

/// Replaces the file with a complete new one, or throws std::runtime_error and leaves it alone.
void writeFile(const std::filesystem::path& file, std::string_view bytes);

}  // namespace octobb::support
