#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <octobb/whiskers.h>

#include "benchmarks/measure/race.h"
#include "benchmarks/measure/report.h"
#include "benchmarks/peers/bullet_triangles.h"
#include "benchmarks/sections/sections.h"

namespace octobb::benchmarks {
namespace {

constexpr std::size_t kRays = 2000;
constexpr double kSameHit = 1e-4;  // of the part's diagonal: Bullet works in floats

class BvhCaster {
 public:
  explicit BvhCaster(const parts::Part& part) : triangles_(part), shape_(&triangles_, true) {}

  /// The distance to the nearest hit, or the ray's length.
  double cast(const Ray& ray) {
    Nearest nearest(toBtVector(ray.origin),
                    toBtVector(ray.origin + ray.maxDistance * ray.direction),
                    ray.skipBackFaces ? Nearest::kF_FilterBackfaces : Nearest::kF_None);
    shape_.performRaycast(&nearest, nearest.m_from, nearest.m_to);
    return nearest.m_hitFraction * ray.maxDistance;
  }

 private:
  struct Nearest : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;
    btScalar reportHit(const btVector3& /*normal*/, btScalar fraction, int /*part*/,
                       int /*triangle*/) override {
      return fraction;
    }
  };

  BulletTriangles triangles_;
  btBvhTriangleMeshShape shape_;
};

RaceResult raceSingleRays(const Mesh& mesh, BvhCaster& bvh) {
  const std::vector<Ray> rays = raysAt(mesh, kRays);
  const auto ours = [&](std::size_t i) {
    const auto hit = castRay(mesh, {}, rays[i]);
    return hit ? hit->distance : rays[i].maxDistance;
  };
  return race(rays.size(), {ours, [&](std::size_t i) { return bvh.cast(rays[i]); }});
}

// The answer is the least residual length.
RaceResult raceWhiskers(const Whiskers& whiskers, const std::vector<Pose>& poses, const Mesh& mesh,
                        BvhCaster& bvh) {
  const double length = sizeOf(whiskers.mesh()) / 10;
  const auto ours = [&](std::size_t i) {
    return std::min(length, castWhiskers(whiskers, poses[i], mesh, {}, {length}).clearance);
  };
  const auto theirs = [&](std::size_t i) {
    double least = length;
    for (const auto& [root, direction] : whiskers.all()) {
      least =
          std::min(least, bvh.cast({poses[i] * root, poses[i].rotation * direction, length, true}));
    }
    return least;
  };
  return race(poses.size(), {ours, theirs});
}

}  // namespace

void raceRays(const std::vector<NamedPart>& files) {
  printHeading("Rays and whiskers against btBvhTriangleMeshShape",
               "Rays go from all sides through the second part's box. Whiskers stand on the first "
               "part, close to the second, and Bullet casts one ray for each. Parts are scaled to "
               "a size of 100, since Bullet pads its tree by a fixed length.");
  Table table{{"parts", "triangles hit", "query", "octobb", "Bullet", "gain", "same answer"}};
  for (Workload& workload : workloads(files)) {
    const double scale = 100 / sizeOf(workload.b);
    for (Pose& pose : workload.clear) pose.position *= scale;
    const parts::Part target = workload.b.scaled(scale);
    const Mesh mesh = target.mesh();
    BvhCaster bvh(target);
    const auto addRow = [&](const std::string& query, const RaceResult& result) {
      const auto& [seconds, answers] = result;
      std::size_t same = 0;
      for (std::size_t i = 0; i < answers[0].size(); ++i) {
        if (std::abs(answers[0][i] - answers[1][i]) <= kSameHit * sizeOf(mesh)) ++same;
      }
      table.push_back({workload.name, std::to_string(target.triangles.size()), query,
                       formatTime(seconds[0]), formatTime(seconds[1]),
                       formatGain(seconds[1], seconds[0]),
                       format("%zu of %zu", same, answers[0].size())});
    };
    addRow("one ray", raceSingleRays(mesh, bvh));
    const Whiskers whiskers(workload.a.scaled(scale));
    addRow(format("%zu whiskers", whiskers.all().size()),
           raceWhiskers(whiskers, workload.clear, mesh, bvh));
  }
  printMarkdown(table);
}

}  // namespace octobb::benchmarks
