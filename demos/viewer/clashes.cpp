#include "viewer/clashes.h"

#include <octobb/contacts.h>
#include <octobb/parallel.h>
#include <octobb/queries.h>

#include <algorithm>
#include <mutex>

namespace octobb::viewer {
namespace {

// Of the smaller part's diagonal: a micrometre on a 20 mm part, as six decimals of a metre give.
constexpr double kDigitsRounding = 5e-5;
// Of the distance from the origin: two floats, each rounded in three coordinates.
constexpr double kFloatRounding = 2.5e-7;

double tessellationErrorOf(const ClashOptions& options, PartId part) {
  return part < options.tessellationErrors.size() ? options.tessellationErrors[part] : 0;
}

// Parts whose boxes are near enough to matter.
std::vector<PartId> partsNear(const Scene& scene, PartId part, const ClashOptions& options,
                              double greatestError) {
  const double reach =
      std::max(options.clearance, options.toleranceFor(scene, part, part) + greatestError);
  const Box& box = scene.bounds(part);
  return scene.partsInBox({box.min().array() - reach, box.max().array() + reach});
}

double greatestTessellationError(const ClashOptions& options) {
  const std::vector<double>& errors = options.tessellationErrors;
  return errors.empty() ? 0 : *std::max_element(errors.begin(), errors.end());
}

std::optional<Clash> judgePair(const Scene& scene, PartPair pair, const ClashOptions& options) {
  const auto [a, b] = pair;
  const double tolerance = options.toleranceFor(scene, a, b);
  const std::optional<Distance> gap =
      distanceWithin(scene.mesh(a), scene.pose(a), scene.mesh(b), scene.pose(b),
                     std::max(tolerance, options.clearance));
  if (!gap) return {};
  Clash clash{Clash::kTouching, a, b, gap->value, 0, tolerance, gap->pointA, gap->pointB};
  if (gap->value > tolerance) {
    clash.status = Clash::kNear;
    return gap->value < options.clearance ? std::optional(clash) : std::nullopt;
  }
  if (gap->value > 0) return clash;
  const Interference overlap =
      interference(scene.mesh(a), scene.pose(a), scene.mesh(b), scene.pose(b));
  clash.depth = overlap.depth;
  if (overlap.depth > tolerance) {
    clash.status = Clash::kInterfering;
    clash.pointA = clash.pointB = overlap.point;
  }
  return clash;
}

std::vector<Clash> judgePairs(const Scene& scene, const std::vector<PartPair>& pairs,
                              const ClashOptions& options,
                              const std::function<void(double)>& progress) {
  std::vector<Clash> clashes;
  std::size_t done = 0;
  std::mutex mutex;
  parallelFor(pairs.size(), [&](std::size_t i) {
    const std::optional<Clash> clash = judgePair(scene, pairs[i], options);
    const std::lock_guard lock(mutex);
    if (clash) clashes.push_back(*clash);
    if (progress) progress(double(++done) / double(pairs.size()));
  });
  sortWorstFirst(clashes);
  return clashes;
}

}  // namespace

double ClashOptions::toleranceFor(const Scene& scene, PartId a, PartId b) const {
  if (tolerance) return *tolerance;
  const auto size = [&](PartId part) { return scene.mesh(part).bounds().diagonal().norm(); };
  const auto reach = [&](PartId part) { return scene.bounds(part).center().norm() + size(part); };
  return kDigitsRounding * std::min(size(a), size(b)) +
         kFloatRounding * std::min(reach(a), reach(b)) + tessellationErrorOf(*this, a) +
         tessellationErrorOf(*this, b);
}

std::vector<Clash> findClashes(const Scene& scene, const ClashOptions& options,
                               const std::function<void(double)>& progress) {
  const double greatestError = greatestTessellationError(options);
  std::vector<PartPair> pairs;
  for (const PartId a : scene.parts()) {
    for (const PartId b : partsNear(scene, a, options, greatestError)) {
      if (a < b) pairs.push_back({a, b});
    }
    if (pairs.size() > Scene::kMaxNearPairs) {
      throw std::length_error("over 50 million pairs of parts are near; ask for less clearance");
    }
  }
  return judgePairs(scene, pairs, options, progress);
}

std::vector<Clash> findClashes(const Scene& scene, PartId part, const ClashOptions& options) {
  std::vector<PartPair> pairs;
  for (const PartId other : partsNear(scene, part, options, greatestTessellationError(options))) {
    if (other != part) pairs.push_back({std::min(part, other), std::max(part, other)});
  }
  return judgePairs(scene, pairs, options, {});
}

void sortWorstFirst(std::vector<Clash>& clashes) {
  const auto rank = [](const Clash& c) {
    return std::tuple(c.status, c.distance - c.depth, c.a, c.b);
  };
  std::sort(clashes.begin(), clashes.end(),
            [&](const Clash& first, const Clash& second) { return rank(first) < rank(second); });
}

const char* statusName(Clash::Status status) {
  return std::array{"interfering", "touching", "near"}[status];
}

Colour statusColour(Clash::Status status) { return std::array{kRed, kGreen, kAmber}[status]; }

void markClashes(const std::vector<Clash>& clashes, Drawing& drawing) {
  for (Item& item : drawing.items) item.colour = 0.3F * item.colour + 0.7F * kGrey;
  for (auto clash = clashes.rbegin(); clash != clashes.rend(); ++clash) {
    const Colour colour = statusColour(clash->status);
    drawing.items[clash->a].colour = drawing.items[clash->b].colour = colour;
    drawing.dots.push_back({clash->pointA, colour});
    if (clash->status != Clash::kNear) continue;
    drawing.dots.push_back({clash->pointB, colour});
    drawing.lines.push_back({clash->pointA, clash->pointB, kInk});
  }
}

}  // namespace octobb::viewer
