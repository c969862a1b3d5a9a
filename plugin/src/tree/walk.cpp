#include "tree/walk.h"

#include <algorithm>

#include "geometry/ray_triangle.h"
#include "simd/tree_probe.h"
#include "tree/precision.h"

namespace octobb::tree {
namespace {

struct Stretch {
  double begin, end;
};

// The part of the segment that is within `reach` of the bounds. Floats then see nothing far away.
Stretch clipToBounds(const Segment& segment, const Box& bounds, const Vec3& reach) {
  Stretch stretch{0, segment.direction.isZero(0) ? std::min(segment.end, 0.0) : segment.end};
  for (int k = 0; k < 3; ++k) {
    const double low = bounds.min()[k] - reach[k] - segment.origin[k];
    const double high = bounds.max()[k] + reach[k] - segment.origin[k];
    const double speed = segment.direction[k];
    // Most segments that miss end short of the bounds, which takes no division to tell.
    const double way = speed == 0 ? 0 : speed * segment.end;
    if (!(low <= std::max(0.0, way) && high >= std::min(0.0, way))) return {0, -1};
    if (speed == 0) continue;
    const double first = low / speed;
    const double second = high / speed;
    stretch.begin = std::max(stretch.begin, std::min(first, second));
    stretch.end = std::min(stretch.end, std::max(first, second));
  }
  return stretch;
}

void visitThin(const ObbTree& tree, const Segment& segment, const Stretch& stretch, double slack,
               FunctionRef<double(std::uint32_t)> visit) {
  simd::ThinRay ray;
  ray.mainAxis = geometry::mainAxisOf(segment.direction);
  ray.slack = static_cast<float>(tree.scale * slack);
  const double speed = std::abs(segment.direction[ray.mainAxis]);
  storeFloats(tree.scale * (segment.origin - tree.origin + stretch.begin * segment.direction),
              ray.origin);
  storeFloats(segment.direction / speed, ray.direction);
  const auto limitOf = [&](double end) {
    return static_cast<float>((std::min(end, stretch.end) - stretch.begin) * speed * tree.scale);
  };
  simd::walkRay(tree.view(), ray, limitOf(stretch.end), [&](std::uint32_t triangle) {
    const double end = visit(triangle);
    return end < stretch.begin ? -1 : limitOf(end);
  });
}

}  // namespace

void visitBox(const ObbTree& tree, const Box& box, FunctionRef<void(std::uint32_t)> visit) {
  const Box clipped = box.intersection(tree.bounds);
  if (clipped.isEmpty()) return;
  visitSegment(tree, {clipped.center(), Vec3::Zero(), 0, clipped.sizes() / 2},
               [&](std::uint32_t triangle) {
                 visit(triangle);
                 return 0.0;
               });
}

void visitSegment(const ObbTree& tree, const Segment& segment,
                  FunctionRef<double(std::uint32_t)> visit) {
  const double size = 2 * (tree.radius + segment.halfExtent.sum());
  const double slack =
      kFloatError * size + kDoubleError * (segment.origin.lpNorm<1>() + tree.origin.lpNorm<1>());
  const Vec3 reach = segment.halfExtent.array() + slack;
  // Clipping would only cost time if the whole segment is near anyway.
  const bool isNear =
      (segment.origin - tree.origin).lpNorm<1>() + segment.end * segment.direction.lpNorm<1>() <=
      size;
  const Stretch stretch =
      isNear ? Stretch{0, segment.end} : clipToBounds(segment, tree.bounds, reach);
  if (!(stretch.begin <= stretch.end)) return;
  if (segment.halfExtent.isZero(0) && !segment.direction.isZero(0) && slack < size) {
    return visitThin(tree, segment, stretch, slack, visit);
  }

  const double unit = 1 / (size + slack);
  const double duration = stretch.end - stretch.begin;
  simd::BoxPath box;
  storeFloats(unit * (segment.origin - tree.origin + stretch.begin * segment.direction),
              box.origin);
  storeFloats(unit * duration * segment.direction, box.path);
  storeFloats(unit * reach, box.half);
  simd::walkPath(tree.view(), static_cast<float>(unit / tree.scale), box,
                 [&](std::uint32_t triangle) {
                   const double end = visit(triangle) - stretch.begin;
                   return end >= duration ? 1.0f : kernelLimit(end < 0 ? end : end / duration);
                 });
}

void visitNear(const ObbTree& tree, const Vec3& point, double radius,
               FunctionRef<double(std::uint32_t)> visit) {
  const Vec3 offset = point - tree.origin;
  const double size = tree.radius + offset.norm();
  const double slack = kFloatError * size + kDoubleError * tree.origin.lpNorm<1>();
  const auto limitOf = [&](double length) {
    return kernelLimit(length < 0 ? length : (length + slack) / size);
  };
  float place[3];
  storeFloats(offset / size, place);
  simd::walkAround(tree.view(), static_cast<float>(1 / (size * tree.scale)), place, limitOf(radius),
                   [&](std::uint32_t triangle) { return limitOf(visit(triangle)); });
}

}  // namespace octobb::tree
