#include "viewer/removals.h"

#include <algorithm>
#include <cmath>

namespace octobb::viewer {
namespace {

// In radians: between keys an origin moves straight, and may be far from the axis.
constexpr double kKeyAngle = 0.1;
constexpr double kSecondsAPull = 0.8;
constexpr double kSecondsATurn = 0.3;
constexpr double kMostSecondsALeg = 4;

int stepsAlong(const Screw& leg) { return 1 + static_cast<int>(leg.angular.norm() / kKeyAngle); }

// A slight shift, as into the middle of a thread's play, takes no time worth watching.
double secondsFor(const Screw& leg, const Box& bounds) {
  const double turns = leg.angular.norm() / (2 * M_PI);
  const double way = leg.velocity(bounds.center()).norm() / bounds.sizes().norm() + 3 * turns;
  return std::min(kSecondsAPull * std::clamp(5 * way, 0.02, 1.0) + kSecondsATurn * turns,
                  kMostSecondsALeg);
}

// In the mesh's frame.
Vec3 trailPoint(const Item& item, const std::vector<Screw>& legs) {
  Pose pose = item.pose;
  for (const Screw& leg : legs) {
    if (leg.angular.norm() > kKeyAngle) {
      const auto isSlower = [&](const Vec3& a, const Vec3& b) {
        return leg.velocity(pose * a).norm() < leg.velocity(pose * b).norm();
      };
      return *std::max_element(item.mesh.vertices().begin(), item.mesh.vertices().end(), isSlower);
    }
    pose = leg.at(1) * pose;
  }
  return item.mesh.bounds().center();
}

}  // namespace

Animation animateRemovals(const Drawing& drawing, const std::vector<Removal>& removals) {
  Animation animation;
  double time = 0;
  for (const Removal& removal : removals) {
    if (!removal.found()) continue;
    const Item& item = drawing.items[removal.part];
    Track& track = animation.tracks.emplace_back(Track{removal.part, {{time, item.pose}}});
    for (const Screw& leg : removal.legs) {
      const Pose start = track.keys.back().pose;
      const double seconds = secondsFor(leg, placedBounds(item.mesh, start));
      const int steps = stepsAlong(leg);
      for (int step = 1; step <= steps; ++step) {
        const double share = double(step) / steps;
        track.keys.push_back({time + share * seconds, leg.at(share) * start});
      }
      time += seconds;
    }
  }
  return animation;
}

std::vector<Removal> spreadApart(const Drawing& drawing, std::vector<Removal> removals) {
  constexpr int kMostStepsOut = 100;
  std::vector<Box> laterPulls;
  for (auto removal = removals.rbegin(); removal != removals.rend(); ++removal) {
    const Item& item = drawing.items[removal->part];
    Vec3& pull = removal->legs.back().linear;
    Box end = placedBounds(item.mesh, removal->path.back() * item.pose);
    const Box start = end.translated(-pull);
    const auto isInTheWay = [&](const Box& later) { return later.intersects(end); };
    for (int i = 0;
         i < kMostStepsOut && std::any_of(laterPulls.begin(), laterPulls.end(), isInTheWay); ++i) {
      const Vec3 step = (end.sizes().minCoeff() / 4 + pull.norm() / 20) * pull.normalized();
      pull += step;
      end.translate(step);
    }
    laterPulls.push_back(end.merged(start));
  }
  return removals;
}

Animation animateWayOut(const Drawing& drawing, std::size_t item) {
  Scene scene;
  for (const Item& each : drawing.items) scene.add(each.mesh, each.pose);
  return animateRemovals(drawing, {findRemoval(scene, static_cast<PartId>(item))});
}

void addTrail(Drawing& drawing, const Removal& removal, const Colour& colour) {
  const Item& item = drawing.items[removal.part];
  Vec3 point = item.pose * trailPoint(item, removal.legs);
  for (const Screw& leg : removal.legs) {
    const int steps = stepsAlong(leg);
    const Pose step = leg.at(1.0 / steps);
    for (int i = 0; i < steps; ++i) {
      drawing.lines.push_back({point, step * point, colour});
      point = step * point;
    }
  }
}

}  // namespace octobb::viewer
