// The list-augmented adaptive octree of Wang, Zhou, Yang and Peng (2016),
// doi:10.3969/j.issn.1000-386x.2016.04.055.
#pragma once

#include <octobb/octree_options.h>

#include <cstddef>
#include <functional>
#include <vector>

#include "octree/bounds.h"
#include "octree/cell.h"
#include "octree/id_list.h"
#include "octree/sweep.h"

namespace octobb::octree {

/// Lists numbered boxes in every leaf that they touch. The root is all of space. Boxes given to it
/// are sanitised; an empty one is listed nowhere. Const calls are thread-safe.
class Octree {
 public:
  /// Receives `count` pairs: `ids[i]` with `partners[i]`.
  using PairVisitor = std::function<void(const Id* ids, const Id* partners, std::size_t count)>;

  /// Throws std::invalid_argument if Fmax is negative.
  explicit Octree(const OctreeOptions& options);

  const OctreeOptions& options() const { return options_; }
  /// By number. Numbers never given a box may lie past the end.
  const std::vector<Bounds>& boxes() const { return boxes_; }

  /// Adds, moves or, with an empty box, removes an object. If `met` is given, it receives the
  /// other objects that the new box overlaps and the old one did not.
  void place(Id id, const Bounds& box, IdList* met = nullptr);
  /// Starts afresh from these boxes, and returns the former ones.
  std::vector<Bounds> rebuild(std::vector<Bounds> boxes);
  /// Rebuilds the cells if they no longer suit their contents. Call it after a round of changes.
  void tidy();

  // Each of these reports an object, or a pair, once.
  void findOverlapping(const Bounds& box, IdList& found) const;
  void findSwept(const Sweep& sweep, IdList& found) const;
  void findPairs(const PairVisitor& visit) const;

  /// The leaves, cut off at the box around the objects of finite size.
  std::vector<Box> leafCells() const;
  const Cell& root() const { return root_; }

 private:
  struct Move;

  std::ptrdiff_t moveWithin(Cell& cell, const Move& move, bool was, bool is, std::uint32_t flags);
  std::ptrdiff_t moveInLeaf(Cell& leaf, const Move& move, bool was, bool is, std::uint32_t flags);
  std::ptrdiff_t subdivide(Cell& leaf, double copies = 1);
  void rebuildCell(Cell& cell);
  void rebuildRoot();

  OctreeOptions options_;
  Cell root_;
  std::vector<Bounds> boxes_;
  Bounds world_ = Bounds::empty();  // the root cell that equal octants divide
  std::size_t population_ = 0;
  std::size_t peakPopulation_ = 0;  // since the root was rebuilt
  bool changed_ = false;            // likewise
};

}  // namespace octobb::octree
