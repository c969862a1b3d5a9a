#pragma once

#include <octobb/mesh.h>

#include <memory>

#include "viewer/drawing.h"
#include "viewer/window.h"

class btDiscreteDynamicsWorld;
class btRigidBody;

namespace octobb::scenes {

/// Other stages in place of the default ones, for comparison.
struct Rivals {
  bool dbvt = false;
  bool gimpact = false;
  bool paperOctree = false;
};

/// Seconds, summed over the steps so far.
struct StageTimes {
  double broadPhase = 0, narrowPhase = 0, solver = 0, total = 0;
};

/// A plain Bullet world of meshes, with z up, that can draw and time itself. Its solver takes 50
/// iterations and two friction directions, and no body sleeps.
class Simulation {
 public:
  static constexpr double kGravity = 9.81;

  explicit Simulation(double timeStep, const Rivals& rivals = {});
  ~Simulation();

  /// Adds the item as a body, and returns its number. A density of zero makes it static.
  /// `friction` is the coefficient between two bodies that both have it.
  std::size_t add(const viewer::Item& item, double density, double friction = 0.5);
  std::size_t bodyCount() const { return items_.size(); }
  /// Its transform is that of its principal frame.
  btRigidBody& body(std::size_t index);
  /// Where its mesh is.
  Pose pose(std::size_t index) const;
  void place(std::size_t index, const Pose& pose);
  btDiscreteDynamicsWorld& world();

  void step();
  double timeStep() const { return timeStep_; }
  double time() const { return double(steps_) * timeStep_; }
  long steps() const { return steps_; }
  const StageTimes& times() const;

  /// Body i is item i.
  viewer::Drawing draw(const viewer::Overlays& overlays = {}) const;
  /// Sizes and times, for people.
  std::vector<std::string> statistics() const;

 private:
  struct Bullet;
  /// The points that carry load.
  std::vector<Vec3> contactPoints() const;

  double timeStep_;
  Rivals rivals_;
  long steps_ = 0;
  std::vector<viewer::Item> items_;
  std::vector<Pose> meshInBody_;
  std::unique_ptr<Bullet> bullet_;
};

}  // namespace octobb::scenes
