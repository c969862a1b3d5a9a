#include <cstdio>

#include "showcase/demo.h"
#include "support/terminal.h"

namespace octobb::showcase {
namespace {

// The first is played when none is named.
constexpr std::pair<const char*, Demo (*)(CLI::App&)> kDemos[] = {
    {"falling-tools", defineFallingTools},
    {"nut-and-bolt", defineNutAndBolt},
    {"wheel-nut", defineWheelNut},
};

void addStageOptions(CLI::App& command, Stage& stage) {
  const CLI::Validator positive = CLI::Range(1e-6, 1e6).description("");
  command.add_flag("--dbvt", stage.rivals.dbvt, "Use btDbvtBroadphase in place of the octree");
  command
      .add_flag("--paper", stage.rivals.paperOctree,
                "Use the paper's octree: equal octants, Fmax 3")
      ->excludes("--dbvt");
  command.add_flag("--gimpact", stage.rivals.gimpact, "Use GImpact in place of the OBB tree");
  command.add_flag("--headless", stage.headless, "Open no window, even if there is a display");
  command.add_option("--seconds", stage.run.seconds, "Simulate this long, with no window")
      ->check(positive);
  command.add_option("--time-limit", stage.run.timeLimit, "Give up after this many real seconds")
      ->check(positive);
  command.add_option("--picture", stage.picture, "Where to save the last picture")
      ->type_name("FILE.png");
  command.add_option("--gltf", stage.gltf, "Save the motion as glTF, with no window")
      ->type_name("FILE.glb");
}

int run(std::vector<std::string> arguments) {
  CLI::App app(
      "Plays a demo: in a window if there is a display, or else to a summary and a picture.",
      "demos/run");
  app.require_subcommand(1);
  app.footer(
      "Examples:\n"
      "  demos/run\n"
      "  demos/run falling-tools --unit mm bracket.stl gear.step\n"
      "  demos/run nut-and-bolt --gimpact\n"
      "  demos/run falling-tools --help\n"
      "  demos/run benchmark    (races octobb against stock Bullet and FCL)\n"
      "  demos/run paper        (repeats the paper's experiments)");
  Stage stage;
  std::map<std::string, Demo> demos;
  for (const auto& [name, define] : kDemos) {
    CLI::App& command = *app.add_subcommand(name);
    demos[name] = define(command);
    addStageOptions(command, stage);
  }
  const std::string first = arguments.empty() ? "-" : arguments[0];
  if (first[0] == '-' && first != "--help" && first != "-h") {
    arguments.insert(arguments.begin(), kDemos[0].first);
  }
  try {
    std::reverse(arguments.begin(), arguments.end());  // as CLI11 takes them
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  stage.name = app.get_subcommands().front()->get_name();
  return demos.at(stage.name)(stage);
}

}  // namespace
}  // namespace octobb::showcase

int main(int argc, char** argv) {
  try {
    return octobb::showcase::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "demos/run: %s\n", octobb::support::printable(error.what()).c_str());
    return 2;
  }
}
