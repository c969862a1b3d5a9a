#include "scenes/drop.h"

#include "cli/json.h"
#include "cli/options.h"

namespace octobb::cli {
namespace {

struct DropOptions {
  Inputs inputs;
  Outputs outputs;
  std::size_t copies = 1;
  unsigned seed = 1;
  scenes::RunOptions run;
};

std::vector<viewer::Item> copiesToDrop(const Assembly& assembly, std::size_t copies) {
  if (assembly.parts.size() * copies > scenes::Drop::kMaxParts) {
    throw std::invalid_argument("at most 10,000 parts can be dropped");
  }
  const std::vector<viewer::Item> originals = assembly.drawing().items;
  std::vector<viewer::Item> items = originals;
  for (std::size_t copy = 2; copy <= copies; ++copy) {
    for (viewer::Item item : originals) {
      item.name += " copy " + std::to_string(copy);
      item.colour = viewer::partColour(items.size());
      items.push_back(std::move(item));
    }
  }
  return items;
}

Json dropToJson(const scenes::Drop& drop, const std::vector<viewer::Item>& items) {
  const scenes::Simulation& simulation = drop.simulation();
  Json answer{{"seconds", simulation.time()},
              {"steps", simulation.steps()},
              {"in_bin", drop.countInBin()},
              {"at_rest", drop.countAtRest()}};
  for (std::size_t i = 0; i < items.size(); ++i) {
    Json part{{"name", items[i].name}, {"in_bin", drop.isInBin(i)}, {"at_rest", drop.isAtRest(i)}};
    part.update(toJson(simulation.pose(i) * items[i].pose.inverse()));
    answer["parts"].push_back(std::move(part));
  }
  return answer;
}

int runDrop(DropOptions& options) {
  Assembly assembly = options.inputs.read();
  assembly.takeAsMetres();
  options.outputs.check(assembly);
  const std::vector<viewer::Item> items = copiesToDrop(assembly, options.copies);
  scenes::Drop drop(items, options.seed);
  viewer::Animation animation;
  options.run.record = !options.outputs.gltf.empty();
  // A window shows it live, unless the whole of it is wanted first.
  if (options.outputs.view && !options.run.record && options.run.seconds == 0) {
    options.outputs.view = false;
    scenes::show("octobb drop", drop);
  } else {
    options.run.record = options.run.record || options.outputs.view;
    animation = scenes::run(drop, options.run);
  }
  if (options.inputs.json) {
    printJson(dropToJson(drop, items), assembly);
  } else {
    scenes::printSummary(drop);
  }
  options.outputs.deliver(assembly, scenes::finalDrawing(drop), animation);
  return kExitClear;
}

}  // namespace

Action defineDrop(CLI::App& command) {
  command.description("Let the parts fall into a bin, until they rest");
  command.footer(
      "Examples:\n"
      "  octobb drop --unit mm clip.stl --copies 50 --picture heap.png\n"
      "  octobb drop tools/ --gltf fall.glb\n"
      "  octobb drop gearbox.step --view");
  const auto options = std::make_shared<DropOptions>();
  options->inputs.addTo(command);
  command.add_option("--copies", options->copies, "Drop this many of each part")
      ->type_name("N")
      ->check(CLI::Range(std::size_t{1}, scenes::Drop::kMaxParts).description(""));
  command.add_option("--seconds", options->run.seconds, "Simulate this long, at rest or not")
      ->type_name("T")
      ->check(CLI::Range(1e-6, 1e6).description(""));
  command.add_option("--seed", options->seed, "Start from another arrangement")->type_name("N");
  options->outputs.addTo(command);
  return [options] { return runDrop(*options); };
}

}  // namespace octobb::cli
