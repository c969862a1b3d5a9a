#pragma once

#include <memory>

#include <optional>

#include "geometry/function_ref.h"
#include "shapes/triangle_copy.h"

namespace octobb::adapter {

/// One pair's view of a concave shape of Bullet's own: a copy that is true wherever it matters.
/// That is a shared copy of the whole shape, or a patch of one that is vast or keeps changing.
class AdoptedShape {
 public:
  /// `region` gives the part of the shape's space that the other body may reach.
  const TriangleCopy& update(const btConcaveShape& shape, FunctionRef<Box()> region);

  const TriangleCopy& copy() const { return *copy_; }

 private:
  Box ahead(const Box& needed) const;
  bool isTrue(const btConcaveShape& shape, FunctionRef<Box()> region);
  void take(std::shared_ptr<const TriangleCopy> copy);

  std::shared_ptr<const TriangleCopy> copy_;
  std::optional<Vec3> patchedAt_;  // the middle of the region for which the last patch was made
  Box checked_;  // a little more than the region, so that `expected_` lasts for some steps
  Fingerprint expected_ = 0;
  int restlessFor_ = 0;  // updates until a shape that has changed counts as settled
};

}  // namespace octobb::adapter
