// How Bullet's bodies are about to move.
#pragma once

#include <BulletCollision/BroadphaseCollision/btDispatcher.h>
#include <BulletCollision/CollisionDispatch/btCollisionObject.h>
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>

#include "contact/body.h"

namespace octobb::adapter {

/// The step that a pair's contacts look ahead by. It is zero unless a solver will act on them:
/// for ghosts, triggers and a plain btCollisionWorld.
double lookAheadTime(btDispatcher& dispatcher, const btCollisionObject& a,
                     const btCollisionObject& b, const btDispatcherInfo& info);

/// The object's motion in a step of `time`. Its pose is left to the caller.
contact::Body motionOf(const btCollisionObject& object, double time);

/// The part of `shape`'s space that `other` may reach in a step of `time`, grown by `reach`.
Box regionReached(const btCollisionObjectWrapper& shape, const btCollisionObjectWrapper& other,
                  double time, double reach);

}  // namespace octobb::adapter
