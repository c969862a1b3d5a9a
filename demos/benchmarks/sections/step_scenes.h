// The scenes whose whole steps are timed, each of which can be set up on any engine.
#pragma once

#include "benchmarks/sections/workloads.h"
#include "scenes/simulation.h"

namespace octobb::benchmarks {

enum class Engine { kOctobb, kGimpact, kCompounds };

/// The last item is static, and the others are steel.
struct StepScene {
  std::string name;
  std::vector<viewer::Item> items;
  double timeStep;
  int steps;
  double friction;
  std::vector<Engine> peers;
  void (*drive)(scenes::Simulation&);  ///< Before each step.
  std::string (*outcome)(const StepScene&, const scenes::Simulation&);
};

/// Extruded tools, which have exact convex pieces.
StepScene pileOfTools(std::size_t count);
StepScene pileOfCopies(const NamedPart& file);
StepScene runningNut(int segments);

/// Peers are stock Bullet throughout, with Dbvt.
class StagedScene {
 public:
  StagedScene(const StepScene& scene, Engine engine);
  ~StagedScene();

  scenes::Simulation& simulation() { return simulation_; }

 private:
  struct Compound;
  void replaceByCompounds(const StepScene& scene);

  std::vector<std::unique_ptr<Compound>> compounds_;
  scenes::Simulation simulation_;
};

}  // namespace octobb::benchmarks
