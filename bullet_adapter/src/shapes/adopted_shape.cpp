#include "shapes/adopted_shape.h"

#include <mutex>
#include <utility>

#include "shapes/gimpact_mark.h"
#include "shapes/whole_copies.h"

namespace octobb::adapter {
namespace {

// Shares of a region's diagonal. More is checked, and much more copied, than the step needs.
constexpr double kCheckedMargin = 0.02;
constexpr double kPatchMargin = 0.2;
// Share of that diagonal by which a patch reaches further, on the side to which the body is going.
constexpr double kPatchLead = 0.8;
// Count of updates. A shape that changes again within it is being deformed.
constexpr int kSettlingUpdates = 100;

Box widened(const Box& box, double share) {
  const Vec3 margin = Vec3::Constant(share * box.diagonal().norm());
  return Box(box.min() - margin, box.max() + margin).intersection(everywhere());
}

}  // namespace

const TriangleCopy& AdoptedShape::update(const btConcaveShape& shape, FunctionRef<Box()> region) {
  // Reading a GImpact shape writes to it, and btCollisionDispatcherMt may be the caller.
  static std::mutex gimpactMutex;
  std::unique_lock lock(gimpactMutex, std::defer_lock);
  if (shape.getShapeType() == GIMPACT_SHAPE_PROXYTYPE) lock.lock();

  restlessFor_ = std::max(0, restlessFor_ - 1);
  if (copy_ && isTrue(shape, region)) return *copy_;
  const bool hasChanged = copy_ && copy_->region().contains(widened(region(), 0));
  const bool isRestless = restlessFor_ > 0;
  if (hasChanged) restlessFor_ = kSettlingUpdates;

  if (isRestless || !isWorthCopyingWhole(shape)) {
    const Box needed = region();
    const Box patch = isRestless && hasChanged ? widened(needed, kCheckedMargin) : ahead(needed);
    patchedAt_ = needed.center();
    take(std::make_shared<const TriangleCopy>(shape, Gathering(shape, patch)));
    return *copy_;
  }
  take(keptCopy(shape));
  if (!copy_ || !isTrue(shape, region)) {
    take(copyWhole(shape));
    if (canBeMarked(shape)) mark(shape, copy_->serial());
  }
  return *copy_;
}

Box AdoptedShape::ahead(const Box& needed) const {
  const Vec3 way = patchedAt_ ? Vec3(needed.center() - *patchedAt_) : Vec3::Zero();
  const Vec3 lead = kPatchLead * needed.diagonal().norm() * way.normalized();
  Box patch = widened(needed, kPatchMargin);
  return patch.extend(patch.translated(lead)).intersection(everywhere());
}

bool AdoptedShape::isTrue(const btConcaveShape& shape, FunctionRef<Box()> region) {
  const bool isWhole = copy_->region().contains(everywhere());
  if (isWhole && canBeMarked(shape)) return isMarked(shape, copy_->serial());
  const Box needed = widened(region(), 0);
  if (!copy_->region().contains(needed)) return false;
  if (copy_->isConfirmed(shape, needed)) return true;
  if (!checked_.contains(needed) || !widened(needed, 4 * kCheckedMargin).contains(checked_)) {
    checked_ = widened(needed, kCheckedMargin).intersection(copy_->region());
    expected_ = copy_->fingerprint(checked_);
  }
  return fingerprintOf(shape, checked_) == expected_;
}

void AdoptedShape::take(std::shared_ptr<const TriangleCopy> copy) {
  copy_ = std::move(copy);
  checked_.setEmpty();
}

}  // namespace octobb::adapter
