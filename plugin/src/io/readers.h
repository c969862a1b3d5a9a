// One reader for each format. Each throws a Fault for a file that it cannot read rightly.
#pragma once

#include <octobb/io.h>

#include <string_view>

#include "io/contents.h"

namespace octobb::io {

struct Source {
  const std::filesystem::path& file;
  std::string_view bytes;
  const ReadOptions& options;
};

Contents readObj(const Source& source);
Contents readStl(const Source& source);
Contents readPly(const Source& source);
Contents readOff(const Source& source);
Contents readGltf(const Source& source);
Contents readDae(const Source& source);
Contents read3mf(const Source& source);
Contents readStep(const Source& source);

}  // namespace octobb::io
