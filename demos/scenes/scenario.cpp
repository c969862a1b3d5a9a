#include "scenes/scenario.h"

#include <cstdio>

#include "support/terminal.h"

namespace octobb::scenes {
namespace {

constexpr long kStepsPerKey = 4;

void recordKeys(const Simulation& simulation, viewer::Animation& animation) {
  animation.tracks.resize(simulation.bodyCount());
  for (std::size_t i = 0; i < simulation.bodyCount(); ++i) {
    animation.tracks[i].item = i;
    animation.tracks[i].keys.push_back({simulation.time(), simulation.pose(i)});
  }
}

}  // namespace

viewer::Animation run(Scenario& scenario, const RunOptions& options) {
  const Simulation& simulation = scenario.simulation();
  const double end = options.seconds > 0 ? options.seconds : scenario.longestTime();
  const support::Stopwatch watch;
  support::Progress progress("simulating");
  viewer::Animation animation;
  while (simulation.time() + simulation.timeStep() / 2 < end) {
    if (options.seconds == 0 && scenario.finished()) break;
    if (options.timeLimit > 0 && watch.seconds() > options.timeLimit) {
      std::fprintf(stderr, "Stopped at the time limit of %g s.\n", options.timeLimit);
      break;
    }
    if (options.record && simulation.steps() % kStepsPerKey == 0) recordKeys(simulation, animation);
    scenario.step();
    progress.update(simulation.time() / end);
  }
  if (options.record) recordKeys(simulation, animation);
  return animation;
}

void show(const std::string& title, Scenario& scenario) {
  const auto draw = [&](const viewer::Overlays& overlays) {
    viewer::Drawing drawing = scenario.draw(overlays);
    drawing.caption = scenario.simulation().statistics();
    for (const std::string& line : scenario.outcome()) drawing.caption.push_back(line);
    return drawing;
  };
  viewer::play(title, {scenario.simulation().timeStep(), [&] { scenario.step(); }, draw});
}

viewer::Drawing finalDrawing(const Scenario& scenario) {
  viewer::Drawing drawing = scenario.draw({});
  drawing.caption = scenario.outcome();
  return drawing;
}

void printSummary(const Scenario& scenario) {
  for (const std::string& line : scenario.simulation().statistics()) std::puts(line.c_str());
  for (const std::string& line : scenario.outcome()) std::puts(line.c_str());
}

}  // namespace octobb::scenes
