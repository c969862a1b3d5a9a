#include "simd/tree_probe.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/tree_probe.cpp"
#include <hwy/foreach_target.h>

#include "simd/tree_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {
namespace {

// A probe finds the Candidates among a node's boxes and among a leaf's triangles.

struct RayProbe {
  const ThinRay& ray;

  HWY_INLINE Candidates children(const Node& node, float limit) const {
    const Boxes boxes(node, Lanes::all(1));
    const Points offset = boxes.centre - Points::all(ray.origin);
    Lanes open[3], close[3];
    OCTOBB_UNROLL
    for (int i = 0; i < 3; ++i) {
      const Lanes pace = paceOf(dot(Points::all(ray.direction), boxes.axis[i]));
      const Lanes middle = dot(offset, boxes.axis[i]);
      const Lanes reach = copySign(boxes.half[i] + Lanes::all(ray.slack), pace);
      open[i] = (middle - reach) * pace;
      close[i] = (middle + reach) * pace;
    }
    const Window window{max(max(open[0], Lanes::all(0)), max(open[1], open[2])),
                        min(min(close[0], Lanes::all(limit)), min(close[1], close[2]))};
    return {window.lanes(), window.open};
  }

  // Shears the corners so that the ray is an axis, and looks on which side of it the edges pass.
  HWY_INLINE Candidates triangles(const TreeView& tree, Ref leaf, float limit) const {
    const Points p[3] = {sheared(tree, leaf, 0), sheared(tree, leaf, 1), sheared(tree, leaf, 2)};
    const Span sides = spanOf(cross(p[0], p[1]).z, cross(p[1], p[2]).z, cross(p[2], p[0]).z);
    const Lanes size =
        max3(abs(p[0].x) + abs(p[0].y), abs(p[1].x) + abs(p[1].y), abs(p[2].x) + abs(p[2].y));
    const Lanes slack = Lanes::all(ray.slack);
    // Each side is a product of two corners, and the shear doubles their errors.
    const Lanes margin = Lanes::all(4 * ray.slack) * (size + slack + slack);
    const Span depth = spanOf(p[0].z, p[1].z, p[2].z);
    const Window window{max(depth.low - slack, Lanes::all(0)),
                        min(depth.high + slack, Lanes::all(limit))};
    return {window.lanes() & atMost(min(-sides.low, sides.high), margin), window.open};
  }

  HWY_INLINE Points sheared(const TreeView& tree, Ref leaf, int corner) const {
    const int x = (ray.mainAxis + 1) % 3;
    const int y = (ray.mainAxis + 2) % 3;
    const Lanes depth =
        Lanes::all(ray.direction[ray.mainAxis]) * fromOrigin(tree, leaf, corner, ray.mainAxis);
    return {fromOrigin(tree, leaf, corner, x) - Lanes::all(ray.direction[x]) * depth,
            fromOrigin(tree, leaf, corner, y) - Lanes::all(ray.direction[y]) * depth, depth};
  }

  HWY_INLINE Lanes fromOrigin(const TreeView& tree, Ref leaf, int corner, int k) const {
    return Lanes::load(cornerRow(tree, leaf, corner, k)) - Lanes::all(ray.origin[k]);
  }
};

struct PathProbe {
  Lanes scale;
  Points origin, path, half;

  HWY_INLINE Candidates children(const Node& node, float limit) const {
    const Boxes boxes(node, scale);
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

  HWY_INLINE Candidates triangles(const TreeView& tree, Ref leaf, float limit) const {
    const Triangles t = Triangles::load(tree, leaf, scale).seenFrom(origin);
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
  Lanes scale;
  Points point;

  HWY_INLINE Candidates children(const Node& node, float limit) const {
    const Boxes boxes(node, scale);
    const Points offset = boxes.centre - point;
    const Lanes bound = lengthOfGaps(abs(dot(offset, boxes.axis[0])) - boxes.half[0],
                                     abs(dot(offset, boxes.axis[1])) - boxes.half[1],
                                     abs(dot(offset, boxes.axis[2])) - boxes.half[2]);
    return {atMost(bound, Lanes::all(limit)), bound};
  }

  // The nearest point lies along the normal or on an edge, so one of two axes gives the distance.
  HWY_INLINE Candidates triangles(const TreeView& tree, Ref leaf, float limit) const {
    const Triangles t = Triangles::load(tree, leaf, scale).seenFrom(point);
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

template <class Probe>
HWY_INLINE void visitLeaf(const TreeView& tree, Ref leaf, const Probe& probe, float& limit,
                          Limiter visit) {
  prefetch(tree.order + leaf.first());
  const Candidates found = probe.triangles(tree, leaf, limit);
  float bounds[kLanes];
  found.bound.store(bounds);
  for (LaneSet rest = found.lanes & firstLanes(leaf.count()); rest != 0; rest &= rest - 1) {
    const int lane = lowestLane(rest);
    if (limit >= 0 && bounds[lane] <= limit)
      limit = std::min(limit, visit(tree.order[leaf.first() + lane]));
  }
}

// Goes to the child of least bound first.
template <class Probe>
HWY_INLINE void descendOne(const TreeView& tree, const Probe& probe, float limit, Limiter visit) {
  struct Entry {
    const Ref* ref;
    float bound;
  };
  Entry stack[kMaxDepth * (kLanes - 1) + 1];
  Entry* top = stack;
  Ref ref = tree.top->child[0];
  while (true) {
    if (ref.isLeaf()) {
      visitLeaf(tree, ref, probe, limit, visit);
    } else {
      const Node& node = tree.nodes[ref.index()];
      Candidates found = probe.children(node, limit);
      found.lanes &= usedLanes(node);
      // An only child is the usual case, and need not wait for the stack.
      if (hwy::PopCount(found.lanes) == 1) {
        ref = node.child[lowestLane(found.lanes)];
        continue;
      }
      float bounds[kLanes];
      found.bound.store(bounds);
      for (LaneSet rest = found.lanes; rest != 0; rest &= rest - 1) {
        const int lane = lowestLane(rest);
        prefetchChild(tree, node.child[lane]);
        top[placeOnStack(found, lane, bounds[lane])] = {&node.child[lane], bounds[lane]};
      }
      top += hwy::PopCount(found.lanes);
    }
    while (top != stack && top[-1].bound > limit) --top;
    if (top == stack || limit < 0) return;
    ref = *(--top)->ref;
  }
}

}  // namespace

void walkRay(const TreeView& tree, const ThinRay& ray, float limit, Limiter visit) {
  descendOne(tree, RayProbe{ray}, limit, visit);
}

void walkPath(const TreeView& tree, float scale, const BoxPath& box, Limiter visit) {
  const PathProbe probe{Lanes::all(scale), Points::all(box.origin), Points::all(box.path),
                        Points::all(box.half)};
  descendOne(tree, probe, 1, visit);
}

void walkAround(const TreeView& tree, float scale, const float* point, float limit, Limiter visit) {
  descendOne(tree, PointProbe{Lanes::all(scale), Points::all(point)}, limit, visit);
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octobb::simd {

HWY_EXPORT(walkRay);
HWY_EXPORT(walkPath);
HWY_EXPORT(walkAround);

void walkRay(const TreeView& tree, const ThinRay& ray, float limit, Limiter visit) {
  HWY_DYNAMIC_DISPATCH(walkRay)(tree, ray, limit, visit);
}

void walkPath(const TreeView& tree, float scale, const BoxPath& box, Limiter visit) {
  HWY_DYNAMIC_DISPATCH(walkPath)(tree, scale, box, visit);
}

void walkAround(const TreeView& tree, float scale, const float* point, float limit, Limiter visit) {
  HWY_DYNAMIC_DISPATCH(walkAround)(tree, scale, point, limit, visit);
}

}  // namespace octobb::simd
#endif
