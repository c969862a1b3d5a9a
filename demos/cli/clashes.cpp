#include "cli/clashes.h"

#include <cstdio>

#include "viewer/removals.h"
#include "viewer/window.h"

namespace octobb::cli {

void ClashLengths::addTo(CLI::App& command) {
  addLength(command, "--clearance", clearance,
            "The least gap wanted, such as 0.5mm; a bare number is in metres, or as written if the "
            "files have no unit");
  addLength(command, "--tolerance", tolerance,
            "Gaps and overlaps up to this count as touching (default: the files' rounding)");
}

std::string ClashLengths::finest() const {
  const auto rank = [](const std::string& text) {
    const double value = text.empty() ? 0 : support::parseLength(text).value;
    return value > 0 ? value : INFINITY;
  };
  return rank(tolerance) < rank(clearance) ? tolerance : clearance;
}

viewer::ClashOptions ClashLengths::options(Assembly& assembly) const {
  assembly.warnOfBareLength(clearance);
  assembly.warnOfBareLength(tolerance);
  viewer::ClashOptions result;
  result.clearance = assembly.length(clearance);
  if (!tolerance.empty()) result.tolerance = assembly.length(tolerance);
  for (const io::Part& part : assembly.parts) {
    result.tessellationErrors.push_back(part.tessellationError);
  }
  return result;
}

viewer::Drawing viewAssembly(Assembly& assembly, const Inputs& inputs,
                             const viewer::ClashOptions& limits) {
  viewer::Inspection inspection;
  inspection.drawing = assembly.drawing();
  inspection.drawing.caption = assembly.warnings;
  inspection.limits = limits;
  inspection.showClashes = true;
  inspection.inMetres = assembly.inMetres && !assembly.parts.empty();
  inspection.open = [&](const std::vector<std::string>& paths) {
    Assembly added = inputs::readAssembly(paths, inputs.unit);
    if (!assembly.parts.empty() && added.inMetres != assembly.inMetres) {
      added.warn("mixed units: only some of the files declare one; start again with --unit");
    }
    assembly.inMetres = assembly.inMetres && added.inMetres;
    assembly.parts.insert(assembly.parts.end(), added.parts.begin(), added.parts.end());
    viewer::Opened opened{added.drawing().items, {}, assembly.inMetres, added.warnings};
    for (const io::Part& part : added.parts)
      opened.tessellationErrors.push_back(part.tessellationError);
    return opened;
  };
  inspection.findRemoval = viewer::animateWayOut;
  std::fflush(stdout);
  return viewer::inspect("octobb view", inspection);
}

}  // namespace octobb::cli
