// What `check` and `view` share.
#pragma once

#include "cli/options.h"
#include "viewer/clashes.h"

namespace octobb::cli {

/// --clearance and --tolerance.
struct ClashLengths {
  std::string clearance, tolerance;

  void addTo(CLI::App& command);
  /// The least of them that is not zero, for Inputs::read().
  std::string finest() const;
  viewer::ClashOptions options(Assembly& assembly) const;
};

/// Opens the parts in a window. Files that the user adds there join the assembly. Returns the
/// parts as they were left.
viewer::Drawing viewAssembly(Assembly& assembly, const Inputs& inputs,
                             const viewer::ClashOptions& limits);

}  // namespace octobb::cli
