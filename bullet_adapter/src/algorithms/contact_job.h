#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>

#include "contact/generator.h"
#include "shapes/shape_reader.h"

namespace octobb::adapter {

/// The contacts of two shapes. Bullet is not thread-safe, so all that they depend on is gathered
/// first, and can then be computed on any thread. Neither step throws: a shape that is not valid
/// has no contacts.
class ContactJob {
 public:
  /// `b` must be a mesh. `lookAhead` is a time; without one, gaps up to `reach` are reported.
  void gather(const btCollisionObjectWrapper& a, const btCollisionObjectWrapper& b,
              double lookAhead, double reach) noexcept;
  void compute() noexcept;

  /// Whether the shapes and transforms are still those that were gathered.
  bool isFor(const btCollisionObjectWrapper& a, const btCollisionObjectWrapper& b) const;

  struct Side {
    ShapeReader reader;
    contact::Body body;
    const btCollisionShape* shape = nullptr;
    btTransform transform;
    bool isRoom = false;             // the other body is inside it, and stays there
    std::optional<Vec3> guestPlace;  // where the other body last was, if this may be a room
  };
  const Side& a() const { return a_; }
  const Side& b() const { return b_; }
  bool looksAhead() const { return settings_.lookAhead; }

  contact::Generator& generator() { return generator_; }
  const contact::Generator& generator() const { return generator_; }

 private:
  Side a_, b_;
  contact::Settings settings_;
  contact::Generator generator_;
  bool isValid_ = false;
};

}  // namespace octobb::adapter
