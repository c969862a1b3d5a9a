#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "octree/alist1.h"
#include "octree/bounds.h"

namespace octobb::octree {

/// A set of a cell's children. Child i lies above the plane on axis k if bit k of i is set.
using ChildSet = unsigned;

/// How a box lies against a cell's three planes. The plane itself belongs to the upper side.
struct Sides {
  unsigned below = 0;  ///< Bit k: it starts below the plane on axis k.
  unsigned above = 0;  ///< Bit k: it reaches that plane.

  Sides(const Bounds& box, const Lanes& planes) {
    for (int axis = 0; axis < 3; ++axis) {
      below |= unsigned(box.lo[axis] < planes[axis]) << axis;
      above |= unsigned(box.hi[axis] >= planes[axis]) << axis;
    }
  }

  ChildSet children() const {
    constexpr ChildSet kAllBelow[8] = {0xff, 0x55, 0x33, 0x11, 0x0f, 0x05, 0x03, 0x01};
    constexpr ChildSet kAllAbove[8] = {0xff, 0xaa, 0xcc, 0x88, 0xf0, 0xa0, 0xc0, 0x80};
    return kAllAbove[below ^ 7] & kAllBelow[above ^ 7];
  }
  /// The axes on which the box starts below this child.
  std::uint32_t flagsIn(int child) const { return below & unsigned(child); }
};

/// Takes the lowest child out of a set that is not empty.
inline int takeChild(ChildSet& set) {
  // The lowest bit times a de Bruijn sequence has different top bits for each position.
  constexpr int kPosition[8] = {0, 1, 2, 4, 7, 3, 6, 5};
  const int child = kPosition[((set & (0u - set)) * 0x17 & 0xff) >> 5];
  set &= set - 1;
  return child;
}

/// A leaf with its Alist1, or a cell cut into two, four or eight.
struct Cell {
  Lanes planes = Lanes::Constant(kInfinity);  ///< Infinity on an axis that is not cut.
  std::unique_ptr<std::array<Cell, 8>> children;
  Alist1 list;
  std::size_t retryAbove = 0;  ///< A leaf that could not be cut waits until F passes this.
  std::ptrdiff_t credits = 0;  ///< Splits allowed beneath this cell before it is rebuilt.
  Bounds region = Bounds::everything();

  bool isLeaf() const { return !children; }
  Cell& child(int index) { return (*children)[index]; }
  const Cell& child(int index) const { return (*children)[index]; }

  /// Calls `visit(leaf, flags)` for each leaf that `box` touches. `box` is not empty.
  template <class Visit>
  void forLeaves(const Bounds& box, const Visit& visit, std::uint32_t flags = 0) const {
    if (isLeaf()) return visit(*this, flags);
    const Sides sides(box, planes);
    for (ChildSet set = sides.children(); set != 0;) {
      const int index = takeChild(set);
      const Cell& next = child(index);
      if (next.isLeaf()) {
        visit(next, flags | sides.flagsIn(index));
      } else {
        next.forLeaves(box, visit, flags | sides.flagsIn(index));
      }
    }
  }
};

}  // namespace octobb::octree
