// Where along a screw motion the surface of one part meets that of another.
#pragma once

#include <octobb/sweep.h>

#include <cstddef>
#include <vector>

#include "assembly/sweep/straightening.h"

namespace octobb::assembly {

struct Body {
  Mesh mesh;
  Pose pose;

  Vec3 centre() const { return pose * mesh.bounds().center(); }
  /// The part lies within this of its centre.
  double radius() const { return mesh.bounds().sizes().norm() / 2; }
};

/// The fractions of a motion at which a part is blocked.
class Blockage {
 public:
  /// With `firstOnly`, all that follows a contact counts as blocked, which is much cheaper to find.
  explicit Blockage(bool firstOnly) : firstOnly_(firstOnly) {}

  bool isFirstOnly() const { return firstOnly_; }
  void add(Stretch stretch);
  bool covers(const Stretch& stretch) const;
  /// The first blocked fraction, or infinity.
  double first() const;
  /// The fractions beyond this are of no more interest.
  double horizon() const { return firstOnly_ ? std::min(first(), 1.0) : 1; }
  /// In order, and apart from each other.
  const std::vector<Stretch>& stretches() const { return stretches_; }

 private:
  bool firstOnly_;
  std::vector<Stretch> stretches_;
};

/// A world box round all the places that the body passes through.
Box sweptBounds(const Body& body, const Screw& motion);

/// Adds to `blockage` every fraction at which the surfaces are within half of `precision`, and none
/// at which they are more than about twice `precision` apart. Returns the number of tests made.
/// After `maxTests` it counts all that it has not yet proved free as blocked.
std::size_t sweepSurfaces(const Body& moving, const Screw& motion, const Body& fixed,
                          double precision, Blockage& blockage,
                          std::size_t maxTests = ~std::size_t{0});

}  // namespace octobb::assembly
