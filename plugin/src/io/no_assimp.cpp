// Stands in for assimp/ in a build without its library.
#ifndef OCTOBB_HAS_ASSIMP

#include "io/readers.h"

namespace octobb::io {
namespace {

[[noreturn]] void failForLackOfAssimp() {
  throw Fault("this build cannot read it; install libassimp-dev and build octobb again");
}

}  // namespace

Contents readObj(const Source& /*source*/) { failForLackOfAssimp(); }
Contents readStl(const Source& /*source*/) { failForLackOfAssimp(); }
Contents readPly(const Source& /*source*/) { failForLackOfAssimp(); }
Contents readOff(const Source& /*source*/) { failForLackOfAssimp(); }
Contents readGltf(const Source& /*source*/) { failForLackOfAssimp(); }
Contents readDae(const Source& /*source*/) { failForLackOfAssimp(); }

}  // namespace octobb::io

#endif
