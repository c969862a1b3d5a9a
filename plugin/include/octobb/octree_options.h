#pragma once

namespace octobb {

/// Where a crowded cell of the octree is cut.
enum class CellSplit {
  kMedian,        ///< Near the median of its contents, on those axes where the cut pays.
  kEqualOctants,  ///< The paper's rule: into eight equal cells, until a split leaves F unchanged.
};

/// How the octree is built. Every setting finds every pair; the default is the fastest.
struct OctreeOptions {
  /// A cell that lists more objects than this is split. Zero turns the stage off, so that every
  /// pair goes to the narrow phase. A negative value is refused with std::invalid_argument.
  int fmax = 128;
  CellSplit split = CellSplit::kMedian;

  /// The octree as Wang et al. (2016) describe it.
  static OctreeOptions paper(int fmax = 3) { return {fmax, CellSplit::kEqualOctants}; }
};

}  // namespace octobb
