// What is done to an OBJ, STL, PLY or OFF file before Assimp reads it.
//
// Assimp 5.2 passes over lines that it does not expect, such as indented ones, cuts names at their
// first space, trusts a header's counts, and makes up whatever a truncated file lacks. So it is
// given only the geometry, in the plainest spelling, once that is known to be all there. Each
// function throws a Fault if it is not.
#pragma once

#include "io/shapes.h"

namespace octobb::io {

struct TidyFile {
  const char* format;  ///< As Assimp names it.
  std::string bytes = {};
  std::size_t faceCount = 0;  ///< What Assimp must return, as one mesh.
  std::vector<Group> groups = {};
  bool facesAreStrips = false;
};

TidyFile tidyObj(std::string_view bytes);
TidyFile tidyStl(std::string_view bytes);
TidyFile tidyPly(std::string_view bytes);
TidyFile tidyOff(std::string_view bytes);

}  // namespace octobb::io
