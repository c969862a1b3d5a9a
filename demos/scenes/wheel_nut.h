#pragma once

#include <octobb/removal.h>
#include <octobb/whiskers.h>

#include "scenes/scenario.h"
#include "scenes/wheel_parts.h"

class btSliderConstraint;

namespace octobb::scenes {

/// A wrench, held by a constraint, finds its seat on a wheel nut and unscrews it. Nothing but
/// contact moves the nut. Then the planner takes the wheel off, and its paths are played.
class WheelNut : public Scenario {
 public:
  enum Body : std::size_t { kHub, kRim, kTyre, kWrench, kFirstNut };
  enum class Phase { kSeating, kUnscrewing, kLifting, kTakingApart, kDone };

  explicit WheelNut(const Rivals& rivals = {});
  ~WheelNut() override;

  Phase phase() const { return phase_; }
  double nutTurns() const { return turns_; }
  /// How far the nut had risen when the wrench stopped, or has so far.
  double nutRise() const { return rise_; }
  /// Its parts are numbered as the bodies are. The rim stands for the tyre too.
  const Disassembly& plan() const { return plan_; }
  /// The wrench's whiskers against the other bodies.
  WhiskerReport feel() const;

  void step() override;
  double longestTime() const override { return 40; }
  bool finished() const override { return phase_ == Phase::kDone; }
  bool succeeded() const override;
  std::vector<std::string> outcome() const override;
  viewer::Drawing draw(const viewer::Overlays& overlays) const override;

 private:
  void drive(double speed, double turnsASecond, double torque);
  void stepWrench();
  void planTakingApart();
  void playPlan();
  Scene bodiesAsScene() const;

  WheelParts parts_;
  Whiskers whiskers_;
  std::unique_ptr<btSliderConstraint> hand_;
  Phase phase_ = Phase::kSeating;
  double phaseStart_ = 0;
  double turns_ = 0, rise_ = 0;
  double realTimes_ = 0;  // simulated seconds for each real one, while the wrench works
  double planSeconds_ = 0;
  Disassembly plan_;
  viewer::Animation paths_;
};

}  // namespace octobb::scenes
