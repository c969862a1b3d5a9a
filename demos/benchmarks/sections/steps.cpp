#include <octobb/parallel.h>

#include "benchmarks/measure/report.h"
#include "benchmarks/sections/sections.h"
#include "benchmarks/sections/step_scenes.h"

namespace octobb::benchmarks {
namespace {

constexpr int kStepRounds = 2;
constexpr double kStepPatience = 5;  // seconds for one engine on one scene

// Every round repeats the same motion, so each step keeps its own least time.
class StepRecord {
 public:
  StepRecord(Engine engine, int threads) : engine_(engine), threads_(threads) {}

  void playRound(const StepScene& scene) {
    if (spent_ > kStepPatience) return;
    setThreadCount(threads_);
    StagedScene staged(scene, engine_);
    scenes::Simulation& simulation = staged.simulation();
    const scenes::StageTimes& times = simulation.times();
    for (std::size_t i = 0; int(i) < scene.steps && times.total < kStepPatience; ++i) {
      const scenes::StageTimes before = times;
      scene.drive(simulation);
      simulation.step();
      if (i == whole_.size()) {
        whole_.push_back(INFINITY);
        detection_.push_back(INFINITY);
        narrow_.push_back(INFINITY);
        outcome_ = scene.outcome(scene, simulation);
      }
      whole_[i] = std::min(whole_[i], times.total - before.total);
      const double narrow = times.narrowPhase - before.narrowPhase;
      narrow_[i] = std::min(narrow_[i], narrow);
      detection_[i] = std::min(detection_[i], times.broadPhase - before.broadPhase + narrow);
    }
    spent_ += 2 * times.total;  // only a quick run is worth repeating
    setThreadCount(1);
  }

  std::string name() const { return engine_ == Engine::kGimpact ? "GImpact" : "compounds"; }
  std::size_t steps() const { return whole_.size(); }
  double whole(std::size_t steps) const { return meanOfFirst(whole_, steps); }
  double detection(std::size_t steps) const { return meanOfFirst(detection_, steps); }
  double narrow(std::size_t steps) const { return meanOfFirst(narrow_, steps); }
  std::string outcome() const { return format("%s after %zu", outcome_.c_str(), steps()); }

 private:
  static double meanOfFirst(const std::vector<double>& values, std::size_t count) {
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) sum += values[i];
    return sum / double(count);
  }

  Engine engine_;
  int threads_;
  double spent_ = 0;
  std::vector<double> whole_, detection_, narrow_;
  std::string outcome_;
};

void raceScene(const StepScene& scene, Table& table) {
  std::vector<StepRecord> records{{Engine::kOctobb, 1}, {Engine::kOctobb, 2}};
  for (const Engine peer : scene.peers) records.emplace_back(peer, 1);
  for (int round = 0; round < kStepRounds; ++round) {
    for (StepRecord& record : records) record.playRound(scene);
  }
  std::size_t triangles = 0;
  for (const viewer::Item& item : scene.items) triangles += item.mesh.triangles().size();
  const StepRecord& one = records[0];
  const StepRecord& two = records[1];
  const auto addRow = [&](std::size_t steps, const std::vector<std::string>& peerCells) {
    table.push_back({scene.name, std::to_string(triangles), std::to_string(steps),
                     formatTime(one.whole(steps)), formatTime(two.whole(steps)),
                     formatGain(one.narrow(steps), two.narrow(steps))});
    table.back().insert(table.back().end(), peerCells.begin(), peerCells.end());
  };
  const std::size_t played = std::min(one.steps(), two.steps());
  addRow(played, {"none", "", "", "", one.outcome()});
  for (auto peer = records.begin() + 2; peer != records.end(); ++peer) {
    const std::size_t steps = std::min(played, peer->steps());
    addRow(steps, {peer->name(), formatTime(peer->whole(steps)),
                   formatGain(peer->whole(steps), one.whole(steps)),
                   formatGain(peer->detection(steps), one.detection(steps)), peer->outcome()});
  }
}

}  // namespace

void raceSteps(const std::vector<NamedPart>& files) {
  printHeading(
      "Whole steps against GImpact and compounds",
      format("The mean step, with the same solver, of 50 iterations. An engine is stopped after %g "
             "s, and gains compare the same steps on one thread. Compounds are exact convex pieces "
             "in stock Bullet. The outcome is the peer's or, in a row with none, octobb's.%s",
             kStepPatience, files.empty() ? "" : " Each file is scaled to 0.1 m."));
  Table table{{"scene", "triangles", "steps", "octobb", "two threads",
               "their gain in the narrow phase", "peer", "its step", "gain", "in detection",
               "outcome"}};
  for (const NamedPart& file : files) raceScene(pileOfCopies(file), table);
  if (files.empty()) {
    raceScene(pileOfTools(50), table);
    raceScene(runningNut(48), table);
    raceScene(runningNut(480), table);
  }
  printMarkdown(table);
}

}  // namespace octobb::benchmarks
