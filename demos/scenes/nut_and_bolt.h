#pragma once

#include "scenes/parts/threads.h"
#include "scenes/scenario.h"

namespace octobb::scenes {

/// Nothing but a torque acts on an M10 nut. Contact alone takes it down the thread and seats it.
class NutAndBolt : public Scenario {
 public:
  static constexpr double kTimeStep = 1e-3;
  static constexpr double kStartHeight = 15 * parts::kMm;
  static constexpr double kFriction = 0.15;

  /// As fingers would, for one step: towards a steady speed, with no more than a light torque.
  static void turn(btRigidBody& nut);

  explicit NutAndBolt(const Rivals& rivals = {});

  void step() override;
  double longestTime() const override;
  bool finished() const override;
  bool succeeded() const override;
  std::vector<std::string> outcome() const override;
  viewer::Drawing draw(const viewer::Overlays& overlays) const override;

 private:
  double height() const { return simulation_.pose(0).position.z(); }
  double descent() const { return kStartHeight - height(); }

  parts::Thread thread_;
  double turns_ = 0;
  int seatedSteps_ = 0;
};

}  // namespace octobb::scenes
