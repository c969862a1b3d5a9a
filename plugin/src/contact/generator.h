// The contact generator: all that the rest of the project needs of this folder.
#pragma once

#include <cstdint>
#include <vector>

#include "contact/convex/convex_search.h"
#include "contact/meshes/mesh_search.h"
#include "contact/selection/solver_aids.h"
#include "contact/shape_pair.h"

namespace octobb::contact {

/// The contacts of one pair of bodies, from step to step. Different pairs may be updated on
/// different threads. The shapes need only last for the call, and may change between calls.
class Generator {
 public:
  void update(const Shape& shapeA, const Body& a, const MeshSurface& shapeB, const Body& b,
              const Settings& settings);

  /// Starts afresh, as for another pair.
  void forget();

  /// At most 32. Between updates, set each one's impulse to what the solver applied.
  std::vector<Contact>& contacts() { return contacts_; }
  const std::vector<Contact>& contacts() const { return contacts_; }

  /// The height, in the last update, below which gaps and overlaps go unfelt.
  double slop() const { return slop_; }

  /// The most travel that a contact is about to stop, and so may pass on to a body at rest.
  double blow() const { return blowOf(contacts_); }
  /// How far a resting A has crept over B at a point of B's frame, which friction should take back.
  Vec3 creepAt(const Vec3& point) const { return creep_.at(point); }
  /// The largest jolt that could not carry one body through the other unseen.
  double safeJolt() const { return safeJolt_; }

 private:
  void forgetIfReplaced(const Shape& shapeA, const MeshSurface& shapeB);
  Findings search(const Step& step, const Shape& shapeA, const MeshSurface& shapeB,
                  std::vector<Contact>& candidates);

  std::vector<Contact> contacts_;
  MeshSearch meshSearch_;
  std::uint64_t serialA_ = 0, serialB_ = 0;
  double slop_ = 0, safeJolt_ = 0;
  Creep creep_;
  // A convex shape within this ball of B's frame cannot have got inside unseen.
  Vec3 watchedCentre_ = Vec3::Zero();
  double watchedRadius_ = -1;
};

}  // namespace octobb::contact
