#include "scenes/nut_and_bolt.h"

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>

#include "support/terminal.h"

namespace octobb::scenes {
namespace {

using parts::kMm;
using parts::kPi;

constexpr double kBoltLength = 25 * kMm;
constexpr double kTurnsASecond = 2.5;
constexpr double kTorque = 1e-3;  // N·m
// The nut is seated once it has stayed this near the head for this long.
constexpr double kSeated = 0.02 * kMm;
constexpr int kStepsToSeat = 200;

}  // namespace

void NutAndBolt::turn(btRigidBody& nut) {
  const double lag = -2 * kPi * kTurnsASecond - nut.getAngularVelocity().z();
  const double torque = kTorque * std::clamp(lag / (2 * kPi * kTurnsASecond), -1.0, 1.0);
  nut.applyTorque({0, 0, btScalar(torque)});
}

NutAndBolt::NutAndBolt(const Rivals& rivals) : Scenario(kTimeStep, rivals) {
  const viewer::Colour brass(0.87F, 0.70F, 0.36F);
  simulation_.add({"nut", parts::nut(thread_), parts::nutPose(thread_, kStartHeight), brass},
                  parts::kSteelDensity, kFriction);
  simulation_.add({"bolt", parts::bolt(thread_, kBoltLength), {}}, 0, kFriction);
}

void NutAndBolt::step() {
  turn(simulation_.body(0));
  const Mat3 before = simulation_.pose(0).rotation;
  simulation_.step();
  const Mat3 change = simulation_.pose(0).rotation * before.transpose();
  turns_ -= std::atan2(change(1, 0), change(0, 0)) / (2 * kPi);
  seatedSteps_ = std::abs(height()) < kSeated ? seatedSteps_ + 1 : 0;
}

double NutAndBolt::longestTime() const { return 2 * kStartHeight / thread_.pitch / kTurnsASecond; }
bool NutAndBolt::finished() const { return seatedSteps_ >= kStepsToSeat; }
bool NutAndBolt::succeeded() const {
  return finished() && std::abs(descent() - turns_ * thread_.pitch) < thread_.clearance;
}

std::vector<std::string> NutAndBolt::outcome() const {
  return {support::format("The M10 nut has made %.2f turns and sunk %.2f mm%s", turns_,
                          descent() / kMm, finished() ? ", and is seated" : ""),
          support::format("At a pitch of %.1f mm, those turns are %.2f mm", thread_.pitch / kMm,
                          turns_ * thread_.pitch / kMm)};
}

viewer::Drawing NutAndBolt::draw(const viewer::Overlays& overlays) const {
  viewer::Drawing drawing = simulation_.draw(overlays);
  drawing.viewFrom = {0.4, -1, 0.35};
  drawing.focus = drawing.items[1].mesh.bounds();
  drawing.items[0].seeThrough = overlays.contacts;
  return drawing;
}

}  // namespace octobb::scenes
