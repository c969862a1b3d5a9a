#include "assembly/removal/touches.h"

#include <algorithm>
#include <cmath>

#include "parallel/collect_in_order.h"
#include "query/local.h"

namespace octobb::assembly {
namespace {

// The face that a whisker runs into or, if its root is inside, the face that it has gone through.
std::optional<RayHit> faceMetBy(const MeshData& mesh, const Whisker& whisker, double length) {
  std::optional<RayHit> hit = query::nearestHit(mesh, {whisker.root, whisker.direction, length});
  if (!hit || hit->normal.dot(whisker.direction) < 0) return hit;
  if (mesh.solid().report.closed) {
    hit = query::nearestHit(mesh, {whisker.root, -whisker.direction, length});
    // A root that is much nearer to another face came in through that one.
    const bool sideways = hit && query::nearestPoint(mesh, whisker.root, hit->distance / 2);
    return sideways ? std::nullopt : hit;
  }
  hit->normal = -hit->normal;
  return hit;
}

void feelOneWay(const Whiskers& whiskers, const Pose& pose, const Body& target, bool onPart,
                double length, double count, std::vector<Touch>& touches) {
  constexpr std::size_t kLeastRun = 256;
  const Pose toTarget = target.pose.inverse() * pose;
  const Box& bounds = target.mesh.bounds();
  std::vector<Whisker> near;
  for (const Whisker& whisker : whiskers.all()) {
    const Whisker moved{toTarget * whisker.root, toTarget.rotation * whisker.direction};
    Box reach(moved.root);
    if (bounds.intersects(reach.extend(moved.root + length * moved.direction))) {
      near.push_back(moved);
    }
  }
  const double share = count / static_cast<double>(near.size() + 1);
  const Mat3 toWorld = (onPart ? 1 : -1) * target.pose.rotation;
  const std::vector<Touch> felt =
      collectInOrder<Touch>(near.size(), kLeastRun, [&](std::size_t i, std::vector<Touch>& out) {
        if (!isKept(i, share)) return;
        const std::optional<RayHit> hit = faceMetBy(target.mesh.data(), near[i], length);
        if (!hit) return;
        out.push_back({target.pose * near[i].root, toWorld * hit->normal,
                       -(toWorld * near[i].direction), hit->normal.dot(near[i].root - hit->point),
                       onPart});
      });
  touches.insert(touches.end(), felt.begin(), felt.end());
}

}  // namespace

bool isKept(std::size_t index, double share) {
  constexpr double kGoldenRatio = 0.6180339887498949;
  const double place = kGoldenRatio * static_cast<double>(index);
  return place - std::floor(place) < share;
}

std::vector<Touch> feel(const Workspace& space, const Pose& motion, double length, int count) {
  const Body part = space.at(motion);
  const std::vector<Obstacle> obstacles = space.obstaclesIn(sweptBounds(part, {}), length);
  // Few of many neighbours guide the part, so each keeps more than its share.
  const double each = count / std::sqrt(static_cast<double>(obstacles.size()));
  std::vector<Touch> touches;
  for (const Obstacle& other : obstacles) {
    feelOneWay(space.whiskersOf(part.mesh), part.pose, other.body, true, length, each, touches);
    feelOneWay(space.whiskersOf(other.body.mesh), other.body.pose, part, false, length, each,
               touches);
  }
  constexpr std::size_t kTestsATouch = 8;
  space.spend(kTestsATouch * touches.size());
  return touches;
}

}  // namespace octobb::assembly
