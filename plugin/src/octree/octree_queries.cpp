#include <algorithm>

#include "octree/octree.h"

namespace octobb::octree {
namespace {

// A box with a longer side stands for something unbounded, as the 1e18 of Bullet's planes does.
constexpr float kLongestFiniteSide = 1e15f;

// Pairs are handed on in batches of about this many, which stay in the cache.
constexpr std::size_t kPairBatch = 512;

// Returns the number of leaves in which something was found.
int sweepCell(const Cell& cell, const Sweep& sweep, IdList& found) {
  if (cell.isLeaf()) {
    const std::size_t count =
        simd::findSwept(cell.list.columns(), sweep.lanes(), found.room(cell.list.size()));
    found.grow(count);
    return count > 0 ? 1 : 0;
  }
  ChildSet met = 0;
  for (ChildSet set = Sides(sweep.bounds(), cell.planes).children(); set != 0;) {
    const int index = takeChild(set);
    met |= ChildSet(sweep.meets(cell.child(index).region)) << index;
  }
  int leaves = 0;
  while (met != 0) leaves += sweepCell(cell.child(takeChild(met)), sweep, found);
  return leaves;
}

}  // namespace

void Octree::findOverlapping(const Bounds& box, IdList& found) const {
  if (box.isEmpty()) return;
  root_.forLeaves(box, [&](const Cell& leaf, std::uint32_t flags) {
    found.grow(
        simd::findOverlaps(leaf.list.columns(), box.data(), flags, found.room(leaf.list.size())));
  });
}

void Octree::findSwept(const Sweep& sweep, IdList& found) const {
  if (sweep.bounds().isEmpty()) return;
  if (sweepCell(root_, sweep, found) > 1) found.sortAndDropRepeats();
}

void Octree::findPairs(const PairVisitor& visit) const {
  IdList idBuffer;
  IdList partnerBuffer;
  root_.forLeaves(Bounds::everything(), [&](const Cell& leaf, std::uint32_t) {
    const std::size_t room = leaf.list.size() + kPairBatch;
    Id* ids = idBuffer.room(room);
    Id* partners = partnerBuffer.room(room);
    for (std::size_t row = 0; row < leaf.list.size();) {
      visit(ids, partners, simd::findPairs(leaf.list.columns(), row, room, ids, partners));
    }
  });
}

std::vector<Box> Octree::leafCells() const {
  Bounds world = Bounds::empty();
  for (const Bounds& box : boxes_) {
    if ((box.hi - box.lo).maxCoeff() < kLongestFiniteSide) world = world.merged(box);
  }
  std::vector<Box> cells;
  if (world.isEmpty()) return cells;
  root_.forLeaves(world, [&](const Cell& leaf, std::uint32_t) {
    cells.push_back(leaf.region.clipped(world).toBox());
  });
  return cells;
}

}  // namespace octobb::octree
