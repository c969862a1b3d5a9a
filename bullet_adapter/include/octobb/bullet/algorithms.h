#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <octobb/bullet/precision.h>

namespace octobb {
inline namespace OCTOBB_PRECISION {

/// Takes the place of btGImpactCollisionAlgorithm::registerAlgorithm. Gives exact contact to
/// MeshShape, and to the GImpact, BVH and heightfield shapes that a program already has, against
/// each other and against convex shapes, planes and compounds.
void registerAlgorithms(btCollisionDispatcher& dispatcher);

/// Whether the last step left the two touching. A manifold may also hold points that only look
/// ahead, so having one is not enough.
bool touching(btDispatcher& dispatcher, const btCollisionObject& a, const btCollisionObject& b);

/// Sets the height of the lowest step that a sliding mesh feels, in all worlds. Zero, the default,
/// takes it from each pair: a tenth of a step's free fall, within 1e-4 to 1e-3 of the smaller body.
void setContactSlop(double length);

}  // namespace OCTOBB_PRECISION
}  // namespace octobb
