#include "viewer/window/workbench.h"

#include <octobb/queries.h>

#include <algorithm>
#include <utility>

namespace octobb::viewer {
namespace {

constexpr double kPatience = 0.1;        // seconds for one move, so that the window still answers
constexpr double kTurnAcrossScreen = 3;  // radians, for half the window's width or height

}  // namespace

Workbench::Workbench(const std::vector<Item>& items, ClashOptions limits)
    : limits_(std::move(limits)) {
  add(items, std::exchange(limits_.tessellationErrors, {}));
}

void Workbench::add(const std::vector<Item>& items, const std::vector<double>& tessellationErrors) {
  std::vector<double>& errors = limits_.tessellationErrors;
  errors.resize(items_.size());
  errors.insert(errors.end(), tessellationErrors.begin(), tessellationErrors.end());
  for (const Item& item : items) {
    scene_.add(item.mesh, item.pose);
    items_.push_back(item);
    startingPoses_.push_back(item.pose);
  }
  clashesKnown_ = false;
}

void Workbench::reset() {
  hand_.reset();
  for (PartId part = 0; part < items_.size(); ++part) {
    items_[part].pose = startingPoses_[part];
    scene_.move(part, startingPoses_[part]);
  }
  clashesKnown_ = false;
}

void Workbench::setClearance(double clearance) {
  limits_.clearance = clearance;
  clashesKnown_ = false;
}

bool Workbench::handle(const MouseEvent& event, const Camera& camera) {
  if (event.kind == MouseEvent::kPress && !event.panning) grab(event.at, camera);
  if (!hand_ || !picked_) return false;
  if (event.kind == MouseEvent::kMove) drag(event, camera, *picked_, *hand_);
  if (event.kind == MouseEvent::kRelease) hand_.reset();
  return true;
}

// The mouse reaches through see-through parts, if there is a solid one behind.
void Workbench::grab(const Eigen::Vector2d& at, const Camera& camera) {
  const Ray ray{camera.eye(), camera.through(at)};
  std::pair<bool, double> best{true, INFINITY};
  for (PartId part = 0; part < items_.size(); ++part) {
    const Item& item = items_[part];
    const std::optional<RayHit> hit = castRay(item.mesh, item.pose, ray);
    if (!hit || !(std::pair(item.seeThrough, hit->distance) < best)) continue;
    best = {item.seeThrough, hit->distance};
    picked_ = part;
    grip_ = item.pose.inverse() * hit->point;
    gripDepth_ = hit->distance / ray.direction.norm();
  }
  if (picked_ && std::isfinite(best.second)) hand_.emplace(scene_, *picked_, limits_, kPatience);
}

void Workbench::drag(const MouseEvent& event, const Camera& camera, PartId part, Hand& hand) {
  if (event.turning) {
    hand.turn(kTurnAcrossScreen * camera.axes() * Vec3(-event.moved.y(), event.moved.x(), 0));
  } else {
    const Vec3 cursor = camera.eye() + gripDepth_ * camera.through(event.at);
    hand.pull(cursor - items_[part].pose.rotation * grip_);
  }
  items_[part].pose = scene_.pose(part);
  if (movedSinceClashes_.empty() || movedSinceClashes_.back() != part) {
    movedSinceClashes_.push_back(part);
  }
}

const std::vector<Clash>& Workbench::clashes() {
  if (!clashesKnown_) {
    clashes_ = findClashes(scene_, limits_);
    clashesKnown_ = true;
    movedSinceClashes_.clear();
  }
  for (const PartId part : std::exchange(movedSinceClashes_, {})) {
    const auto isStale = [&](const Clash& clash) { return clash.a == part || clash.b == part; };
    clashes_.erase(std::remove_if(clashes_.begin(), clashes_.end(), isStale), clashes_.end());
    for (const Clash& clash : findClashes(scene_, part, limits_)) clashes_.push_back(clash);
    sortWorstFirst(clashes_);
  }
  return clashes_;
}

}  // namespace octobb::viewer
