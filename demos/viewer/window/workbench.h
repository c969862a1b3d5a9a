#pragma once

#include "viewer/hand.h"
#include "viewer/window.h"
#include "viewer/window/frame.h"

namespace octobb::viewer {

/// The parts in the window: where they lie, which is picked or held, and how they clash.
class Workbench {
 public:
  Workbench(const std::vector<Item>& items, ClashOptions limits);

  void add(const std::vector<Item>& items, const std::vector<double>& tessellationErrors);
  /// Puts every part back where it began.
  void reset();
  void setClearance(double clearance);
  void toggleSeeThrough(PartId part) { items_[part].seeThrough = !items_[part].seeThrough; }

  /// Returns false if the event is on no part, and so is the camera's.
  bool handle(const MouseEvent& event, const Camera& camera);
  void pick(std::optional<PartId> part) { picked_ = part; }
  std::optional<PartId> picked() const { return picked_; }

  const std::vector<Item>& items() const { return items_; }

  const ClashOptions& limits() const { return limits_; }
  /// Worst first. Worked out when first asked for, and then only for the part that moves.
  const std::vector<Clash>& clashes();

 private:
  void grab(const Eigen::Vector2d& at, const Camera& camera);
  void drag(const MouseEvent& event, const Camera& camera, PartId part, Hand& hand);

  std::vector<Item> items_;
  std::vector<Pose> startingPoses_;
  Scene scene_;
  ClashOptions limits_;
  std::vector<Clash> clashes_;
  bool clashesKnown_ = false;
  std::vector<PartId> movedSinceClashes_;

  std::optional<PartId> picked_;
  std::optional<Hand> hand_;
  Vec3 grip_ = Vec3::Zero();  // in the held mesh's frame
  double gripDepth_ = 0;
};

}  // namespace octobb::viewer
