// A best-first search over stations: places that proved legs have brought the part to. From each it
// tries to pull the part right out; failing that, each pull and turn leads to further stations.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "assembly/removal/proposals.h"
#include "assembly/removal/workspace.h"

namespace octobb::assembly {

class RemovalSearch {
 public:
  explicit RemovalSearch(const Workspace& space);

  /// Goes on until it has done the work of `maxStations` in all. With one, it tries single pulls
  /// only.
  std::optional<std::vector<Screw>> run(int maxStations);
  /// The parts that have stopped a move.
  std::vector<PartId> blockers() const { return {blockers_.begin(), blockers_.end()}; }

 private:
  struct Station {
    std::vector<Screw> legs;  // from the start
    Pose motion;
    double cost;  // about the number of legs; odd moves count for more
    double clearance = 0;
    std::vector<Vec3> sideways = {};
    std::vector<Screw> turns = {};
  };

  /// A screw that is proved free from a station, and ends against something unless `open`.
  struct Leg {
    Screw screw;
    bool open;
  };

  struct Thread {
    const Station* from;
    Leg leg;
  };

  void later(double cost, std::function<void()> task);
  Station beyond(const Station& from, const Screw& screw, double cost) const;
  void addStation(Station station, double apart);
  void enqueue(Station station);
  void setOut(Station& station);

  std::optional<Leg> tryLeg(const Station& from, const Screw& screw);
  bool pullOut(const Station& from, std::vector<Vec3> directions, std::vector<Leg>& stopped);
  void stopAtEnd(const Station& from, const Screw& leg, double cost);
  void stopAtOpenings(const Station& from, const Screw& leg, const Screw& side, double cost);
  void lookBesidePull(const Station& from, const Screw& pull);
  void tryTurns(Station& from, const std::vector<Touch>& touches);
  void takeTurn(const Station& from, const Leg& leg);
  double sampledAngle(const Station& from, const Screw& turn) const;
  std::optional<Thread> findThread(const Station& from, const Screw& guess);
  void tryCentring(const Station& from);

  const Workspace& space_;
  std::deque<Station> stations_;
  std::multimap<double, std::function<void()>> tasks_;
  std::set<PartId> blockers_;
  std::optional<std::vector<Screw>> way_;
  int setOuts_ = 0;
};

}  // namespace octobb::assembly
