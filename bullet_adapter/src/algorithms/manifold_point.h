// A contact as Bullet's solver takes it.
#pragma once

#include <BulletCollision/NarrowPhaseCollision/btManifoldPoint.h>

#include "algorithms/contact_job.h"

namespace octobb::adapter {

/// A point that holds only the pair's materials, combined as btManifoldResult would.
btManifoldPoint materialsOf(const btCollisionObject& a, const btCollisionObject& b);

/// Fills in the geometry of a point that holds the pair's materials.
void placePoint(const ContactJob& job, const contact::Contact& contact,
                const btCollisionObjectWrapper& a, const btCollisionObjectWrapper& b,
                btManifoldPoint& point);

/// The solver takes gap / step off a rebound, and would bounce a point that is not going to arrive.
/// Call it last, since a callback may have set the restitution.
void correctRestitution(const contact::Contact& contact, btManifoldPoint& point);

/// Where a callback has made a surface move, as on a conveyor, an anchor would hold the body back.
void releaseAnchorIfDriven(btManifoldPoint& point);

}  // namespace octobb::adapter
