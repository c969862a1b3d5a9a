#include "scenes/wheel_nut.h"

#include "benchmarks/measure/race.h"
#include "benchmarks/paper/claims.h"
#include "benchmarks/paper/experiments.h"
#include "benchmarks/paper/plot.h"
#include "benchmarks/peers/peer.h"

namespace octobb::benchmarks {
namespace {

using scenes::WheelNut;

constexpr double kPaperGainOnRapid = 3.47;
constexpr std::size_t kWheelFrames = 60;
constexpr PartId kMovers[] = {WheelNut::kWrench, WheelNut::kFirstNut};

struct Recording {
  std::vector<viewer::Item> items;
  std::vector<std::array<Pose, 2>> frames;  // of kMovers
};

// The demo itself, until the nut is off its stud, thinned out evenly.
Recording recordUnscrewing() {
  WheelNut demo;
  const scenes::Simulation& simulation = demo.simulation();
  Recording recording{simulation.draw().items, {}};
  std::vector<std::array<Pose, 2>> steps;
  while (demo.phase() < WheelNut::Phase::kLifting && simulation.time() < demo.longestTime()) {
    demo.step();
    steps.push_back({simulation.pose(kMovers[0]), simulation.pose(kMovers[1])});
  }
  for (std::size_t i = 0; i < kWheelFrames; ++i) {
    recording.frames.push_back(steps[i * steps.size() / kWheelFrames]);
  }
  return recording;
}

// The octree picks the pairs with a moving part, and the peer's trees decide them.
class WheelDetector {
 public:
  WheelDetector(std::string name, const Recording& recording, const Peer& peer,
                const OctreeOptions& options = {})
      : name_(std::move(name)), recording_(recording), scene_(options) {
    for (const viewer::Item& item : recording.items) {
      scene_.add(item.mesh, item.pose);
      models_.push_back(peer.build({item.mesh.vertices(), item.mesh.triangles()}));
    }
  }

  const std::string& name() const { return name_; }

  /// The pairs of triangles that cross or, if not `inFull`, the pairs of parts.
  double detect(std::size_t frame, bool inFull) {
    for (std::size_t k = 0; k < 2; ++k) scene_.move(kMovers[k], recording_.frames[frame][k]);
    std::size_t found = 0;
    for (const PartId a : kMovers) {
      for (const PartId b : scene_.partsInBox(scene_.bounds(a))) {
        if (b == a || b == kMovers[0]) continue;
        found +=
            inFull ? models_[a]->countPairs(scene_.pose(a), *models_[b], scene_.pose(b))
                   : std::size_t(models_[a]->collides(scene_.pose(a), *models_[b], scene_.pose(b)));
      }
    }
    return double(found);
  }

 private:
  std::string name_;
  const Recording& recording_;
  Scene scene_;
  std::vector<std::unique_ptr<Model>> models_;
};

RaceResult raceDetectors(std::vector<WheelDetector>& detectors, bool inFull) {
  std::vector<Runner> runners;
  runners.reserve(detectors.size());
  for (WheelDetector& detector : detectors) {
    runners.emplace_back([&detector, inFull](std::size_t i) { return detector.detect(i, inFull); });
  }
  return race(kWheelFrames, runners, INFINITY);
}

std::string framesAlike(const std::vector<double>& these, const std::vector<double>& those) {
  std::size_t same = 0;
  for (std::size_t i = 0; i < these.size(); ++i) same += these[i] == those[i] ? 1 : 0;
  return format("%zu of %zu", same, these.size());
}

}  // namespace

void repeatWheelNutExperiment(const std::filesystem::path& plots) {
  printHeading(
      "3. A wrench takes a wheel nut off",
      format(
          "The scene has %zu triangles; the paper's has 128056. Times are the mean of %zu frames "
          "of the wheel-nut demo. The wrench and its nut are tested against all other parts, "
          "and the peers get the octree's culling too. FCL's OBB tree stands for RAPID.",
          scenes::WheelParts().triangleCount(), kWheelFrames));
  const Recording recording = recordUnscrewing();
  std::vector<WheelDetector> detectors;
  detectors.emplace_back("octobb", recording, octobbPeer());
  detectors.emplace_back("the paper's settings", recording, octobbPeer(TreeSplit::kPaper),
                         OctreeOptions::paper());
  detectors.emplace_back("octobb, binary split", recording, octobbPeer(TreeSplit::kBinary));
  detectors.emplace_back("GImpact's AABB tree", recording, gimpactPeer());
  const std::vector<Peer> fcl = fclPeers();
  if (!fcl.empty()) detectors.emplace_back("FCL's OBB tree", recording, fcl.front());

  const RaceResult all = raceDetectors(detectors, true);
  const RaceResult first = raceDetectors(detectors, false);
  Plot plot{"A wrench takes a wheel nut off", "method", "µs a frame", {}, {}};
  plot.series = {{"all pairs of triangles", {}}, {"first hit of each part", {}}};
  Table table{{"method", "all pairs", "octobb's gain", "first hit", "octobb's gain",
               "frames with octobb's count of pairs"}};
  for (std::size_t i = 0; i < detectors.size(); ++i) {
    table.push_back({detectors[i].name(), formatTime(all.seconds[i]),
                     formatGain(all.seconds[i], all.seconds[0]), formatTime(first.seconds[i]),
                     formatGain(first.seconds[i], first.seconds[0]),
                     framesAlike(all.answers[0], all.answers[i])});
    plot.categories.push_back(detectors[i].name());
    plot.series[0].values.push_back(all.seconds[i] * 1e6);
    plot.series[1].values.push_back(first.seconds[i] * 1e6);
  }
  printMarkdown(table);
  const double paper = all.seconds[1];
  if (!fcl.empty()) {
    printClaims({{format("its method is %.2fx as fast as RAPID", kPaperGainOnRapid),
                  formatGain(all.seconds.back(), paper) + " with its settings",
                  all.seconds.back() >= kPaperGainOnRapid * paper}});
  }
  printParagraph(
      "A gain on another library mixes the method with the code. Against a binary split in the "
      "same code, the paper's settings gain " +
      formatGain(all.seconds[2], paper) +
      ". GImpact has its own triangle test, in Bullet's precision, so its counts may differ.");
  printParagraph(
      "The paper also has 68.2% less time than RECODE, 41.4% less than a hybrid of spheres and "
      "AABBs, and 27.4% less than FSABCD. Those are not measured here.");
  savePlot(plots / "paper-wheel-nut.svg", plot);
}

}  // namespace octobb::benchmarks
