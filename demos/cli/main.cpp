#include <octobb/parallel.h>

#include <cstdio>

#include "cli/command.h"
#include "support/terminal.h"

namespace octobb::cli {
namespace {

constexpr std::pair<const char*, Action (*)(CLI::App&)> kCommands[] = {
    {"info", defineInfo},
    {"check", defineCheck},
    {"distance", defineDistance},
    {"remove", defineRemove},
    {"disassemble", defineDisassemble},
    {"drop", defineDrop},
    {"view", defineView},
};

void requireCommand(const std::string& word) {
  std::string names;
  for (const auto& [name, define] : kCommands) {
    if (word == name) return;
    names += (names.empty() ? "" : ", ") + std::string(name);
  }
  throw std::invalid_argument('"' + word + "\" is not a command; begin with one of " + names);
}

int run(int argc, char** argv) {
  CLI::App app("Exact collision, clearance and contact for mesh and CAD files.", "octobb");
  app.set_version_flag("--version", "octobb " OCTOBB_VERSION);
  app.require_subcommand(0, 1);
  app.footer(
      "Files: OBJ, STL, PLY, OFF, glTF, GLB, DAE, 3MF and STEP, or folders of them.\n"
      "Exit status: 0 for clear, 1 for a finding, 2 for bad input or usage.\n\n"
      "Examples:\n"
      "  octobb info gearbox.step\n"
      "  octobb check parts/ --unit mm --clearance 0.5mm\n"
      "  octobb check --help");
  int threads = 0;
  std::vector<std::pair<CLI::App*, Action>> actions;
  for (const auto& [name, define] : kCommands) {
    CLI::App* command = app.add_subcommand(name);
    actions.emplace_back(command, define(*command));
    command->add_option("--threads", threads, "Use at most this many threads")
        ->type_name("N")
        ->check(CLI::Range(1, 4096).description(""));
  }
  app.failure_message([](const CLI::App* /*app*/, const CLI::Error& error) {
    return "octobb: " + support::printable(error.what()) + "\nRun with --help for the options.\n";
  });
  if (argc > 1 && argv[1][0] != '-') requireCommand(argv[1]);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kExitClear : kExitBadInput;
  }
  if (threads > 0) setThreadCount(threads);
  for (const auto& [command, action] : actions) {
    if (command->parsed()) return action();
  }
  std::fputs(app.help().c_str(), stderr);
  return kExitBadInput;
}

}  // namespace
}  // namespace octobb::cli

int main(int argc, char** argv) {
  try {
    const int status = octobb::cli::run(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::runtime_error("cannot write to standard output");
    }
    return status;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "octobb: %s\n", octobb::support::printable(error.what()).c_str());
    return octobb::cli::kExitBadInput;
  }
}
