#include "assembly/removal/removal_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "assembly/removal/unscrewing.h"
#include "geometry/angles.h"

namespace octobb::assembly {
namespace {

constexpr int kStationWhiskers = 2000;
constexpr std::size_t kMostPullsOnward = 6;
// In radians: pulls this close lead to one place, and a shorter turn is only a tilt.
constexpr double kSameWay = 0.05;
constexpr double kLeastTurnAngle = 0.15;

// What a move adds to a station's cost. The dearer kinds wait until the plain ones have failed.
constexpr double kPullCost = 0.25;
constexpr double kShortPullCost = 3;
constexpr double kTurnCost = 1.5;
constexpr double kOpeningCost = 0.5;
constexpr double kCentringCost = 3.5;
// And each earlier station in the same place, so that new ground comes before more rattling.
constexpr double kCrowdCost = 0.5;
constexpr std::ptrdiff_t kMostInOnePlace = 24;

Screw withoutAdvance(const Screw& screw) {
  return {screw.angular, screw.linear - advanceOf(screw) * screw.angular.normalized()};
}

}  // namespace

RemovalSearch::RemovalSearch(const Workspace& space) : space_(space) { addStation({{}, {}, 0}, 0); }

std::optional<std::vector<Screw>> RemovalSearch::run(int maxStations) {
  double lastCost = 0;
  while (!way_ && !tasks_.empty()) {
    // A task that is cheaper than the last is what that has found, and is not thrown away.
    const bool spent = std::max(setOuts_, space_.stationsSpent()) >= maxStations;
    if (spent && setOuts_ > 0 && tasks_.begin()->first >= lastCost) break;
    lastCost = tasks_.begin()->first;
    tasks_.extract(tasks_.begin()).mapped()();
  }
  return way_;
}

void RemovalSearch::later(double cost, std::function<void()> task) {
  tasks_.emplace(cost, std::move(task));
}

RemovalSearch::Station RemovalSearch::beyond(const Station& from, const Screw& screw,
                                             double cost) const {
  Station station{from.legs, screw.at(1) * from.motion, from.cost + cost};
  station.legs.push_back(screw);
  return station;
}

// Unless one that is not much dearer lies within `apart` of it.
void RemovalSearch::addStation(Station station, double apart) {
  const auto standsIn = [&](const Station& other) {
    return other.cost <= station.cost + kShortPullCost &&
           space_.separation(other.motion, station.motion) < apart;
  };
  if (std::any_of(stations_.begin(), stations_.end(), standsIn)) return;
  const Vec3 centre = space_.at(station.motion).centre();
  const std::ptrdiff_t crowd =
      std::count_if(stations_.begin(), stations_.end(), [&](const Station& other) {
        return (space_.at(other.motion).centre() - centre).norm() < space_.girth() / 2;
      });
  if (crowd >= kMostInOnePlace) return;
  station.cost += kCrowdCost * static_cast<double>(crowd);
  enqueue(std::move(station));
}

void RemovalSearch::enqueue(Station station) {
  Station& added = stations_.emplace_back(std::move(station));
  later(added.cost, [this, &added] { setOut(added); });
}

void RemovalSearch::setOut(Station& station) {
  ++setOuts_;
  station.clearance = space_.clearance(station.motion);
  std::vector<Touch> touches = feel(space_, station.motion, 2 * space_.radius(), kStationWhiskers);
  const Pulls pulls = proposePulls(touches, space_.girth());
  station.sideways = pulls.sideways;
  std::vector<Leg> stopped;
  std::vector<Leg> unguided;
  if (pullOut(station, pulls.guided, stopped) || pullOut(station, spreadDirections(), unguided)) {
    return;
  }

  std::stable_sort(stopped.begin(), stopped.end(), [](const Leg& a, const Leg& b) {
    return a.screw.linear.norm() > b.screw.linear.norm();
  });
  std::vector<Vec3> taken;
  for (const Leg& leg : stopped) {
    const Vec3 way = leg.screw.linear.normalized();
    const auto isSame = [&](const Vec3& other) { return (other - way).norm() < kSameWay; };
    if (taken.size() == kMostPullsOnward || std::any_of(taken.begin(), taken.end(), isSame))
      continue;
    taken.push_back(way);
    const bool isShort = leg.screw.linear.norm() < space_.girth() / 4;
    const double cost = isShort ? kShortPullCost : kPullCost;
    stopAtEnd(station, leg.screw, cost);
    later(station.cost + cost + kOpeningCost,
          [this, &station, leg] { lookBesidePull(station, leg.screw); });
  }
  later(station.cost + kTurnCost,
        [this, &station, touches = std::move(touches)] { tryTurns(station, touches); });
  later(station.cost + kCentringCost, [this, &station] { tryCentring(station); });
}

// As much of the screw as is free, if that is any progress.
std::optional<RemovalSearch::Leg> RemovalSearch::tryLeg(const Station& from, const Screw& screw) {
  const double first = std::min(1.0, space_.leastProgress() / space_.speed(from.motion, screw));
  // Most proposals fail at once, and one pose shows that sooner than a sweep.
  if (const std::optional<PartId> part = space_.collider(screw.at(first) * from.motion)) {
    blockers_.insert(*part);
    return std::nullopt;
  }
  const Stop stop = space_.firstStop(from.motion, screw, from.clearance);
  if (stop.isFree()) return Leg{screw, true};
  blockers_.insert(stop.part);
  if (stop.fraction < first) return std::nullopt;
  return Leg{screw.scaled(stop.fraction), false};
}

// Takes the shortest pull that goes all the way.
bool RemovalSearch::pullOut(const Station& from, std::vector<Vec3> directions,
                            std::vector<Leg>& stopped) {
  for (Vec3& direction : directions) direction *= space_.exitLength(from.motion, direction);
  std::stable_sort(directions.begin(), directions.end(),
                   [](const Vec3& a, const Vec3& b) { return a.norm() < b.norm(); });
  for (const Vec3& offset : directions) {
    const std::optional<Leg> leg = tryLeg(from, Screw::slide(offset));
    if (!leg) continue;
    if (leg->open) {
      way_ = beyond(from, leg->screw, 0).legs;
      return true;
    }
    stopped.push_back(*leg);
  }
  return false;
}

// Stands off from what stopped the leg by as much as the part has to spare on the way there.
void RemovalSearch::stopAtEnd(const Station& from, const Screw& leg, double cost) {
  const double length = space_.speed(from.motion, leg);
  const auto shortBy = [&](double way) { return leg.scaled(1 - way / length); };
  const auto clearanceAfter = [&](const Screw& screw) {
    return space_.clearance(screw.at(1) * from.motion);
  };
  const Screw safe = shortBy(space_.leastProgress() / 2);
  const double spare = clearanceAfter(safe);
  const Screw screw = clearanceAfter(shortBy(spare)) > spare / 4 ? shortBy(spare) : safe;
  const double apart = std::max(space_.leastProgress(), std::min(length, space_.girth()) / 8);
  addStation(beyond(from, screw, cost), apart / 2);
}

// Pushes the part into the wall along `side`, which must commute with the leg, and sweeps it along
// the leg. Wherever it is then free, there is an opening.
void RemovalSearch::stopAtOpenings(const Station& from, const Screw& leg, const Screw& side,
                                   double cost) {
  const Screw probe = side.scaled(2 * space_.radius() / space_.speed(from.motion, side));
  double play = 1;
  for (const double fraction : {0.0, 0.5, 0.95}) {
    play = std::min(
        play, space_.firstStop(leg.at(fraction) * from.motion, probe, from.clearance).fraction);
  }
  if (play == 1) return;
  const Pose pushed = probe.at(play + space_.leastProgress() / space_.radius()) * from.motion;
  const std::vector<Stretch> walls = space_.blockage(pushed, leg, from.clearance).stretches();
  const double length = space_.speed(from.motion, leg);
  for (std::size_t i = 0; i < walls.size(); ++i) {
    const double open = walls[i].close;
    const double close = i + 1 < walls.size() ? walls[i + 1].open : 1;
    if (open >= close) continue;
    addStation(beyond(from, leg.scaled((open + close) / 2), cost), (close - open) * length / 4);
  }
}

void RemovalSearch::lookBesidePull(const Station& from, const Screw& pull) {
  const Vec3 way = pull.linear.normalized();
  for (const Vec3& side : from.sideways) {
    if (std::abs(side.dot(way)) < 0.9) stopAtOpenings(from, pull, Screw::slide(side), kOpeningCost);
  }
  // By then the station's turns are known.
  later(from.cost + kTurnCost + kOpeningCost, [this, &from, pull, way] {
    for (const Screw& turn : from.turns) {
      if (turn.angular.cross(way).norm() > kSameWay) continue;
      stopAtOpenings(from, pull, withoutAdvance(turn), kOpeningCost);
    }
  });
}

void RemovalSearch::tryTurns(Station& from, const std::vector<Touch>& touches) {
  from.turns = proposeTurns(touches, space_.girth());
  std::vector<Screw> threads;
  for (const Screw& guess : from.turns) {
    const auto isSameWay = [&](const Screw& thread) {
      return thread.angular.normalized().dot(guess.angular) > 1 - kSameWay;
    };
    if (std::any_of(threads.begin(), threads.end(), isSameWay)) continue;
    const Screw flat = withoutAdvance(guess).scaled(kWholeTurn);
    const double flatAngle = sampledAngle(from, flat);
    // What spins freely is on no thread.
    const std::optional<Thread> thread =
        flatAngle < flat.angular.norm() ? findThread(from, guess) : std::nullopt;
    if (thread && thread->leg.screw.angular.norm() > flatAngle + kLeastTurnAngle) {
      takeTurn(*thread->from, thread->leg);
      threads.push_back(thread->leg.screw);
    } else if (flatAngle > kLeastTurnAngle) {
      if (const std::optional<Leg> leg = tryLeg(from, flat)) takeTurn(from, *leg);
    }
  }
}

// The first of a few growing angles at which the part collides, or the turn's whole angle.
double RemovalSearch::sampledAngle(const Station& from, const Screw& turn) const {
  const double whole = turn.angular.norm();
  const double first = space_.leastProgress() * whole / space_.speed(from.motion, turn);
  for (double angle = std::min(first, kLeastTurnAngle); angle < whole; angle *= 1.3) {
    if (space_.collider(turn.at(angle / whole) * from.motion)) return angle;
  }
  return whole;
}

void RemovalSearch::takeTurn(const Station& from, const Leg& leg) {
  const double angle = leg.screw.angular.norm();
  const double length = space_.speed(from.motion, leg.screw);
  if (angle < kLeastTurnAngle && length < space_.radius()) return;
  const bool advances = std::abs(advanceOf(leg.screw)) > space_.leastProgress();
  // Of a rod's two ends, the nearer.
  if (advances && leg.open) {
    return enqueue(beyond(from, leg.screw, kPullCost * angle / (angle + 100)));
  }
  if (!leg.open) stopAtEnd(from, leg.screw, kTurnCost);
  // After a whole turn, the same openings come round again.
  const Screw firstTurn = leg.screw.scaled(std::min(1.0, kWholeTurn / angle));
  later(from.cost + kTurnCost + kOpeningCost, [this, &from, firstTurn] {
    for (const double sign : {1, -1}) {
      stopAtOpenings(from, firstTurn, Screw::slide(sign * firstTurn.angular), kTurnCost);
    }
  });
}

// From the station itself if that will do, and otherwise from the middle of the play.
std::optional<RemovalSearch::Thread> RemovalSearch::findThread(const Station& from,
                                                               const Screw& guess) {
  const std::optional<Course> course = followTurn(space_, from.motion, guess);
  if (!course || course->screw.angular.norm() < kLeastTurnAngle) return std::nullopt;
  std::optional<Thread> best;
  if (const std::optional<Leg> direct = tryLeg(from, course->screw)) best = {&from, *direct};
  const Screw shift = Screw::between(from.motion, course->start);
  if ((best && best->leg.open) || !space_.firstStop(from.motion, shift, from.clearance).isFree()) {
    return best;
  }
  Station centred = beyond(from, shift, 0);
  centred.clearance = space_.clearance(centred.motion);
  const std::optional<Leg> leg = tryLeg(centred, course->screw);
  const double toBeat = best ? best->leg.screw.angular.norm() + kLeastTurnAngle : 0;
  if (!leg || leg->screw.angular.norm() < toBeat) return best;
  return Thread{&stations_.emplace_back(std::move(centred)), *leg};
}

// A part that lies against one wall may be out of line with a narrower passage further on.
void RemovalSearch::tryCentring(const Station& from) {
  const std::optional<Course> course = centredInPlay(space_, {from.motion, {}}, 1);
  if (!course || space_.clearance(course->start) < 1.5 * from.clearance) return;
  const Screw shift = Screw::between(from.motion, course->start);
  if (!space_.firstStop(from.motion, shift, from.clearance).isFree()) return;
  addStation(beyond(from, shift, kCentringCost), 0);
}

}  // namespace octobb::assembly
