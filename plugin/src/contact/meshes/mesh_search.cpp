#include "contact/meshes/mesh_search.h"

#include <octobb/queries.h>

#include <limits>

#include "contact/meshes/far_side.h"
#include "contact/motion/moment.h"

namespace octobb::contact {
namespace {

// Count. Each round of sounding can show an overlap to be eight times deeper.
constexpr int kSoundingRounds = 4;
// Multiple of the bound down to which contacts are suspected of being real.
constexpr double kSuspectFactor = 4;
// Share of the bound. A proven depth above it leaves too little room for the deepest contact.
constexpr double kCrowdedBound = 0.7;
// Share of size. A resting pair keeps its list of features until it has moved this far.
constexpr double kRestingSkin = 3e-3;
// Shares of size: the skin that is first tried round a pair that is clear, and the thickest.
constexpr double kFirstClearSkin = 0.03;
constexpr double kMostClearSkin = 0.5;

// The furthest that any point of the smaller body has moved between two placements.
double driftBetween(const Step& step, const Pose& before) {
  const Pose& now = step.ofA.place;
  const Vec3 own = now.rotation.transpose() * (step.middle - now.position);
  // The Frobenius norm of the difference is the root of two times the angle between them.
  const double angle = (now.rotation - before.rotation).norm() / std::sqrt(2.0);
  return (now.rotation * own + now.position - before * own).norm() + angle * step.size;
}

double boundOf(const Step& step, double overlap) {
  return kDepthFactor * std::max(overlap, step.negligibleOverlap) + step.rim;
}

// Measures the overlap where a convex edge is near. Any overlap shows there, but only one that is
// deeper than the slop is worth its whole contour.
double measureOverlap(const MeshPair& pair, const simd::TreePair& trees,
                      const std::vector<simd::LeafPair>& leaves, std::vector<Crossing>& contour) {
  thread_local std::vector<simd::IdPair> faces;
  thread_local std::vector<simd::LeafPair> allLeaves;
  simd::filterCrossings(trees, leaves, static_cast<float>(pair.step.negligibleOverlap), faces);
  const double overlap = traceContour(pair, faces, contour);
  if (overlap <= pair.step.slop) return overlap;
  const simd::TreePair still = pair.trees(false);
  simd::findLeafPairs(still, {0, simd::LeafSearch::kNoLimit, false}, allLeaves);
  simd::filterCrossings(still, allLeaves, 0, faces);
  return traceContour(pair, faces, contour);
}

// The nearest points may be two corners or two edges, which make no contact of their own.
void addNearestPoints(const MeshPair& pair, double reach, std::vector<Contact>& candidates) {
  if (pair.step.settings.reach == 0 && !candidates.empty()) return;
  const Pose place = pair.rigidPlace();
  const std::optional<Distance> gap = distanceWithin(pair.meshOfA, place, pair.meshOfB, {}, reach);
  const auto asNear = [&](const Contact& c) { return c.distance <= gap->value + pair.step.rim; };
  if (!gap || (gap->value == 0 && pair.hasRoom()) ||
      std::any_of(candidates.begin(), candidates.end(), asNear)) {
    return;
  }
  const SurfacePoint onA = closestPoint(pair.meshOfA, place, gap->pointA);
  const SurfacePoint onB = closestPoint(pair.meshOfB, {}, gap->pointB);
  Vec3 normal = gap->value > 0 ? gap->pointA - gap->pointB : onB.normal - onA.normal;
  if (normal.isZero(0)) normal = onB.normal.isZero(0) ? Vec3::UnitZ() : onB.normal;
  Contact& contact = candidates.emplace_back(
      planeContact(pair.step.ofA, gap->pointA, normal.normalized(), gap->value));
  contact.triangleA = onA.triangle;
  contact.triangleB = onB.triangle;
}

// Two sheets touch a little before their triangles do. Nearer than that, both their sides make
// contacts. The one with a gap is right or, where they coincide, the one that is pressed.
void keepApart(const Step& step, double spacing, std::vector<Contact>& candidates) {
  const Vec3 pressed =
      (step.ofA.velocity.at(step.middle) + step.ofA.push.at(step.middle)).normalized();
  Vec3 front = Vec3::Zero();
  double best = -spacing;
  for (const Contact& contact : candidates) {
    const double merit = contact.distance - step.rim * contact.normal.dot(pressed);
    if (contact.distance > spacing || merit <= best) continue;
    best = merit;
    front = contact.normal;
  }
  const auto isBehind = [&](const Contact& contact) {
    return contact.distance <= step.rim && contact.normal.dot(front) < -kSameFaceCosine;
  };
  candidates.erase(std::remove_if(candidates.begin(), candidates.end(), isBehind),
                   candidates.end());
  for (Contact& contact : candidates) {
    contact.distance -= spacing;
    contact.onB += spacing * contact.normal;
  }
}

}  // namespace

Findings MeshSearch::run(const Step& step, const MeshSurface& a, const MeshSurface& b,
                         const std::vector<Contact>& held, std::vector<Contact>& candidates) {
  const bool areSheets = !a.surface->isSolid && !b.surface->isSolid && step.settings.lookAhead;
  const double spacing = areSheets ? kSheetSpacing * step.slop : 0;
  const double wanted = step.wantedReach() + spacing;
  const double drift =
      last_ ? driftBetween(step, last_->place) : std::numeric_limits<double>::infinity();
  const bool serves = last_ && stillServes(step, wanted, drift);
  recovery_.remember(step, held);
  if (serves && last_->isClear) return {wanted, 0};

  const MeshPair pair(step, a, b);
  thread_local std::vector<Crossing> contour;
  if (last_ && last_->isClear && drift < 2 * (last_->wanted + last_->skin) &&
      isWellClear(pair, wanted)) {
    return {wanted, 0};
  }
  if (!serves || !pairKeptFeatures(pair, drift, candidates)) {
    walk(pair, wanted, drift, contour, candidates);
    recovery_.review(pair, contour, last_->overlap, !held.empty(), candidates);
    if (!recovery_.isShallow()) last_->skin = 0;
  }
  if (last_->reach < last_->wanted) feelFarSide(pair, wanted, candidates);
  if (!step.settings.lookAhead) addNearestPoints(pair, wanted, candidates);
  if (areSheets) keepApart(step, spacing, candidates);
  return {last_->reach, last_->overlap};
}

void MeshSearch::forget() {
  last_.reset();
  budget_ = {};
  recovery_ = {};
}

bool MeshSearch::stillServes(const Step& step, double wanted, double drift) const {
  if (drift >= last_->skin || wanted >= last_->wanted + last_->skin) return false;
  return drift + (step.ofA.velocity - last_->velocity).mostWithin(step.middle, step.size) +
             (step.ofA.push - last_->push).mostWithin(step.middle, step.size) <
         last_->skin;
}

// False if one of them has sunk so far that the overlap must be measured again.
bool MeshSearch::pairKeptFeatures(const MeshPair& pair, double drift,
                                  std::vector<Contact>& candidates) const {
  thread_local std::vector<Suspect> suspects;
  suspects.clear();
  const Window window{last_->reach, last_->bound, pair.step.mostSine(last_->reach)};
  pairFeatures(pair, window, last_->bound + drift, features_, candidates, suspects);
  return suspects.empty();
}

// Most pairs of a pile are far from touching. A thick skin spares them a walk for many steps.
bool MeshSearch::isWellClear(const MeshPair& pair, double wanted) {
  const Step& step = pair.step;
  const double skin = clearShare_ * step.size;
  if (skin < step.slop + 2 * step.ofA.velocity.mostWithin(step.middle, step.size)) {
    clearShare_ = std::min(kMostClearSkin, 1.25 * clearShare_);
    return false;
  }
  thread_local std::vector<simd::LeafPair> leaves;
  const simd::LeafSearch none{static_cast<float>(wanted + 2 * skin), 0, true};
  const bool isClear = simd::findLeafPairs(pair.trees(true), none, leaves);
  clearShare_ = std::clamp(clearShare_ * (isClear ? 1.5 : 0.25), kLeastSlop, kMostClearSkin);
  if (isClear) {
    last_ = Walk{step.ofA.place,
                 step.ofA.velocity,
                 step.ofA.push,
                 wanted,
                 wanted,
                 0,
                 last_->bound,
                 skin,
                 true};
  }
  return isClear;
}

void MeshSearch::walk(const MeshPair& pair, double wanted, double drift,
                      std::vector<Crossing>& contour, std::vector<Contact>& candidates) {
  thread_local std::vector<simd::LeafPair> leaves, deepLeaves;
  thread_local std::vector<Suspect> suspects;
  const Step& step = pair.step;
  const double travel = step.ofA.velocity.mostWithin(step.middle, step.size);
  const double aside = step.rim + step.ofA.push.mostWithin(step.middle, step.size);
  double skin =
      std::max(step.slop, std::min(kRestingSkin * step.size, last_ ? last_->reach / 2 : 0));
  if (travel > skin / 2 || !step.settings.lookAhead || budget_.isSampling()) skin = 0;
  if (!last_) clearShare_ = kFirstClearSkin;

  const simd::TreePair trees = pair.trees(true);
  const double leastMargin = boundOf(step, step.slop);
  double reach = budget_.gather(step, trees, wanted, leastMargin, skin, leaves);
  double overlap = measureOverlap(pair, trees, leaves, contour);
  const bool unwatched = !last_ || drift > 2 * (last_->wanted + last_->skin) ||
                         last_->overlap > std::max(step.slop, reach / 2);
  if (unwatched && overlap <= step.slop) {
    overlap = std::max(overlap, findHiddenOverlap(pair, leaves, contour));
  }

  // An overlap deepens no faster than the bodies move.
  const double deepestPossible = drift + (last_ ? last_->bound : 0);
  double bound = boundOf(step, overlap);
  for (int round = 1;; ++round) {
    if (const double needed = 1.5 * bound; bound > std::max(reach, leastMargin)) {
      const simd::LeafSearch deeper{static_cast<float>(needed + skin), kDeepLeafPairBudget, true};
      if (simd::findLeafPairs(trees, deeper, deepLeaves)) leaves.swap(deepLeaves);
      if (step.settings.lookAhead) reach = needed;
    }
    const Window window{reach, bound, step.mostSine(std::max(reach, bound))};
    const double depth =
        std::max(bound, std::min(std::max(reach, kSuspectFactor * bound), deepestPossible));
    const auto f = [](double value) { return static_cast<float>(value); };
    budget_.filter(trees, leaves,
                   {f(reach), f(depth), f(bound + skin), f(aside), f(kConeSine), f(window.mostSine),
                    f(skin), f(skin / step.size)},
                   step.negligibleOverlap, features_);
    candidates.clear();
    suspects.clear();
    pairFeatures(pair, window, depth, features_, candidates, suspects);
    const double proven = soundSuspects(pair, suspects);
    if (proven <= kCrowdedBound * bound || round == kSoundingRounds) break;
    overlap = proven;
    bound = boundOf(step, overlap);
  }
  budget_.noteCandidates(candidates.size(), reach);
  if (overlap > step.slop && pushBarePatches(pair, contour, bound, candidates)) skin = 0;
  const bool isClear = leaves.empty() && contour.empty() && reach >= wanted;
  last_ =
      Walk{step.ofA.place, step.ofA.velocity, step.ofA.push, wanted, reach, overlap, bound, skin,
           isClear};
}

}  // namespace octobb::contact
