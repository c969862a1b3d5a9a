#include "benchmarks/sections/workloads.h"

#include <stdexcept>

#include "benchmarks/measure/dice.h"
#include "scenes/parts/parts.h"

namespace octobb::benchmarks {
namespace {

constexpr std::size_t kPoses = 64;
constexpr double kNearMiss = 0.005;  // of the smaller part's diagonal

Vec3 anyPointOn(const Mesh& mesh, Dice& dice) {
  const auto last = double(mesh.triangles().size() - 1);
  const auto& [a, b, c] = mesh.triangles()[std::size_t(std::abs(dice.any()) * last)];
  return (mesh.vertices()[a] + mesh.vertices()[b] + mesh.vertices()[c]) / 3;
}

// A finely cut part in the hollow of a coarse one.
Workload lyingInBin(const std::string& name, const parts::Part& part) {
  const Mesh mover = part.mesh();
  const double size = sizeOf(mover), gap = kNearMiss * size;
  Workload workload{name, part, parts::bin(Vec3(3, 3, 1) * size, size / 20, size / 4), {}, {}};
  const Mesh bin = workload.b.mesh();
  Dice dice;
  for (std::size_t i = 0; i < kPoses; ++i) {
    Pose pose{dice.rotation(), size * (dice.inCube() / 2 + 2 * Vec3::UnitZ())};
    pose.position.z() -= freeTravel(mover, pose, -Vec3::UnitZ(), bin, {}) - gap;
    workload.clear.push_back(pose);
    if (i % 2 == 1) pose.position.z() -= 2 * gap;
    workload.mixed.push_back(pose);
  }
  return workload;
}

void addProjectWorkloads(std::vector<Workload>& all, int scale) {
  using parts::kMm;
  parts::Gear spur;
  spur.flankSegments = scale == 1 ? 6 : 70;
  const parts::Part link =
      parts::chainLink(24 * kMm, 11 * kMm, 4 * kMm, int(100 * std::sqrt(scale)));
  all.push_back(nutOnBolt(48 * scale));
  all.push_back(meetingAtRandom("pliers, gear", parts::pliers(160 * kMm, 96 * scale), gear(spur)));
  all.push_back(meetingAtRandom("chain links", link, link));
  all.push_back(lyingInBin("chain link, bin", link));
}

}  // namespace

double sizeOf(const Mesh& mesh) { return mesh.bounds().diagonal().norm(); }

Workload meetingAtRandom(const std::string& name, const parts::Part& a, const parts::Part& b) {
  Workload workload{name, a, b, {}, {}};
  const Mesh mover = a.mesh();
  const Mesh target = b.mesh();
  const double gap = kNearMiss * std::min(sizeOf(mover), sizeOf(target));
  Dice dice;
  for (std::size_t tries = 0; tries < 10 * kPoses && workload.clear.size() < kPoses; ++tries) {
    const Vec3 way = dice.direction();
    Pose pose{dice.rotation(), anyPointOn(target, dice)};
    pose.position -= pose.rotation * anyPointOn(mover, dice);
    pose.position -= 2 * (sizeOf(mover) + sizeOf(target)) * way;
    const double travel = freeTravel(mover, pose, way, target, {});
    if (!std::isfinite(travel)) continue;
    const double past = workload.clear.size() % 2 == 0 ? -gap : gap;
    workload.mixed.push_back({pose.rotation, pose.position + (travel + past) * way});
    workload.clear.push_back({pose.rotation, pose.position + (travel - gap) * way});
  }
  if (workload.clear.empty()) throw std::invalid_argument(name + " has no surface to meet");
  return workload;
}

Workload nutOnBolt(int segments) {
  using parts::kMm;
  parts::Thread thread;
  thread.segments = segments;
  Workload workload{"M10 nut, bolt", parts::nut(thread), parts::bolt(thread, 25 * kMm), {}, {}};
  Dice dice;
  for (std::size_t i = 0; i < kPoses; ++i) {
    Pose pose = parts::nutPose(thread, (8 + 7 * dice.any()) * kMm);
    pose.position += thread.clearance / 10 * dice.inCube();
    workload.clear.push_back(pose);
    if (i % 2 == 1) pose.position.x() += 1.3 * thread.clearance;
    workload.mixed.push_back(pose);
  }
  return workload;
}

std::vector<Workload> workloads(const std::vector<NamedPart>& files) {
  std::vector<Workload> all;
  all.reserve(files.size());
  for (const auto& [name, part] : files) all.push_back(meetingAtRandom(name, part, part));
  if (files.empty()) {
    addProjectWorkloads(all, 1);
    addProjectWorkloads(all, 10);
  }
  return all;
}

std::vector<Ray> raysAt(const Mesh& mesh, std::size_t count) {
  Dice dice;
  std::vector<Ray> rays;
  const Box& box = mesh.bounds();
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 aim = box.center() + box.sizes().cwiseProduct(dice.inCube()) / 2;
    const Vec3 way = dice.direction();
    rays.push_back({aim - sizeOf(mesh) * way, way, 2 * sizeOf(mesh)});
  }
  return rays;
}

}  // namespace octobb::benchmarks
