#include <algorithm>

#include "benchmarks/measure/race.h"
#include "benchmarks/measure/report.h"
#include "benchmarks/peers/peer.h"
#include "benchmarks/sections/sections.h"

namespace octobb::benchmarks {
namespace {

constexpr double kSameDistance = 1e-9;  // of the part's diagonal: far above rounding

struct Entrant {
  Peer peer;
  std::unique_ptr<Model> a, b;
};

// One workload on every library. octobb is the first entrant, and FCL, if present, the last.
class QueryRace {
 public:
  QueryRace(const Workload& workload, const std::vector<Peer>& peers, Table& table)
      : workload_(workload), table_(table) {
    std::vector<double> bytes;
    const auto triangles = double(workload.a.triangles.size() + workload.b.triangles.size());
    for (const Peer& peer : peers) {
      const double before = heapBytes();
      Entrant entrant{peer, peer.build(workload.a), peer.build(workload.b)};
      bytes.push_back((heapBytes() - before) / triangles);
      entrants_.push_back(std::move(entrant));
    }
    addRow(
        "bytes a triangle", bytes, [](double value) { return format("%.0f", value); }, "");
  }

  void raceBuild() {
    std::vector<Runner> runners;
    for (const Entrant& entrant : entrants_) {
      runners.emplace_back([&](std::size_t) {
        entrant.peer.build(workload_.a);
        entrant.peer.build(workload_.b);
        return 0.0;
      });
    }
    addRow("build", race(1, runners).seconds, formatTime, "");
  }

  template <class Answer>
  void raceQuery(const std::string& name,
                 Answer (Model::*query)(const Pose&, const Model&, const Pose&) const) {
    constexpr bool kIsDistance = std::is_same_v<Answer, double>;
    const std::vector<Pose>& poses = kIsDistance ? workload_.clear : workload_.mixed;
    const auto enters = [](const Entrant& e) { return !kIsDistance || e.peer.hasDistance; };
    std::vector<Runner> runners;
    for (const Entrant& e : entrants_) {
      if (!enters(e)) continue;
      runners.emplace_back([&](std::size_t i) { return ((*e.a).*query)(poses[i], *e.b, {}); });
    }
    const RaceResult result = race(poses.size(), runners);
    std::vector<double> seconds;
    auto next = result.seconds.begin();
    for (const Entrant& e : entrants_) seconds.push_back(enters(e) ? *next++ : INFINITY);
    const double tolerance = kIsDistance ? kSameDistance * sizeOf(workload_.a) : 0;
    addRow(name, seconds, formatTime, agreement(result, tolerance));
  }

 private:
  static std::string agreement(const RaceResult& result, double tolerance) {
    if (fclPeers().empty()) return "";
    const std::vector<double>& ours = result.answers.front();
    std::size_t same = 0;
    for (std::size_t i = 0; i < ours.size(); ++i) {
      if (std::abs(ours[i] - result.answers.back()[i]) <= tolerance) ++same;
    }
    return format("%zu of %zu%s", same, ours.size(), same == ours.size() ? "" : " (DIFFERS)");
  }

  void addRow(const std::string& query, const std::vector<double>& figures,
              std::string (*show)(double), const std::string& check) {
    std::vector<std::string> row{workload_.name, workload_.triangleCount(), query};
    for (const double figure : figures) row.push_back(std::isfinite(figure) ? show(figure) : "-");
    const double best = *std::min_element(figures.begin() + 1, figures.end());
    row.push_back(std::isfinite(best) ? formatGain(best, figures[0]) : "-");
    row.push_back(check);
    table_.push_back(row);
  }

  const Workload& workload_;
  Table& table_;
  std::vector<Entrant> entrants_;
};

}  // namespace

void raceQueries(const std::vector<NamedPart>& files) {
  printHeading("Queries against FCL and GImpact",
               "Half the poses are just clear and half overlap; for distance all are clear. Bytes "
               "are heap after the build, with vertices and triangles. The build leaves out what "
               "octobb works out on first use, which the table of functions shows.");
  std::vector<Peer> peers{octobbPeer(), gimpactPeer()};
  for (const Peer& peer : fclPeers()) peers.push_back(peer);
  Table table{{"parts", "triangles", "query"}};
  for (const Peer& peer : peers) table[0].push_back(peer.name);
  table[0].insert(table[0].end(), {"gain on the best", "same as FCL"});
  for (const Workload& workload : workloads(files)) {
    QueryRace contest(workload, peers, table);
    contest.raceBuild();
    contest.raceQuery("collide", &Model::collides);
    contest.raceQuery("all pairs", &Model::countPairs);
    contest.raceQuery("distance", &Model::distanceTo);
  }
  printMarkdown(table);
}

}  // namespace octobb::benchmarks
