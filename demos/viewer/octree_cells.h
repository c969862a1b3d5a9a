#pragma once

#include <octobb/bullet/octree_broadphase.h>

#include "viewer/drawing.h"

namespace octobb::viewer {

void addOctreeCells(const OctreeBroadphase& broadphase, Drawing& drawing);

/// Those of a new octree over the drawing's own items.
void addOctreeCells(const OctreeOptions& options, Drawing& drawing);

}  // namespace octobb::viewer
