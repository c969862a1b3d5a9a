#include "cli/removals.h"
#include "support/terminal.h"
#include "viewer/removals.h"

namespace octobb::cli {
namespace {

struct DisassembleArguments : RemovalArguments {
  std::string target;
  std::vector<std::string> fixed;
};

Json disassemblyToJson(const Assembly& assembly, const Disassembly& result) {
  Json order = Json::array();
  Json steps = Json::array();
  Json stuck = Json::array();
  for (const Removal& step : result.steps) {
    order.push_back(assembly.parts[step.part].name);
    steps.push_back(removalToJson(assembly, step));
  }
  for (const Removal& failure : result.stuck) stuck.push_back(removalToJson(assembly, failure));
  return {{"complete", result.complete()}, {"order", order}, {"steps", steps}, {"stuck", stuck}};
}

std::string disassemblyVerdict(const Assembly& assembly, const Disassembly& result) {
  return support::format("%zu of %zu part%s taken off; %zu stuck", result.steps.size(),
                         assembly.parts.size(), assembly.parts.size() == 1 ? "" : "s",
                         result.stuck.size());
}

void printDisassembly(const Assembly& assembly, const Disassembly& result) {
  support::Table table{{"step", "part", "motion"}};
  for (std::size_t i = 0; i < result.steps.size(); ++i) {
    const std::size_t first = table.size();
    for (const std::string& leg : describeLegs(assembly, result.steps[i])) {
      table.push_back({"", "", leg});
    }
    table[first][0] = std::to_string(i + 1);
    table[first][1] = assembly.parts[result.steps[i].part].name;
  }
  if (!result.steps.empty()) support::printTable(table);
  for (const Removal& failure : result.stuck) {
    std::puts(support::printable(describeFailure(assembly, failure)).c_str());
  }
  std::puts(disassemblyVerdict(assembly, result).c_str());
}

// The picture shows the parts where their paths end.
void showDisassembly(const Assembly& assembly, const Disassembly& result, const Outputs& outputs) {
  viewer::Drawing drawing = assembly.drawing();
  drawing.caption = {disassemblyVerdict(assembly, result)};
  for (const Removal& failure : result.stuck) drawing.items[failure.part].colour = viewer::kRed;
  const std::vector<Removal> steps = viewer::spreadApart(drawing, result.steps);
  for (const Removal& step : steps) viewer::addTrail(drawing, step, viewer::kInk);
  const viewer::Animation animation = viewer::animateRemovals(drawing, steps);
  animation.apply(animation.duration(), drawing);
  outputs.deliver(assembly, drawing, animation);
}

int runDisassemble(const DisassembleArguments& arguments) {
  Assembly assembly = arguments.inputs.read(arguments.tolerance);
  arguments.outputs.check(assembly);
  const auto partNamed = [&](const std::string& name) {
    return static_cast<PartId>(assembly.find(name));
  };
  DisassemblyOptions options{arguments.options(assembly), {}};
  for (const std::string& name : arguments.fixed) options.fixed.push_back(partNamed(name));
  const Disassembly result =
      arguments.target.empty()
          ? disassemble(assembly.scene(), options)
          : disassembleToReach(assembly.scene(), partNamed(arguments.target), options);
  if (arguments.inputs.json) {
    printJson(disassemblyToJson(assembly, result), assembly);
  } else {
    printDisassembly(assembly, result);
  }
  if (arguments.outputs.wanted()) showDisassembly(assembly, result, arguments.outputs);
  return result.complete() ? kExitClear : kExitFinding;
}

}  // namespace

Action defineDisassemble(CLI::App& command) {
  command.description("Find an order in which the parts come off, or what must go to reach one");
  command.footer(
      "Exit status 1 if parts stay stuck.\n\n"
      "Examples:\n"
      "  octobb disassemble gearbox.step --fixed housing --gltf apart.glb\n"
      "  octobb disassemble parts/ --unit mm --part bearing");
  const auto arguments = std::make_shared<DisassembleArguments>();
  command.add_option("--part", arguments->target, "Take off only this part and those in its way")
      ->type_name("NAME");
  command.add_option("--fixed", arguments->fixed, "A part that stays; may be given several times")
      ->type_name("NAME")
      ->allow_extra_args(false);
  arguments->addTo(command);
  return [arguments] { return runDisassemble(*arguments); };
}

}  // namespace octobb::cli
