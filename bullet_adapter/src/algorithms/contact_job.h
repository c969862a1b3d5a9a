#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>

#include "algorithms/kinematic_lag.h"
#include "contact/generator.h"
#include "shapes/shape_reader.h"

namespace octobb::adapter {

/// The contacts of two shapes. No step throws: a shape that is not valid has no contacts.
class ContactJob {
 public:
  /// `b` must be a mesh. `lookAhead` is a time; without one, gaps up to `reach` are reported.
  void prepare(const btCollisionObjectWrapper& a, const btCollisionObjectWrapper& b,
               double lookAhead, double reach) noexcept;
  /// Only reads the bodies and shapes, so it may run on any thread while they do not change.
  void compute() noexcept;
  /// Computes it again, for a third body that is about to knock one of the two this far.
  void allowForJolt(double travel) noexcept;
  const btCollisionObject& object(int side) const { return *subjects_[side].object; }

  /// Whether the shapes and transforms are still those that it was prepared for.
  bool isFor(const btCollisionObjectWrapper& a, const btCollisionObjectWrapper& b) const;

  struct Side {
    ShapeReader reader;
    contact::Body body;
    KinematicLag lag;
    bool isRoom = false;             // the other body is inside it, and stays there
    std::uint64_t roomSerial = 0;    // of the surface that this was decided for
    Vec3 guestPlace = Vec3::Zero();  // where the other body last was
  };
  const Side& a() const { return sides_[0]; }
  const Side& b() const { return sides_[1]; }
  bool looksAhead() const { return lookAhead_ > 0; }

  contact::Generator& generator() { return generator_; }
  const contact::Generator& generator() const { return generator_; }

 private:
  struct Subject {
    btTransform transform;
    const btCollisionObject* object = nullptr;
    const btCollisionShape* shape = nullptr;

    btCollisionObjectWrapper wrapper() const { return {nullptr, shape, object, transform, -1, -1}; }
  };

  bool readShapes(bool gimpact) noexcept;

  // What the serial passes touch comes first, and together.
  std::array<Subject, 2> subjects_;
  double lookAhead_ = 0, reach_ = 0, jolt_ = 0;
  btScalar friction_ = 0, restitution_ = 0;
  bool isValid_ = false;
  contact::Generator generator_;
  std::array<Side, 2> sides_;
};

}  // namespace octobb::adapter
