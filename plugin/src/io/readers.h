// One reader for each format. Each throws a Fault for a file that it cannot read rightly.
//
// OBJ, STL, PLY and OFF are plain lists, and are read here: Assimp rounds them to floats, and
// accepts cut-off files and bad indices without a word. Scene formats go through libraries.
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
Contents readWithAssimp(const Source& source);
Contents read3mf(const Source& source);
Contents readStep(const Source& source);

}  // namespace octobb::io
