// Building the octree, and keeping it up as objects move.
#include "octree/octree.h"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "octree/split_planes.h"

namespace octobb::octree {
namespace {

// Objects that arrive in order, or drift, would grow a chain of cells. So a cell is rebuilt once
// the splits beneath it have tripled its size, which costs each split a logarithmic share.
constexpr std::ptrdiff_t kBaseCredits = 8;
constexpr std::ptrdiff_t kCreditsPerSplit = 2;

// The root is rebuilt when the objects are down to one in this many.
constexpr std::size_t kShrinkFactor = 4;

// Where many boxes overlap, equal octants go on splitting until there is a cell between every two
// faces: millions of cells for a heap of a hundred. So splitting also ends once the objects are
// listed this many times over.
constexpr double kMostCopies = 256;

void cutLeaf(Cell& cell, const Lanes& planes) {
  cell.planes = planes;
  cell.children = std::make_unique<std::array<Cell, 8>>();
  cell.child(0).region = cell.region;
  cell.child(0).list.swap(cell.list);
  int axesCut = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (planes[axis] == kInfinity) continue;
    for (int index = 0; index < (1 << axis); ++index) {
      if ((index & ~axesCut) != 0) continue;
      Cell& below = cell.child(index);
      Cell& above = cell.child(index | 1 << axis);
      below.list.partition(axis, planes[axis], above.list);
      above.region = below.region;
      above.region.lo[axis] = planes[axis];
      below.region.hi[axis] = planes[axis];
    }
    axesCut |= 1 << axis;
  }
}

void clearCell(Cell& cell, std::size_t capacity) {
  const Bounds region = cell.region;
  cell = Cell();
  cell.region = region;
  cell.list.setCapacity(capacity);
}

}  // namespace

struct Octree::Move {
  Id id;
  Bounds from;
  Bounds to;
  IdList* met;
};

Octree::Octree(const OctreeOptions& options) : options_(options) {
  if (options.fmax < 0) {
    throw std::invalid_argument("the octree's Fmax is negative: " + std::to_string(options.fmax));
  }
}

void Octree::place(Id id, const Bounds& box, IdList* met) {
  if (id >= boxes_.size()) boxes_.resize(id + 1, Bounds::empty());
  const Move move{id, boxes_[id], box, met};
  boxes_[id] = box;
  const bool was = !move.from.isEmpty();
  const bool is = !box.isEmpty();
  population_ = population_ + (is ? 1 : 0) - (was ? 1 : 0);
  peakPopulation_ = std::max(peakPopulation_, population_);
  changed_ = true;
  if (was || is) moveWithin(root_, move, was, is, 0);
}

// `was` and `is` say whether the old and the new box touch the cell. Returns the splits made.
std::ptrdiff_t Octree::moveWithin(Cell& cell, const Move& move, bool was, bool is,
                                  std::uint32_t flags) {
  if (cell.isLeaf()) return moveInLeaf(cell, move, was, is, flags);
  const Sides sides(move.to, cell.planes);
  const ChildSet before = was ? Sides(move.from, cell.planes).children() : 0;
  const ChildSet after = is ? sides.children() : 0;
  std::ptrdiff_t splits = 0;
  for (ChildSet set = before | after; set != 0;) {
    const int index = takeChild(set);
    splits += moveWithin(cell.child(index), move, (before >> index & 1) != 0,
                         (after >> index & 1) != 0, flags | sides.flagsIn(index));
  }
  cell.credits -= splits;
  if (cell.credits < 0) rebuildCell(cell);
  return splits;
}

std::ptrdiff_t Octree::moveInLeaf(Cell& leaf, const Move& move, bool was, bool is,
                                  std::uint32_t flags) {
  if (!is) {
    leaf.list.remove(move.id);
    return 0;
  }
  // The object does not find itself: its row, if it has one, still holds the old box.
  if (move.met != nullptr) {
    move.met->grow(simd::findNewOverlaps(leaf.list.columns(), move.to.data(), move.from.data(),
                                         flags, move.met->room(leaf.list.size())));
  }
  if (was) {
    leaf.list.replace(move.id, move.to, flags);
    return 0;
  }
  leaf.list.add(move.id, move.to, flags);
  // Equal octants depend on the root's box, so tidy() makes them all at once.
  return options_.split == CellSplit::kMedian ? subdivide(leaf) : 0;
}

// Splits while F > Fmax, and returns the splits made. `copies` is the factor by which the splits
// that led here have multiplied the listings.
std::ptrdiff_t Octree::subdivide(Cell& leaf, double copies) {
  const std::size_t count = leaf.list.size();
  const auto fmax = std::size_t(options_.fmax);
  if (fmax == 0 || count <= std::max(fmax, leaf.retryAbove) || copies > kMostCopies) return 0;
  const Lanes planes = options_.split == CellSplit::kMedian
                           ? medianPlanes(leaf.list, leaf.region, fmax)
                           : octantPlanes(leaf.region, world_);
  if (planes.minCoeff() == kInfinity) {
    leaf.retryAbove = count + count / 2;
    return 0;
  }
  cutLeaf(leaf, planes);
  std::size_t listings = 0;
  for (const Cell& child : *leaf.children) listings += child.list.size();
  std::ptrdiff_t splits = 1;
  for (Cell& child : *leaf.children) {
    const std::size_t delta = count - child.list.size();
    if (delta > 0) splits += subdivide(child, copies * double(listings) / double(count));
    child.list.trim();
  }
  leaf.credits = kBaseCredits + kCreditsPerSplit * splits;
  return splits;
}

void Octree::rebuildCell(Cell& cell) {
  IdList ids;
  cell.forLeaves(cell.region, [&](const Cell& leaf, std::uint32_t flags) {
    ids.grow(simd::findOverlaps(leaf.list.columns(), cell.region.data(), flags,
                                ids.room(leaf.list.size())));
  });
  clearCell(cell, ids.size());
  for (const Id id : ids) cell.list.add(id, boxes_[id], Sides(boxes_[id], cell.region.lo).below);
  subdivide(cell);
}

void Octree::rebuildRoot() {
  clearCell(root_, boxes_.size());
  Bounds world = Bounds::empty();
  for (Id id = 0; id < boxes_.size(); ++id) {
    if (boxes_[id].isEmpty()) continue;
    root_.list.add(id, boxes_[id], 0);
    world = world.merged(boxes_[id]);
  }
  world_ = world;
  population_ = root_.list.size();
  peakPopulation_ = population_;
  changed_ = false;
  subdivide(root_);
}

std::vector<Bounds> Octree::rebuild(std::vector<Bounds> boxes) {
  boxes_.swap(boxes);
  rebuildRoot();
  return boxes;
}

void Octree::tidy() {
  const bool staleOctants = changed_ && options_.split == CellSplit::kEqualOctants;
  if (staleOctants || population_ * kShrinkFactor < peakPopulation_) rebuildRoot();
}

}  // namespace octobb::octree
