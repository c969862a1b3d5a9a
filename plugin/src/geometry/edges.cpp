#include "geometry/edges.h"

#include <algorithm>
#include <numeric>

#include "geometry/disjoint_sets.h"
#include "geometry/triangle.h"

namespace octobb::geometry {
namespace {

template <class Visit>
void forEachUse(const std::vector<Triangle>& triangles, Visit visit) {
  for (std::uint32_t t = 0; t < triangles.size(); ++t) {
    const Triangle& corners = triangles[t];
    // The edges of a triangle that repeats a vertex cancel.
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) continue;
    for (std::uint32_t i = 0; i < 3; ++i) {
      const std::uint32_t from = corners[i];
      const std::uint32_t to = corners[nextCorner(static_cast<int>(i))];
      visit(std::min(from, to), EdgeUse{std::max(from, to), t, i, from < to});
    }
  }
}

}  // namespace

void forEachEdge(const std::vector<Triangle>& triangles, std::size_t vertexCount,
                 FunctionRef<void(std::uint32_t, EdgeUse*, EdgeUse*)> visit) {
  std::vector<std::uint32_t> starts(vertexCount + 1);
  forEachUse(triangles, [&](std::uint32_t low, EdgeUse) { ++starts[low]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<EdgeUse> uses(starts.back());
  forEachUse(triangles, [&](std::uint32_t low, EdgeUse use) { uses[--starts[low]] = use; });

  const auto key = [](EdgeUse use) {
    return std::uint64_t{use.high} << 32 | std::uint64_t{use.rising} << 31 | use.triangle;
  };
  for (std::uint32_t low = 0; low < vertexCount; ++low) {
    EdgeUse* first = uses.data() + starts[low];
    EdgeUse* const end = uses.data() + starts[low + 1];
    std::sort(first, end, [&key](EdgeUse a, EdgeUse b) { return key(a) < key(b); });
    while (first != end) {
      EdgeUse* last = first;
      while (last != end && last->high == first->high) ++last;
      visit(low, first, last);
      first = last;
    }
  }
}

std::vector<DirectedEdge> unpairedEdges(const std::vector<Triangle>& triangles,
                                        std::size_t vertexCount) {
  std::vector<DirectedEdge> unpaired;
  forEachEdge(triangles, vertexCount,
              [&](std::uint32_t low, const EdgeUse* first, const EdgeUse* last) {
                int excess = 0;
                for (const EdgeUse* use = first; use != last; ++use) excess += use->rising ? 1 : -1;
                if (excess > 0) unpaired.push_back({low, first->high});
                if (excess < 0) unpaired.push_back({first->high, low});
              });
  return unpaired;
}

std::vector<bool> miswoundTriangles(const std::vector<Triangle>& triangles,
                                    std::size_t vertexCount) {
  // Members 2t and 2t + 1 are the front and the back of triangle t. A set is one side of a patch.
  DisjointSets sides(2 * triangles.size());
  forEachEdge(triangles, vertexCount,
              [&](std::uint32_t, const EdgeUse* first, const EdgeUse* last) {
                if (last - first != 2) return;
                const std::uint32_t twist = first[0].rising == first[1].rising ? 1 : 0;
                sides.join(2u * first[0].triangle, 2u * first[1].triangle + twist);
                sides.join(2u * first[0].triangle + 1, 2u * first[1].triangle + 1 - twist);
              });

  std::vector<std::uint32_t> fronts(2 * triangles.size());
  for (std::uint32_t t = 0; t < triangles.size(); ++t) ++fronts[sides.find(2 * t)];
  std::vector<bool> miswound(triangles.size());
  for (std::uint32_t t = 0; t < triangles.size(); ++t) {
    const std::uint32_t front = sides.find(2 * t);
    const std::uint32_t back = sides.find(2 * t + 1);
    miswound[t] = fronts[front] == fronts[back] ? back < front : fronts[front] < fronts[back];
  }
  return miswound;
}

}  // namespace octobb::geometry
