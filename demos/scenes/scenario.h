#pragma once

#include "scenes/simulation.h"

namespace octobb::scenes {

/// A simulation with a story: what drives it, when it is over, and how it came out.
class Scenario {
 public:
  Scenario(double timeStep, const Rivals& rivals) : simulation_(timeStep, rivals) {}
  virtual ~Scenario() = default;

  virtual void step() { simulation_.step(); }
  /// The simulated seconds after which it is given up.
  virtual double longestTime() const = 0;
  virtual bool finished() const = 0;
  virtual bool succeeded() const = 0;
  /// For people.
  virtual std::vector<std::string> outcome() const = 0;
  /// Body i is item i.
  virtual viewer::Drawing draw(const viewer::Overlays& overlays) const {
    return simulation_.draw(overlays);
  }

  const Simulation& simulation() const { return simulation_; }

 protected:
  Simulation simulation_;
};

struct RunOptions {
  /// Runs exactly this long, in simulated seconds. Zero runs until the scenario is over.
  double seconds = 0;
  /// Stops after this many seconds of the clock. Zero for no limit.
  double timeLimit = 0;
  bool record = false;
};

/// Runs with no window, with progress on a terminal. Returns the motion, if asked to record it.
viewer::Animation run(Scenario& scenario, const RunOptions& options);

/// Runs in a window until that is closed.
void show(const std::string& title, Scenario& scenario);

/// The scenario as it stands, with its outcome as the caption.
viewer::Drawing finalDrawing(const Scenario& scenario);

/// The statistics and then the outcome, on standard output.
void printSummary(const Scenario& scenario);

}  // namespace octobb::scenes
