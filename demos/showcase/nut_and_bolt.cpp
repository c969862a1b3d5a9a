#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "scenes/parts/threads.h"
#include "showcase/demo.h"
#include "support/terminal.h"

namespace octobb::showcase {
namespace {

using parts::kMm;
using parts::kPi;

// Nothing but a torque acts on the nut. Contact alone takes it down the thread and seats it.
class NutAndBolt : public scenes::Scenario {
 public:
  explicit NutAndBolt(const scenes::Rivals& rivals) : Scenario(1e-3, rivals) {
    const viewer::Colour brass(0.87F, 0.70F, 0.36F);
    simulation_.add({"nut", parts::nut(thread_), parts::nutPose(thread_, kStart), brass},
                    parts::kSteelDensity, kFriction);
    simulation_.add({"bolt", parts::bolt(thread_, kBoltLength), {}}, 0, kFriction);
  }

  void step() override {
    // As fingers would: towards a steady speed, with no more than a light torque.
    btRigidBody& nut = simulation_.body(0);
    const double lag = -2 * kPi * kTurnsASecond - nut.getAngularVelocity().z();
    const double torque = kTorque * std::clamp(lag / (2 * kPi * kTurnsASecond), -1.0, 1.0);
    nut.applyTorque({0, 0, btScalar(torque)});

    const Mat3 before = simulation_.pose(0).rotation;
    simulation_.step();
    const Mat3 change = simulation_.pose(0).rotation * before.transpose();
    turns_ -= std::atan2(change(1, 0), change(0, 0)) / (2 * kPi);
    seatedSteps_ = std::abs(height()) < kSeated ? seatedSteps_ + 1 : 0;
  }

  double longestTime() const override { return 2 * kStart / thread_.pitch / kTurnsASecond; }
  bool finished() const override { return seatedSteps_ >= 200; }
  bool succeeded() const override {
    return finished() && std::abs(descent() - turns_ * thread_.pitch) < thread_.clearance;
  }

  std::vector<std::string> outcome() const override {
    return {support::format("The M10 nut has made %.2f turns and sunk %.2f mm%s", turns_,
                            descent() / kMm, finished() ? ", and is seated" : ""),
            support::format("At a pitch of %.1f mm, those turns are %.2f mm", thread_.pitch / kMm,
                            turns_ * thread_.pitch / kMm)};
  }

  viewer::Drawing draw(const viewer::Overlays& overlays) const override {
    viewer::Drawing drawing = simulation_.draw(overlays);
    drawing.viewFrom = {0.4, -1, 0.35};
    drawing.focus = drawing.items[1].mesh.bounds();
    drawing.items[0].seeThrough = overlays.contacts;
    return drawing;
  }

 private:
  static constexpr double kBoltLength = 25 * kMm;
  static constexpr double kStart = 15 * kMm;
  static constexpr double kSeated = 0.02 * kMm;
  static constexpr double kFriction = 0.15;
  static constexpr double kTurnsASecond = 2.5;
  static constexpr double kTorque = 1e-3;  // N·m

  double height() const { return simulation_.pose(0).position.z(); }
  double descent() const { return kStart - height(); }

  parts::Thread thread_;
  double turns_ = 0;
  int seatedSteps_ = 0;
};

}  // namespace

Demo defineNutAndBolt(CLI::App& command) {
  command.description("An M10 nut runs down its bolt by contact alone, at true scale");
  return [](const Stage& stage) {
    NutAndBolt scenario(stage.rivals);
    return stage.play(scenario);
  };
}

}  // namespace octobb::showcase
