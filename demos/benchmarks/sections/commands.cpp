// The octobb program, from its start to its exit.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <stdexcept>

#include "benchmarks/measure/report.h"
#include "benchmarks/sections/sections.h"
#include "support/output_file.h"
#include "support/stopwatch.h"

namespace octobb::benchmarks {
namespace {

constexpr int kCommandRuns = 3;
constexpr double kCommandPatience = 2;  // seconds, after which a command is not run again

using Words = std::vector<std::string>;

void runQuietly(Words words) {
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  int status = 0;
  const bool ran =
      posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ) == 0 &&
      waitpid(child, &status, 0) == child;
  posix_spawn_file_actions_destroy(&actions);
  if (!ran || status != 0) throw std::runtime_error(words[0] + " " + words[1] + " failed");
}

double timeCommand(const Words& words) {
  double least = std::numeric_limits<double>::infinity();
  const support::Stopwatch all;
  for (int run = 0; run < kCommandRuns && all.seconds() < kCommandPatience; ++run) {
    const support::Stopwatch watch;
    runQuietly(words);
    least = std::min(least, watch.seconds());
  }
  return least;
}

}  // namespace

void timeCommands() {
  const std::filesystem::path here = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  const std::string program = here / "octobb";
  printHeading("The commands", "On all threads, with the reading of two OBJ files.");
  if (!std::filesystem::exists(program)) return printParagraph("The program was not built.");
  const std::filesystem::path folder = here / "benchmark-parts";
  const std::string nut = folder / "nut.obj", bolt = folder / "bolt.obj";
  const std::pair<const char*, Words> commands[] = {
      {"info", {"info"}},
      {"check", {"check"}},
      {"check --picture", {"check", "--picture", folder / "parts.png"}},
      {"distance", {"distance"}},
      {"remove", {"remove", "--part", "nut"}},
      {"disassemble", {"disassemble"}},
      {"drop --seconds 0.5", {"drop", "--seconds", "0.5"}}};

  Table table{{"octobb"}};
  for (const auto& command : commands) table.push_back({command.first});
  std::filesystem::create_directories(folder);
  for (const int segments : {48, 480}) {
    const Workload workload = nutOnBolt(segments);
    support::writeFile(nut, parts::objText(workload.a.moved(workload.clear[0])));
    support::writeFile(bolt, parts::objText(workload.b));
    table[0].push_back(workload.name + ": " + workload.triangleCount() + " triangles");
    for (std::size_t i = 0; i < std::size(commands); ++i) {
      Words words = commands[i].second;
      words.insert(words.begin(), program);
      words.insert(words.end(), {nut, bolt, "--unit", "m"});
      table[i + 1].push_back(formatTime(timeCommand(words)));
    }
  }
  std::filesystem::remove_all(folder);
  printMarkdown(table);
}

}  // namespace octobb::benchmarks
