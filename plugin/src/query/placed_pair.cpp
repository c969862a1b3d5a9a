#include "query/placed_pair.h"

#include <algorithm>

#include "query/checks.h"
#include "query/local.h"
#include "tree/precision.h"
#include "tree/walk.h"

namespace octobb::query {
namespace {

// An order on placed meshes: the larger first, then by whatever tells them apart.
bool makesBetterHost(const MeshData& a, const Pose& poseA, const MeshData& b, const Pose& poseB) {
  if (a.tree.scale != b.tree.scale) return a.tree.scale < b.tree.scale;
  // A mesh that stands as it was made hosts the other with no rounding but that of its pose.
  const auto keyOf = [](const MeshData& mesh, const Pose& pose) {
    std::array<double, 20> key{-pose.rotation.trace(), pose.position.squaredNorm()};
    double* next = std::copy_n(pose.position.data(), 3, &key[2]);
    next = std::copy_n(pose.rotation.data(), 9, next);
    next = std::copy_n(mesh.tree.bounds.min().data(), 3, next);
    std::copy_n(mesh.tree.bounds.max().data(), 3, next);
    return key;
  };
  return keyOf(a, poseA) <= keyOf(b, poseB);
}

Pose relativePose(const Pose& host, const Pose& guest) {
  Pose relative;
  // Parts that are turned alike keep their faces exactly parallel.
  if (host.rotation != guest.rotation)
    relative.rotation = host.rotation.transpose() * guest.rotation;
  relative.position = host.rotation.transpose() * (guest.position - host.position);
  return relative;
}

// Whether a point may lie in both the axis-aligned and the oriented box of the whole tree.
bool isInRootBoxes(const tree::ObbTree& tree, const Vec3& point) {
  if (!tree.bounds.contains(point)) return false;
  const simd::Obb& box = tree.rootBox;
  const Vec3 offset =
      (point - tree.origin) * tree.scale - Vec3(box.centre[0], box.centre[1], box.centre[2]);
  for (int i = 0; i < 3; ++i) {
    const Vec3 axis(box.axis[i][0], box.axis[i][1], box.axis[i][2]);
    if (std::abs(axis.dot(offset)) > box.half[i] + tree::kFloatError) return false;
  }
  return true;
}

// A shell of `inner` that passes the test. Only shells with an extreme near `outer` need be tried.
template <class Test>
const ShellExtremes* findShell(const MeshData& outer, const MeshData& inner,
                               const Pose& innerToOuter, const Test& test) {
  if (!outer.solid().report.closed) return nullptr;
  const Solid& solid = inner.solid();
  if (!solid.shellTree) {
    const auto found = std::find_if(solid.shells.begin(), solid.shells.end(), test);
    return found == solid.shells.end() ? nullptr : &*found;
  }
  const Pose toInner = innerToOuter.inverse();
  const Vec3 half = toInner.rotation.cwiseAbs() * outer.tree.bounds.sizes() / 2;
  const ShellExtremes* found = nullptr;
  tree::visitSegment(*solid.shellTree, {toInner * outer.tree.origin, Vec3::Zero(), 0, half},
                     [&](std::uint32_t span) {
                       if (test(solid.shells[span / 2])) found = &solid.shells[span / 2];
                       return found != nullptr ? -1.0 : 0.0;
                     });
  return found;
}

// A vertex of `inner`, in its own frame. Each shell is wholly inside or wholly outside.
std::optional<Vec3> heldVertex(const MeshData& outer, const MeshData& inner,
                               const Pose& innerToOuter) {
  const auto mayBeHeld = [&](std::uint32_t vertex) {
    return isInRootBoxes(outer.tree, innerToOuter * inner.vertices[vertex]);
  };
  const ShellExtremes* held =
      findShell(outer, inner, innerToOuter, [&](const ShellExtremes& shell) {
        return std::all_of(shell.begin(), shell.end(), mayBeHeld) &&
               holdsPoint(outer, innerToOuter * inner.vertices[shell[0]]);
      });
  if (held == nullptr) return std::nullopt;
  return inner.vertices[held->front()];
}

bool hasVertexSunkIn(const MeshData& outer, const MeshData& inner, const Pose& innerToOuter,
                     double depth) {
  const auto isSunk = [&](std::uint32_t vertex) {
    return holdsDeeperThan(outer, innerToOuter * inner.vertices[vertex], depth);
  };
  const auto hasSunk = [&](const ShellExtremes& shell) {
    return std::any_of(shell.begin(), shell.end(), isSunk);
  };
  return findShell(outer, inner, innerToOuter, hasSunk) != nullptr;
}

}  // namespace

PlacedPair::PlacedPair(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB)
    : hostIsA_(makesBetterHost(a.data(), poseA, b.data(), poseB)),
      host_(hostIsA_ ? a.data() : b.data()),
      guest_(hostIsA_ ? b.data() : a.data()),
      hostPose_(hostIsA_ ? poseA : poseB),
      trees_{host_.tree, guest_.tree, relativePose(hostPose_, hostIsA_ ? poseB : poseA),
             checkPose(poseA, "poseA")} {
  trees_.skew += checkPose(poseB, "poseB");
}

// Spares meshes that are far apart from working out whether they are solids.
bool PlacedPair::boundsMayOverlap() const {
  const Pose& pose = trees_.guestToHost;
  const Vec3 offset = pose * guest_.tree.origin - host_.tree.origin;
  const Vec3 sides =
      host_.tree.bounds.sizes() + pose.rotation.cwiseAbs() * guest_.tree.bounds.sizes();
  return (2 * offset.array().abs() <= sides.array()).all();
}

std::optional<Vec3> PlacedPair::heldPoint() const {
  if (!boundsMayOverlap()) return std::nullopt;
  const Pose& pose = trees_.guestToHost;
  if (const auto vertex = heldVertex(host_, guest_, pose)) return pose * *vertex;
  return heldVertex(guest_, host_, pose.inverse());
}

bool PlacedPair::hasSunkVertex(double depth) const {
  const Pose& pose = trees_.guestToHost;
  return hasVertexSunkIn(host_, guest_, pose, depth) ||
         hasVertexSunkIn(guest_, host_, pose.inverse(), depth);
}

}  // namespace octobb::query
