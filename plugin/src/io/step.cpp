#include "io/readers.h"

#ifdef OCTOBB_HAS_OCCT

#include <dlfcn.h>

#include <mutex>

#include "io/shapes.h"
#include "io/step/module.h"
#include "io/text.h"

namespace octobb::io {
namespace {

// Looks beside the program, on its library path, and where the build was to be installed.
decltype(&octobbReadStep) loadStepModule() {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::path prefix = fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
  const fs::path module = OCTOBB_STEP_MODULE;
  std::string causes;
  for (const fs::path& path : {prefix / module, module.filename(), OCTOBB_PREFIX / module}) {
    if (path.has_parent_path() && path.is_relative()) continue;
    if (void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL)) {
      if (void* entry = dlsym(library, "octobbReadStep")) {
        return reinterpret_cast<decltype(&octobbReadStep)>(entry);
      }
    }
    causes += std::string("\n  ") + dlerror();
  }
  throw Fault("the STEP reader, which needs libocct-data-exchange-dev, cannot be loaded:" + causes);
}

}  // namespace

Contents readStep(const Source& source) {
  refuseUtf16(source.bytes);
  if (source.bytes.rfind("END-ISO-10303-21") == std::string_view::npos) {
    throw Fault("it is truncated, or not STEP: \"END-ISO-10303-21\" is missing");
  }
  const std::string_view text = source.bytes.substr(source.bytes.find("ISO-10303-21"));
  Contents contents;
  {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    static const auto read = loadStepModule();
    read(source.file.c_str(), text, source.options.tessellationError, contents);
  }
  for (Shape& shape : contents.shapes) weld(shape);
  return contents;
}

}  // namespace octobb::io

#else

octobb::io::Contents octobb::io::readStep(const Source& /*source*/) {
  throw Fault(
      "this build cannot read STEP; install libocct-data-exchange-dev and build octobb again");
}

#endif
