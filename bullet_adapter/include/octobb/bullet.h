// octobb for Bullet Physics. A program changes two lines:
//
//   octobb::OctreeBroadphase broadphase;     // was: btDbvtBroadphase
//   octobb::registerAlgorithms(dispatcher);  // was: btGImpactCollisionAlgorithm::registerAlgorithm
#pragma once

#include <octobb/bullet/algorithms.h>
#include <octobb/bullet/conversions.h>
#include <octobb/bullet/mesh_body.h>
#include <octobb/bullet/mesh_shape.h>
#include <octobb/bullet/octree_broadphase.h>
#include <octobb/octobb.h>
