// The copies of whole shapes that pairs share. Bullet gives no notice of a shape's change or death,
// so a shape's address is only a hint, and no shape is ever reached through this store.
#pragma once

#include <memory>

#include "shapes/triangle_copy.h"

namespace octobb::adapter {

/// Whether a copy of all the shape's triangles is small enough to be made at once.
bool isWorthCopyingWhole(const btConcaveShape& shape);

/// The copy last kept for this address, true or not; or null.
std::shared_ptr<const TriangleCopy> keptCopy(const btConcaveShape& shape);

/// Copies the shape as it is now, unless a kept copy of any shape is the same, and keeps that.
std::shared_ptr<const TriangleCopy> copyWhole(const btConcaveShape& shape);

/// The next world may well have the same shapes. If it brings a new one, idle copies are dropped.
void noteEndOfWorld();

}  // namespace octobb::adapter
