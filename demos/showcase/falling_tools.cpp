#include "inputs/assembly.h"
#include "scenes/drop.h"
#include "showcase/demo.h"

namespace octobb::showcase {
namespace {

struct FallingToolsOptions {
  std::vector<std::string> files;
  std::string unit;
  std::size_t count = 100;
  unsigned seed = 1;
};

std::vector<viewer::Item> toolsToDrop(const FallingToolsOptions& options, const Stage& stage) {
  if (options.files.empty()) return scenes::workshopTools(options.count);
  inputs::Assembly assembly = inputs::readAssembly(options.files, options.unit);
  assembly.refuseToOverwrite(stage.gltf);
  assembly.takeAsMetres();
  return assembly.drawing().items;
}

}  // namespace

Demo defineFallingTools(CLI::App& command) {
  command.description("Concave tools, or your own parts, fall into a bin and settle");
  const auto options = std::make_shared<FallingToolsOptions>();
  CLI::Option* files =
      command.add_option("FILE", options->files, "Drop these in place of the tools");
  command.add_option("--unit", options->unit, "The unit of files that declare none, if not m");
  command.add_option("--count", options->count, "How many tools")
      ->capture_default_str()
      ->check(CLI::Range(std::size_t{1}, scenes::Drop::kMaxParts).description(""))
      ->excludes(files);
  command.add_option("--seed", options->seed, "Start from another arrangement");
  return [options](const Stage& stage) {
    scenes::Drop drop(toolsToDrop(*options, stage), options->seed, stage.rivals);
    return stage.play(drop);
  };
}

}  // namespace octobb::showcase
