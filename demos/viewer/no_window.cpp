// Stands in for window/ in a build without its libraries.
#ifndef OCTOBB_HAS_WINDOW

#include <stdexcept>

#include "viewer/window.h"

namespace octobb::viewer {
namespace {

[[noreturn]] void failForLackOfWindow() {
  throw std::runtime_error(
      "this build has no window; install libglfw3-dev, libimgui-dev and libopengl-dev, and build "
      "octobb again");
}

}  // namespace

bool canOpenWindow() { return false; }
void play(const std::string& /*title*/, const Playback& /*playback*/) { failForLackOfWindow(); }
Drawing inspect(const std::string& /*title*/, const Inspection& /*inspection*/) {
  failForLackOfWindow();
}

}  // namespace octobb::viewer

#endif
