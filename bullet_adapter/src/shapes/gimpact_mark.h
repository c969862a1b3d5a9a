// A mark on a btGImpactMeshShape that any change to it wipes out, so that a copy is known to be
// true without reading a triangle. It is a serial number in the first part's second user index,
// and the state "parts in need of an update, shape not", which Bullet ignores and never makes.
#pragma once

#include <BulletCollision/CollisionShapes/btConcaveShape.h>

namespace octobb::adapter {

/// Whether the shape is a btGImpactMeshShape whose bounds are up to date.
bool canBeMarked(const btConcaveShape& shape);

void mark(const btConcaveShape& shape, int serial);
bool isMarked(const btConcaveShape& shape, int serial);

}  // namespace octobb::adapter
