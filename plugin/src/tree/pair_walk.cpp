#include "tree/pair_walk.h"

#include <algorithm>
#include <cmath>

#include "simd/tree_pair.h"
#include "tree/precision.h"

namespace octobb::tree {
namespace {

// The trees' bounding spheres, in the host's frame.
struct Spheres {
  Vec3 offset;  // from the host's centre to the guest's
  double radii;
  double error;  // of any point, from double rounding and from a skew rotation

  explicit Spheres(const PlacedTrees& trees)
      : offset(trees.guestToHost * trees.guest.origin - trees.host.origin),
        radii(trees.host.radius + trees.guest.radius) {
    const double magnitude =
        trees.host.origin.lpNorm<1>() + trees.guest.origin.lpNorm<1>() + offset.lpNorm<1>() + radii;
    error = kDoubleError * magnitude + 4 * trees.skew * radii;
  }

  double reach() const { return radii + error; }

  // Across a very wide gap floats would see every pair of triangles as the nearest. So this draws
  // the guest in along the line of centres, and returns by how much. That shortens all distances
  // alike, to within radii^2 / (2 * the gap that is left).
  double closeWideGap() {
    constexpr double kWidestGap = 500;  // in radii; there that error matches the floats' own
    const double apart = offset.norm();
    if (apart <= kWidestGap * radii) return 0;
    offset *= kWidestGap * radii / apart;
    error = std::min(error, radii / kWidestGap) + radii / (2 * (kWidestGap - 1));
    return apart - kWidestGap * radii;
  }
};

simd::PairSide sideOf(const ObbTree& tree, double unit, const Mat3& rotation, const Vec3& shift) {
  simd::PairSide side{tree.view(), static_cast<float>(unit / tree.scale), {}, {}};
  for (int k = 0; k < 3; ++k) storeFloats(rotation.col(k), side.column[k]);
  storeFloats(unit * shift, side.shift);
  return side;
}

// `unit` turns the meshes' lengths into the kernels'.
simd::TreePair kernelPair(const PlacedTrees& trees, const Spheres& spheres, double unit) {
  const Mat3& rotation = trees.guestToHost.rotation;
  const Mat3 inverse = rotation.transpose();
  const double error = spheres.error + 4 * trees.skew * spheres.offset.lpNorm<1>();
  return {{sideOf(trees.host, unit, inverse, -(inverse * spheres.offset)),
           sideOf(trees.guest, unit, rotation, spheres.offset)},
          static_cast<float>(kFloatError + unit * error)};
}

}  // namespace

void visitOverlaps(const PlacedTrees& trees,
                   FunctionRef<bool(std::uint32_t, std::uint32_t)> visit) {
  const Spheres spheres(trees);
  const double apart = spheres.offset.norm();
  if (apart > spheres.reach()) return;
  simd::walkOverlaps(kernelPair(trees, spheres, 1 / (spheres.reach() + apart)),
                     [&](std::uint32_t host, std::uint32_t guest) {
                       return visit(trees.host.order[host], trees.guest.order[guest]);
                     });
}

void visitNearest(const PlacedTrees& trees, double limit, double enough, PairLimiter visit) {
  Spheres spheres(trees);
  if (spheres.offset.norm() - spheres.reach() > limit) return;
  const double skipped = spheres.closeWideGap();
  const double unit = 1 / (spheres.reach() + spheres.offset.norm());
  const double error = kDoubleError * skipped;  // of the subtraction below
  const auto limitOf = [&](double length) {
    return kernelLimit(length < 0 ? length : unit * (length - skipped + error));
  };
  simd::walkNearest(kernelPair(trees, spheres, unit), limitOf(limit), limitOf(enough),
                    [&](std::uint32_t host, std::uint32_t guest) {
                      return limitOf(visit(trees.host.order[host], trees.guest.order[guest]));
                    });
}

void visitSlide(const PlacedTrees& trees, const Vec3& direction, double margin, double limit,
                PairLimiter visit) {
  Spheres spheres(trees);
  spheres.error += margin;
  const double closest = -spheres.offset.dot(direction);
  if (closest < -spheres.reach() || spheres.offset.cross(direction).norm() > spheres.reach())
    return;
  // The empty part of the way is skipped in double, so that floats see nothing far away.
  const double skipped = std::max(closest - spheres.reach(), 0.0);
  spheres.offset += skipped * direction;

  const double unit = 1 / (spheres.reach() + spheres.offset.norm());
  float velocity[2][3];
  storeFloats(direction, velocity[0]);
  storeFloats(-(trees.guestToHost.rotation.transpose() * direction), velocity[1]);
  simd::walkSlide(kernelPair(trees, spheres, unit), velocity, kernelLimit(unit * (limit - skipped)),
                  [&](std::uint32_t host, std::uint32_t guest) {
                    return kernelLimit(
                        unit * (visit(trees.host.order[host], trees.guest.order[guest]) - skipped));
                  });
}

}  // namespace octobb::tree
