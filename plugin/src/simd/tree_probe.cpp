#include "simd/tree_probe.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/tree_probe.cpp"
#include <hwy/foreach_target.h>

#include "simd/tree_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {
namespace {

struct PathProbe {
  Points origin, path, half;

  HWY_INLINE Candidates children(const Boxes& boxes, float limit) const {
    const Points offset = boxes.centre - origin;
    Window window{Lanes::all(0), Lanes::all(limit)};
    OCTOBB_UNROLL
    for (int i = 0; i < 3; ++i) {
      const Lanes middle = dot(offset, boxes.axis[i]);
      window.narrow({middle, middle}, boxes.half[i] + dot(abs(boxes.axis[i]), half),
                    dot(path, boxes.axis[i]));
    }
    return {window.lanes(), window.open};
  }

  HWY_INLINE Candidates triangles(const Triangles& leaf, float limit) const {
    const Triangles t = leaf.seenFrom(origin);
    const Points &a = t.corner[0], &b = t.corner[1], &c = t.corner[2];
    Window window{Lanes::all(0), Lanes::all(limit)};
    window.narrow(spanOf(a.x, b.x, c.x), half.x, path.x);
    window.narrow(spanOf(a.y, b.y, c.y), half.y, path.y);
    window.narrow(spanOf(a.z, b.z, c.z), half.z, path.z);
    const Points normal = t.normal();
    window.narrow(t.along(normal), reach(normal), dot(path, normal));
    const Lanes aside = max3(sideGap(t, 0), sideGap(t, 1), sideGap(t, 2));
    return {window.lanes() & atMost(aside, Lanes::all(0)), window.open};
  }

  // The last term covers underflow, and speeds that a Window rounds up from nearly zero.
  HWY_INLINE Lanes reach(const Points& axis) const {
    return dot(abs(axis), half) + Lanes::all(4 * kTinySquare);
  }

  // Positive where the path passes outside edge i.
  HWY_INLINE Lanes sideGap(const Triangles& t, int i) const {
    const Points axis = cross(t.edge(i), path);
    // Rounding can tilt the axis, so that the path moves along it.
    return t.along(axis).gapToZero() - (reach(axis) + abs(dot(path, axis)));
  }
};

struct PointProbe {
  Points point;

  HWY_INLINE Candidates children(const Boxes& boxes, float limit) const {
    const Points offset = boxes.centre - point;
    const Lanes bound = lengthOfGaps(abs(dot(offset, boxes.axis[0])) - boxes.half[0],
                                     abs(dot(offset, boxes.axis[1])) - boxes.half[1],
                                     abs(dot(offset, boxes.axis[2])) - boxes.half[2]);
    return {atMost(bound, Lanes::all(limit)), bound};
  }

  // The nearest point lies along the normal or on an edge, so one of two axes gives the distance.
  HWY_INLINE Candidates triangles(const Triangles& leaf, float limit) const {
    const Triangles t = leaf.seenFrom(point);
    Shortest toEdge(t.corner[0]);
    OCTOBB_UNROLL
    for (int i = 0; i < 3; ++i) {
      const Points edge = t.edge(i);
      toEdge.offer(unitRatio(-dot(t.corner[i], edge), dot(edge, edge)) * edge + t.corner[i]);
    }
    const Points normal = t.normal();
    const Lanes bound = max(t.along(normal).gapToZero() / safeLength(normal),
                            t.along(toEdge.vector).gapToZero() / safeLength(toEdge.vector));
    return {atMost(bound, Lanes::all(limit)), bound};
  }
};

// Goes to the child of least bound first.
template <class Probe>
HWY_INLINE void descendOne(const TreeView& tree, float scale, const Probe& probe, float limit,
                           Limiter visit) {
  struct Entry {
    Ref ref;
    float bound;
  };
  Entry stack[kMaxDepth * (kLanes - 1) + 1];
  Entry* top = stack;
  *top++ = {tree.top->child[0], 0};
  float bounds[kLanes];
  while (top != stack && limit >= 0) {
    const Entry entry = *--top;
    if (entry.bound > limit) continue;
    if (entry.ref.isLeaf()) {
      const Candidates found =
          probe.triangles(Triangles::load(tree, entry.ref, Lanes::all(scale)), limit);
      found.bound.store(bounds);
      for (LaneSet rest = found.lanes & firstLanes(entry.ref.count()); rest != 0 && limit >= 0;
           rest &= rest - 1) {
        const int lane = lowestLane(rest);
        if (bounds[lane] <= limit) limit = std::min(limit, visit(entry.ref.first() + lane));
      }
      continue;
    }
    const Node& node = tree.nodes[entry.ref.index()];
    Candidates found = probe.children(Boxes(node, Lanes::all(scale)), limit);
    found.lanes &= usedLanes(node);
    found.bound.store(bounds);
    for (LaneSet rest = found.lanes; rest != 0; rest &= rest - 1) {
      const int lane = lowestLane(rest);
      top[placeOnStack(found, lane, bounds[lane])] = {node.child[lane], bounds[lane]};
    }
    top += hwy::PopCount(found.lanes);
  }
}

}  // namespace

void walkPath(const TreeView& tree, float scale, const BoxPath& box, Limiter visit) {
  const PathProbe probe{Points::all(box.origin), Points::all(box.path), Points::all(box.half)};
  descendOne(tree, scale, probe, 1, visit);
}

void walkAround(const TreeView& tree, float scale, const float* point, float limit, Limiter visit) {
  descendOne(tree, scale, PointProbe{Points::all(point)}, limit, visit);
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octobb::simd {

HWY_EXPORT(walkPath);
HWY_EXPORT(walkAround);

void walkPath(const TreeView& tree, float scale, const BoxPath& box, Limiter visit) {
  HWY_DYNAMIC_DISPATCH(walkPath)(tree, scale, box, visit);
}

void walkAround(const TreeView& tree, float scale, const float* point, float limit, Limiter visit) {
  HWY_DYNAMIC_DISPATCH(walkAround)(tree, scale, point, limit, visit);
}

}  // namespace octobb::simd
#endif
