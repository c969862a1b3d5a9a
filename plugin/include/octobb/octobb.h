// The whole core. It needs no Bullet.
#pragma once

#include <octobb/contacts.h>
#include <octobb/mass.h>
#include <octobb/mesh.h>
#include <octobb/octree_options.h>
#include <octobb/parallel.h>
#include <octobb/polygon.h>
#include <octobb/pose_batches.h>
#include <octobb/queries.h>
#include <octobb/removal.h>
#include <octobb/scene.h>
#include <octobb/simd.h>
#include <octobb/sweep.h>
#include <octobb/tree_view.h>
#include <octobb/types.h>
#include <octobb/whiskers.h>
