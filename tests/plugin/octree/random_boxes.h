// Seeded boxes, and brute-force answers about them.
#pragma once

#include <octobb/octree_options.h>

#include <algorithm>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "octree/bounds.h"
#include "octree/id_list.h"

namespace octobb::octree {

using IdPair = std::pair<Id, Id>;

inline Bounds boxAt(float x, float y, float z, float half) {
  return {Lanes(x - half, y - half, z - half, 0), Lanes(x + half, y + half, z + half, 0)};
}

inline bool bruteOverlap(const Bounds& a, const Bounds& b) {
  for (int axis = 0; axis < 3; ++axis) {
    if (!(a.lo[axis] <= b.hi[axis] && b.lo[axis] <= a.hi[axis])) return false;
  }
  return !a.isEmpty() && !b.isEmpty();
}

inline std::vector<IdPair> brutePairs(const std::vector<Bounds>& boxes) {
  std::vector<IdPair> pairs;
  for (Id a = 0; a < boxes.size(); ++a) {
    for (Id b = a + 1; b < boxes.size(); ++b) {
      if (bruteOverlap(boxes[a], boxes[b])) pairs.emplace_back(a, b);
    }
  }
  return pairs;
}

inline std::vector<Id> sorted(const IdList& list) {
  std::vector<Id> ids(list.begin(), list.end());
  std::sort(ids.begin(), ids.end());
  return ids;
}

/// Whole-numbered corners, so that boxes often touch each other and the planes exactly.
class RandomBoxes {
 public:
  explicit RandomBoxes(unsigned seed) : random_(seed) {}

  int below(int limit) { return int(random_() % unsigned(limit)); }

  /// Mostly small, with points, rods, slabs, far outliers and unbounded boxes among them.
  Bounds next() {
    const int kind = below(200);
    if (kind == 0) return Bounds::everything();
    Bounds box{Lanes::Zero(), Lanes::Zero()};
    for (int axis = 0; axis < 3; ++axis) {
      box.lo[axis] = float(below(40) - 20 + (kind < 10 ? 100000 : 0));
      box.hi[axis] = box.lo[axis] + float(below(4) + (below(30) == 0 ? 30 : 0));
    }
    return box;
  }

 private:
  std::mt19937 random_;
};

struct Setting {
  std::string name;
  OctreeOptions options;
};

inline std::ostream& operator<<(std::ostream& out, const Setting& setting) {
  return out << setting.name;
}

inline std::vector<Setting> settings() {
  return {{"Default", {}}, {"SmallCells", {6}}, {"Paper", OctreeOptions::paper()}};
}

}  // namespace octobb::octree
