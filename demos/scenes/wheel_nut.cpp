#include "scenes/wheel_nut.h"

#include <btBulletDynamicsCommon.h>
#include <octobb/bullet.h>

#include "support/terminal.h"
#include "viewer/removals.h"

namespace octobb::scenes {
namespace {

using parts::kMm;
using parts::kPi;

constexpr double kOiledFriction = 0.12;
// The wrench starts above the nut, and far enough out of line to land on its corners.
constexpr double kWrenchStartHeight = 22 * kMm;
constexpr double kWrenchStartAngle = 25 * kPi / 180;
constexpr double kWrenchPush = 3;  // N
constexpr double kWrenchTurnsASecond = 2;
constexpr double kWrenchWhiskerLength = 4 * kMm;
// The planner's paths are played this much faster than they are on their own.
constexpr double kPlaybackSpeed = 2;

// Red at a touch, through amber, to green at the whisker's tip.
viewer::Colour clearanceColour(const WhiskerReading& reading) {
  if (reading.state != WhiskerClass::kNear) return viewer::kRed;
  const auto share = static_cast<float>(std::sqrt(reading.residual / kWrenchWhiskerLength));
  return (1 - share) * viewer::kAmber + share * viewer::kGreen;
}

}  // namespace

WheelNut::WheelNut(const Rivals& rivals)
    : Scenario(2e-3, rivals), whiskers_(parts_.wrench, {3 * kMm}) {
  const Pose wrenchPose =
      parts_.wrenchPose(kWrenchStartHeight) * parts::placed(Vec3::Zero(), kWrenchStartAngle);
  simulation_.add({"hub", parts_.hub, {}, {0.50F, 0.53F, 0.58F}}, 0, kOiledFriction);
  simulation_.add({"wheel", parts_.rim, {}}, 0, kOiledFriction);
  simulation_.add({"tyre", parts_.tyre, {}, {0.24F, 0.25F, 0.27F}}, 0, kOiledFriction);
  simulation_.add({"wrench", whiskers_.mesh(), wrenchPose, viewer::kBlue}, parts::kSteelDensity,
                  kOiledFriction);
  const Mesh nut = parts_.nut;
  for (int i = 0; i < WheelParts::kStuds; ++i) {
    // The other nuts are tight, and stay so.
    simulation_.add(
        {support::format("nut %d", i + 1), nut, parts_.nutPose(i), {0.87F, 0.7F, 0.36F}},
        i == 0 ? parts::kSteelDensity : 0, kOiledFriction);
  }

  // A slider runs along its x axis. It stands for a hand, which also bears the wrench's weight.
  btRigidBody& wrench = simulation_.body(kWrench);
  wrench.setGravity({0, 0, 0});
  const btTransform upright(btQuaternion({0, 1, 0}, btScalar(-kPi / 2)),
                            wrench.getWorldTransform().getOrigin());
  hand_ = std::make_unique<btSliderConstraint>(
      wrench, wrench.getWorldTransform().inverse() * upright, true);
  hand_->setLowerAngLimit(1);  // above the upper one, so no limit
  hand_->setPoweredLinMotor(true);
  hand_->setPoweredAngMotor(true);
  hand_->setMaxLinMotorForce(kWrenchPush);
  simulation_.world().addConstraint(hand_.get());
}

WheelNut::~WheelNut() { simulation_.world().removeConstraint(hand_.get()); }

// Upwards, and anticlockwise seen from above. The torque, in N·m, is the most that the hand gives.
void WheelNut::drive(double speed, double turnsASecond, double torque) {
  hand_->setTargetLinMotorVelocity(btScalar(speed));
  hand_->setTargetAngMotorVelocity(btScalar(-2 * kPi * turnsASecond));
  hand_->setMaxAngMotorForce(btScalar(torque));
}

void WheelNut::step() {
  const Phase before = phase_;
  if (phase_ < Phase::kTakingApart) {
    stepWrench();
  } else {
    playPlan();
  }
  if (phase_ != before) phaseStart_ = simulation_.time();
}

void WheelNut::stepWrench() {
  const double elapsed = simulation_.time() - phaseStart_;
  const double mouth = simulation_.pose(kWrench).position.z() - WheelParts::kDiscThickness;
  const Pose nut = simulation_.pose(kFirstNut);
  if (phase_ == Phase::kSeating) {
    // Clockwise, so that the nut stays tight until the socket drops over it.
    const bool isOver = mouth < parts_.thread.nutHeight() - 1 * kMm;
    drive(-0.04, isOver ? 0 : -0.08, 0.02);
    if (mouth < 1 * kMm) phase_ = Phase::kUnscrewing;
  } else if (phase_ == Phase::kUnscrewing) {
    drive(0, kWrenchTurnsASecond * std::min(4 * elapsed, 1.0), 0.05);
    rise_ = nut.position.z() - WheelParts::kDiscThickness;
    // Its countersink and the stud's chamfer let go about a pitch below the tip.
    if (nut.position.z() > WheelParts::kStudLength - parts_.thread.pitch) phase_ = Phase::kLifting;
  } else {
    drive(elapsed < 0.2 ? 0 : 0.08, 0, 0.05);
    if (mouth > 45 * kMm) return planTakingApart();
  }
  simulation_.step();
  realTimes_ = simulation_.time() / simulation_.times().total;
  if (phase_ == Phase::kLifting) return;
  const Mat3 change = simulation_.pose(kFirstNut).rotation * nut.rotation.transpose();
  turns_ += std::atan2(change(1, 0), change(0, 0)) / (2 * kPi);
}

Scene WheelNut::bodiesAsScene() const {
  Scene scene;
  for (const viewer::Item& item : simulation_.draw().items) scene.add(item.mesh, item.pose);
  return scene;
}

void WheelNut::planTakingApart() {
  const support::Stopwatch watch;
  const viewer::Drawing start = simulation_.draw();
  viewer::Drawing whole = start;
  parts::Part wheel = parts_.rim;
  wheel.append(parts_.tyre);
  whole.items[kRim].mesh = wheel;
  Scene scene;
  for (const viewer::Item& item : whole.items) scene.add(item.mesh, item.pose);
  scene.remove(kTyre);
  scene.remove(kWrench);
  DisassemblyOptions options;
  options.fixed = {kHub};
  plan_ = disassembleToReach(scene, kRim, options);
  planSeconds_ = watch.seconds();

  std::vector<Removal> shown = plan_.steps;
  if (plan_.complete()) {
    // Twice as far as the wheel must go, so that the hub shows beneath it.
    Removal& last = shown.back();
    last.path.push_back(last.legs.back().at(1) * last.path.back());
    last.legs.back().linear *= 2;
  }
  paths_ = viewer::animateRemovals(start, viewer::spreadApart(whole, shown));
  if (plan_.complete()) paths_.tracks.push_back({kTyre, paths_.tracks.back().keys});
  const Pose& wrench = start.items[kWrench].pose;
  const Pose aside = parts::placed({0.36, -0.1, 0}) * wrench;
  paths_.tracks.push_back({kWrench, {{0, wrench}, {1.5, aside}}});
  hand_->setEnabled(false);
  for (std::size_t i = 0; i < simulation_.bodyCount(); ++i) {
    simulation_.world().removeRigidBody(&simulation_.body(i));
  }
  phase_ = Phase::kTakingApart;
}

// The bodies have left the world, and are only placed.
void WheelNut::playPlan() {
  simulation_.step();
  const double time = kPlaybackSpeed * (simulation_.time() - phaseStart_);
  for (const viewer::Track& track : paths_.tracks)
    simulation_.place(track.item, track.poseAt(time));
  if (time >= paths_.duration()) phase_ = Phase::kDone;
}

WhiskerReport WheelNut::feel() const {
  return castWhiskers(bodiesAsScene(), kWrench, whiskers_, {kWrenchWhiskerLength, 0.05 * kMm, 2});
}

bool WheelNut::succeeded() const {
  const bool followedThread =
      std::abs(rise_ - turns_ * parts_.thread.pitch) < 2 * parts_.thread.clearance;
  return finished() && followedThread && plan_.complete() &&
         plan_.steps.size() == WheelParts::kStuds + 1;
}

std::vector<std::string> WheelNut::outcome() const {
  using support::format;
  std::vector<std::string> lines{
      phase_ == Phase::kSeating
          ? "The wrench feels for its seat on the nut"
          : format("The wrench has turned the M12 nut %.2f times and raised it %.2f mm; its pitch "
                   "gives %.2f mm",
                   turns_, rise_ / kMm, turns_ * parts_.thread.pitch / kMm)};
  if (phase_ < Phase::kTakingApart) {
    lines.emplace_back("Whiskers: red touching, amber close, green up to 4 mm clear");
    return lines;
  }
  lines.push_back(format("That ran at %.2g times real time", realTimes_));
  const viewer::Drawing drawing = simulation_.draw();
  std::string order;
  for (const Removal& step : plan_.steps) {
    order += (order.empty() ? "" : ", ") + drawing.items[step.part].name;
  }
  lines.push_back(plan_.complete()
                      ? format("In %.1f s the planner took off: %s", planSeconds_, order.c_str())
                      : "The planner found no way to take the wheel off");
  return lines;
}

viewer::Drawing WheelNut::draw(const viewer::Overlays& overlays) const {
  viewer::Drawing drawing = simulation_.draw(overlays);
  drawing.viewFrom = {0.35, -1, 0.6};
  if (phase_ >= Phase::kTakingApart) {
    drawing.focus = Box(Vec3(-0.28, -0.2, -0.15), Vec3(0.4, 0.2, 0.5));
    return drawing;
  }
  drawing.focus = Box(Vec3(-0.05, -0.08, 0), Vec3(0.05, -0.02, 0.06));
  drawing.items[kWrench].seeThrough = true;
  for (const WhiskerReading& reading : feel().readings) {
    if (reading.state == WhiskerClass::kFree) continue;
    const viewer::Colour colour = clearanceColour(reading);
    drawing.lines.push_back(
        {reading.root, reading.root + reading.residual * reading.direction, colour});
    drawing.dots.push_back({reading.root, colour});
  }
  return drawing;
}

}  // namespace octobb::scenes
