#include "cli/removals.h"
#include "support/terminal.h"
#include "viewer/removals.h"

namespace octobb::cli {
namespace {

std::vector<std::string> removalLines(const Assembly& assembly, const Removal& removal) {
  if (!removal.found()) return {describeFailure(assembly, removal)};
  support::Table table;
  for (const std::string& leg : describeLegs(assembly, removal)) {
    table.push_back({std::to_string(table.size() + 1), leg});
  }
  std::vector<std::string> lines = support::tableLines(table);
  lines.push_back(assembly.parts[removal.part].name + " comes out" +
                  (removal.tolerance > 0 ? "; it starts in touch, and goes no deeper than " +
                                               assembly.format(removal.tolerance)
                                         : " without touching"));
  return lines;
}

// The rest fades, so that the part shows inside it.
void showRemoval(const Assembly& assembly, const Removal& removal, const Outputs& outputs) {
  viewer::Drawing drawing = assembly.drawing();
  drawing.caption = removalLines(assembly, removal);
  for (viewer::Item& item : drawing.items) {
    item.colour = viewer::kGrey;
    item.seeThrough = true;
  }
  for (const PartId blocker : removal.blockers) drawing.items[blocker].colour = viewer::kRed;
  drawing.items[removal.part].colour = viewer::kBlue;
  drawing.items[removal.part].seeThrough = false;
  if (removal.found()) viewer::addTrail(drawing, removal, viewer::kInk);
  // In a glTF file, a picture of where it ends would be one more part.
  if (removal.found() && outputs.gltf.empty()) {
    viewer::Item end = drawing.items[removal.part];
    end.name += " (out)";
    end.pose = removal.path.back() * end.pose;
    end.colour = viewer::kGreen;
    end.seeThrough = true;
    drawing.items.push_back(end);
  }
  outputs.deliver(assembly, drawing, viewer::animateRemovals(drawing, {removal}));
}

int runRemove(const RemovalArguments& arguments, const std::string& name) {
  Assembly assembly = arguments.inputs.read(arguments.tolerance);
  arguments.outputs.check(assembly);
  const auto part = static_cast<PartId>(assembly.find(name));
  const Removal removal = findRemoval(assembly.scene(), part, arguments.options(assembly));
  if (arguments.inputs.json) {
    printJson(removalToJson(assembly, removal), assembly);
  } else {
    for (const std::string& line : removalLines(assembly, removal)) {
      std::puts(support::printable(line).c_str());
    }
  }
  if (arguments.outputs.wanted()) showRemoval(assembly, removal, arguments.outputs);
  return removal.found() ? kExitClear : kExitFinding;
}

}  // namespace

Action defineRemove(CLI::App& command) {
  command.description("Find the pulls and turns that take one part out, or the parts in its way");
  command.footer(
      "Exit status 1 if no way out is found.\n\n"
      "Examples:\n"
      "  octobb remove gearbox.step --part drain-plug\n"
      "  octobb remove nut.stl bolt.stl --part nut --unit mm --gltf unscrewing.glb\n"
      "  octobb remove parts/ --part bush --unit mm --tolerance 0.1mm --view");
  const auto arguments = std::make_shared<RemovalArguments>();
  const auto name = std::make_shared<std::string>();
  command.add_option("--part", *name, "The part to take out")->type_name("NAME")->required();
  arguments->addTo(command);
  return [arguments, name] { return runRemove(*arguments, *name); };
}

}  // namespace octobb::cli
