// The options that commands share.
#pragma once

#include "cli/command.h"
#include "inputs/assembly.h"

namespace octobb::cli {

using inputs::Assembly;

/// FILE..., --unit and --json.
struct Inputs {
  std::vector<std::string> paths;
  std::string unit;
  bool json = false;

  void addTo(CLI::App& command);
  Assembly read(const std::string& finestLength = "") const {
    return inputs::readAssembly(paths, unit, finestLength);
  }
};

/// --picture, --gltf and --view. A file that cannot be written is refused before any work.
struct Outputs {
  std::string picture, gltf;
  bool view = false;

  void addTo(CLI::App& command);
  bool wanted() const { return view || !picture.empty() || !gltf.empty(); }
  /// Refuses and warns before the work begins.
  void check(Assembly& assembly) const;
  /// The picture shows `drawing`; the glTF file and the window play `animation` on it too.
  void deliver(const Assembly& assembly, const viewer::Drawing& drawing,
               const viewer::Animation& animation = {}) const;
};

/// Adds an option whose value is a length, for Assembly::length().
CLI::Option* addLength(CLI::App& command, const std::string& name, std::string& text,
                       const std::string& description);

}  // namespace octobb::cli
