#include <octobb/io.h>
#include <octobb/parallel.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "benchmarks/measure/report.h"
#include "benchmarks/paper/experiments.h"
#include "benchmarks/sections/sections.h"

namespace octobb::benchmarks {
namespace {

struct Section {
  const char* name;
  void (*run)(const std::vector<NamedPart>& files);
  bool takesFiles;
};

constexpr Section kSections[] = {
    {"broad-phase", [](const std::vector<NamedPart>&) { raceBroadPhase(); }, false},
    {"queries", raceQueries, true},
    {"rays", raceRays, true},
    {"steps", raceSteps, true},
    {"convex-worlds", [](const std::vector<NamedPart>&) { raceConvexWorlds(); }, false},
    {"functions", timeFunctions, true},
    {"commands", [](const std::vector<NamedPart>&) { timeCommands(); }, false},
};

constexpr std::pair<const char*, void (*)(const std::filesystem::path&)> kExperiments[] = {
    {"fmax", repeatFmaxExperiment},
    {"build", repeatBuildExperiment},
    {"wheel-nut", repeatWheelNutExperiment},
};

void runBenchmark(const std::string& only, const std::vector<std::string>& paths) {
  std::vector<NamedPart> files;
  for (const std::filesystem::path path : paths) {
    const Mesh mesh = io::readMesh(path);
    if (mesh.bounds().diagonal().isZero(0)) throw io::Error(path, "the mesh has no size");
    files.push_back({path.filename().string(), {mesh.vertices(), mesh.triangles()}});
  }
  std::vector<Section> chosen;
  for (const Section& section : kSections) {
    if (!only.empty() && only != section.name) continue;
    if (files.empty() || section.takesFiles) chosen.push_back(section);
  }
  if (chosen.empty()) throw std::invalid_argument("the section " + only + " takes no files");
  printPreamble("octobb's benchmark");
  for (const Section& section : chosen) section.run(files);
}

void runPaper(const std::string& only, const std::filesystem::path& plots) {
  std::filesystem::create_directories(plots);
  printPreamble("The experiments of Wang et al. (2016), repeated");
  for (const auto& [name, repeat] : kExperiments) {
    if (only.empty() || only == name) repeat(plots);
  }
}

int run(int argc, char** argv) {
  CLI::App app("Measures octobb, and prints Markdown.", "demos/run");
  app.require_subcommand(1);
  std::string only;
  std::vector<std::string> files, sections, experiments;
  for (const Section& section : kSections) sections.emplace_back(section.name);
  for (const auto& experiment : kExperiments) experiments.emplace_back(experiment.first);
  // Beside the program, so in the build folder.
  std::string plots = std::filesystem::read_symlink("/proc/self/exe").parent_path();

  CLI::App& benchmark = *app.add_subcommand("benchmark", "Race octobb against Bullet and FCL");
  benchmark.add_option("--only", only, "Run one section")->check(CLI::IsMember(sections));
  benchmark.add_option("FILE", files, "Race these meshes in place of the project's parts");
  CLI::App& paper = *app.add_subcommand("paper", "Repeat the paper's experiments");
  paper.add_option("--only", only, "Run one experiment")->check(CLI::IsMember(experiments));
  paper.add_option("--plots", plots, "Where to save the SVG plots")->type_name("FOLDER");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  const support::Stopwatch watch;
  setThreadCount(1);
  if (paper.parsed()) {
    runPaper(only, plots);
  } else {
    runBenchmark(only, files);
  }
  std::printf("This run took %.0f s.\n", watch.seconds());
  return 0;
}

}  // namespace
}  // namespace octobb::benchmarks

int main(int argc, char** argv) {
  try {
    return octobb::benchmarks::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "demos/run: %s\n", octobb::support::printable(error.what()).c_str());
    return 2;
  }
}
