#include "query/whiskers/whisker_cast.h"

#include <octobb/parallel.h>

#include <algorithm>
#include <stdexcept>

#include "query/checks.h"
#include "query/local.h"
#include "tree/walk.h"

namespace octobb {
namespace {

constexpr double kDefaultWhiskerLength = 0.1;  // of the part's size
constexpr double kDefaultWhiskerTouch = 1e-5;  // of the part's size: a hundred float roundings
constexpr int kMaxRefinements = 30;
constexpr double kNoHit = std::numeric_limits<double>::infinity();

// Whiskers that follow each other stand side by side, so one look can clear them all.
class Bundle {
 public:
  static constexpr std::size_t kSize = 32;

  Bundle(const Whisker* first, std::size_t count) {
    for (const Whisker* whisker = first; whisker != first + count; ++whisker) {
      roots_.extend(whisker->root);
      directions_.extend(whisker->direction);
    }
  }

  // Whether a triangle may lie within `margin` of a whisker of this length. `place` is theirs.
  bool mayMeet(const MeshData& mesh, const Pose& place, double length, double margin) const {
    const Vec3 start = place * roots_.center();
    const double across = (start - mesh.tree.origin).norm() + mesh.tree.radius;
    length = std::min(length, across + roots_.diagonal().norm());
    const Vec3 half =
        place.rotation.cwiseAbs() * (roots_.sizes() + length * directions_.sizes()) / 2;
    bool meets = false;
    tree::visitSegment(
        mesh.tree, {start, place.rotation * directions_.center(), length, half.array() + margin},
        [&meets](std::uint32_t) {
          meets = true;
          return -1.0;
        });
    return meets;
  }

 private:
  Box roots_, directions_;
};

// One part's whiskers, cast at any number of others.
class WhiskerCaster {
 public:
  WhiskerCaster(const Whiskers& whiskers, const Pose& pose,
                const std::vector<query::WhiskerTarget>& targets, const WhiskerOptions& options)
      : whiskers_(whiskers), pose_(pose), options_(options) {
    for (const query::WhiskerTarget& target : targets) {
      targets_.push_back({&target.mesh->data(), target.pose.inverse() * pose, target.part,
                          collide(whiskers.mesh(), pose, *target.mesh, target.pose)});
    }
  }

  std::vector<WhiskerReading> cast() const {
    constexpr std::size_t kRun = 512;
    const std::vector<Whisker>& all = whiskers_.all();
    std::vector<WhiskerReading> readings(all.size());
    parallelFor((all.size() + kRun - 1) / kRun, [&](std::size_t run) {
      const std::size_t end = std::min(all.size(), (run + 1) * kRun);
      for (std::size_t i = run * kRun; i < end; i += Bundle::kSize) {
        read(&all[i], std::min(end - i, Bundle::kSize), &readings[i]);
      }
    });
    if (options_.refinements == 0) return readings;
    for (const auto& [a, b] : whiskers_.links()) {
      refine({all[a], readings[a].state}, {all[b], readings[b].state}, options_.refinements,
             readings);
    }
    return readings;
  }

 private:
  struct Target {
    const MeshData* mesh;
    Pose fromWhiskers;
    PartId part;
    bool collides;  // only then can it hold a root
  };

  enum class Roots { kOutside, kWellInside, kUnknown };

  struct Classed {
    Whisker whisker;
    WhiskerClass state;
  };

  void refine(const Classed& a, const Classed& b, int levels,
              std::vector<WhiskerReading>& readings) const {
    if (levels == 0 || a.state == b.state) return;
    const Whisker whisker = query::blend(a.whisker, b.whisker, 0.5);
    read(&whisker, 1, &readings.emplace_back());
    const Classed middle{whisker, readings.back().state};
    refine(a, middle, levels - 1, readings);
    refine(middle, b, levels - 1, readings);
  }

  void read(const Whisker* whiskers, std::size_t count, WhiskerReading* readings) const {
    for (std::size_t i = 0; i < count; ++i) {
      readings[i].root = pose_ * whiskers[i].root;
      readings[i].direction = pose_.rotation * whiskers[i].direction;
    }
    const Bundle bundle(whiskers, count);
    for (const Target& target : targets_) {
      const Pose& place = target.fromWhiskers;
      const Roots roots = rootsOf(bundle, whiskers[0], target);
      if (roots == Roots::kOutside &&
          !bundle.mayMeet(*target.mesh, place, options_.length, 2 * options_.tolerance)) {
        continue;
      }
      for (std::size_t i = 0; i < count; ++i) {
        const Vec3 root = place * whiskers[i].root;
        const Vec3 direction = place.rotation * whiskers[i].direction;
        if (!mayReach(target.mesh->tree.bounds, root, direction)) continue;
        const double residual = residualOf(*target.mesh, roots, root, direction);
        if (residual >= readings[i].residual) continue;
        readings[i].residual = residual;
        readings[i].state = classOf(residual);
        readings[i].part = target.part;
      }
    }
  }

  bool mayReach(const Box& bounds, const Vec3& root, const Vec3& direction) const {
    const Vec3 way = std::min(options_.length, 4 * kMaxCoordinate) * direction;
    const Vec3 beyond =
        (bounds.min() - root - way.cwiseMax(0)).cwiseMax(root + way.cwiseMin(0) - bounds.max());
    return beyond.maxCoeff() <= 2 * options_.tolerance;
  }

  Roots rootsOf(const Bundle& bundle, const Whisker& any, const Target& target) const {
    if (!target.collides) return Roots::kOutside;
    if (bundle.mayMeet(*target.mesh, target.fromWhiskers, 0, options_.tolerance)) {
      return Roots::kUnknown;
    }
    const bool isInside = query::holdsPoint(*target.mesh, target.fromWhiskers * any.root);
    return isInside ? Roots::kWellInside : Roots::kOutside;
  }

  double residualOf(const MeshData& mesh, Roots roots, const Vec3& root,
                    const Vec3& direction) const {
    const double tolerance = options_.tolerance;
    if (roots == Roots::kWellInside || (roots == Roots::kUnknown && query::holdsPoint(mesh, root) &&
                                        isWellInside(mesh, root, direction))) {
      const std::optional<RayHit> exit =
          query::nearestHit(mesh, {root - tolerance * direction, -direction});
      if (exit) return -exit->distance - tolerance;
    }
    // Starting behind the root finds a surface that rounding has put there. An open surface has no
    // back by which a whisker would leave.
    const std::optional<RayHit> hit =
        query::nearestHit(mesh, {root - tolerance * direction, direction,
                                 options_.length + tolerance, mesh.solid().report.closed});
    return hit ? hit->distance - tolerance : kNoHit;
  }

  // A root on the surface is inside if that surface faces its own way: the two walls coincide.
  bool isWellInside(const MeshData& mesh, const Vec3& root, const Vec3& direction) const {
    constexpr double kSameWayCosine = 0.999;
    const std::optional<SurfacePoint> wall = query::nearestPoint(mesh, root, options_.tolerance);
    return !wall || (wall->normal.dot(direction) > kSameWayCosine &&
                     query::holdsPoint(mesh, root - 2 * options_.tolerance * direction) &&
                     !query::nearestPoint(mesh, root - 4 * options_.tolerance * direction,
                                          2 * options_.tolerance));
  }

  WhiskerClass classOf(double residual) const {
    if (residual == kNoHit) return WhiskerClass::kFree;
    if (residual > options_.tolerance) return WhiskerClass::kNear;
    return residual < -options_.tolerance ? WhiskerClass::kInterfering : WhiskerClass::kTouching;
  }

  const Whiskers& whiskers_;
  const Pose& pose_;
  const WhiskerOptions& options_;
  std::vector<Target> targets_;
};

// Sums directions, and knows how much has cancelled.
class DirectionSum {
 public:
  void add(const Vec3& direction, double weight) {
    sum_ += weight * direction;
    weight_ += weight;
  }
  Vec3 mean() const {
    constexpr double kLeastAgreement = 1e-6;
    return sum_.norm() > kLeastAgreement * weight_ ? sum_.normalized() : Vec3::Zero();
  }

 private:
  Vec3 sum_ = Vec3::Zero();
  double weight_ = 0;
};

void summarise(WhiskerReport& report, const query::WhiskerTarget& first,
               const std::vector<query::WhiskerTarget>& targets, double tolerance) {
  DirectionSum out;
  DirectionSum away;
  for (const WhiskerReading& reading : report.readings) {
    if (reading.state == WhiskerClass::kFree) continue;
    const double sign = reading.swapped ? -1 : 1;
    const double gap = std::max(reading.residual, 0.0);
    report.state = std::max(report.state, reading.state);
    report.clearance = std::min(report.clearance, gap);
    if (reading.state != WhiskerClass::kInterfering) {
      away.add(-sign * reading.direction, 1 / ((gap + tolerance) * (gap + tolerance)));
      continue;
    }
    const auto isHolder = [&](const query::WhiskerTarget& t) { return t.part == reading.part; };
    const query::WhiskerTarget& holder =
        reading.swapped ? first : *std::find_if(targets.begin(), targets.end(), isHolder);
    const SurfacePoint surface = closestPoint(*holder.mesh, holder.pose, reading.root);
    report.depth = std::max(report.depth, surface.distance);
    // Only a whisker that points into the surface says which way the parts came together.
    const double facing = std::max(-surface.normal.dot(reading.direction), 1e-3);
    out.add(sign * (surface.point - reading.root).normalized(), facing * surface.distance);
  }
  report.wayOut = (report.state == WhiskerClass::kInterfering ? out : away).mean();
}

}  // namespace

WhiskerOptions query::resolved(const WhiskerOptions& options, const Mesh& first) {
  checkLength(options.length, "the whiskers' length");
  checkAmount(options.tolerance, "the whiskers' tolerance");
  if (options.refinements < 0 || options.refinements > kMaxRefinements) {
    throw std::invalid_argument("the whiskers' refinements must lie between 0 and 30");
  }
  const double size = first.bounds().sizes().norm();
  return {options.length > 0 ? options.length : kDefaultWhiskerLength * size,
          options.tolerance > 0 ? options.tolerance : kDefaultWhiskerTouch * size,
          options.refinements};
}

WhiskerReport query::castAt(const Whiskers& whiskers, const Pose& pose,
                            const std::vector<WhiskerTarget>& targets,
                            const WhiskerOptions& options) {
  WhiskerReport report;
  report.readings = WhiskerCaster(whiskers, pose, targets, options).cast();
  const WhiskerTarget first{&whiskers.mesh(), pose};
  for (const WhiskerTarget& target : targets) {
    if (target.whiskers == nullptr) continue;
    for (WhiskerReading& reading :
         WhiskerCaster(*target.whiskers, target.pose, {first}, options).cast()) {
      reading.swapped = true;
      reading.part = target.part;
      report.readings.push_back(reading);
    }
  }
  summarise(report, first, targets, options.tolerance);
  return report;
}

WhiskerReport castWhiskers(const Whiskers& a, const Pose& poseA, const Mesh& b, const Pose& poseB,
                           const WhiskerOptions& options) {
  return query::castAt(a, poseA, {{&b, poseB}}, query::resolved(options, a.mesh()));
}

WhiskerReport castWhiskers(const Whiskers& a, const Pose& poseA, const Whiskers& b,
                           const Pose& poseB, const WhiskerOptions& options) {
  return query::castAt(a, poseA, {{&b.mesh(), poseB, 0, &b}}, query::resolved(options, a.mesh()));
}

}  // namespace octobb
