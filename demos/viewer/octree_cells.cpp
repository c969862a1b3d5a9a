#include "viewer/octree_cells.h"

#include <octobb/bullet/conversions.h>

namespace octobb::viewer {

void addOctreeCells(const OctreeBroadphase& broadphase, Drawing& drawing) {
  for (const Box& cell : broadphase.leafCells()) {
    drawing.addBox({Mat3::Identity(), cell.center()}, cell.sizes() / 2, kBlue);
  }
}

void addOctreeCells(const OctreeOptions& options, Drawing& drawing) {
  OctreeBroadphase broadphase(nullptr, options);
  for (const Item& item : drawing.items) {
    const Box box = placedBounds(item.mesh, item.pose);
    broadphase.createProxy(toBtVector(box.min()), toBtVector(box.max()), 0, nullptr, 0, 0, nullptr);
  }
  broadphase.calculateOverlappingPairs(nullptr);
  addOctreeCells(broadphase, drawing);
}

}  // namespace octobb::viewer
