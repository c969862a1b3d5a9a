#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace octobb::support {

/// Throws std::runtime_error if writeFile() could not work, so that long work is not wasted.
void requireWritable(const std::filesystem::path& file);

/// Throws std::invalid_argument unless the file has one of the extensions, in any case. That keeps
/// a slip of the hand from overwriting a part.
void requireExtension(const std::filesystem::path& file,
                      const std::vector<std::string>& extensions);

/// Replaces the file with a complete new one, or throws std::runtime_error and leaves it alone.
void writeFile(const std::filesystem::path& file, std::string_view bytes);

}  // namespace octobb::support
