#include "contact/mesh_search.h"

#include <octobb/queries.h>

#include "contact/far_side.h"
#include "contact/moment.h"

namespace octobb::contact {
namespace {

constexpr std::size_t kUnlimited = std::numeric_limits<std::size_t>::max();
// Count. Each round of sounding can show an overlap to be eight times deeper.
constexpr int kSoundingRounds = 4;
// Multiple of the bound down to which contacts are suspected of being real.
constexpr double kSuspectFactor = 4;
// Share of the bound. A proven depth above it leaves too little room for the deepest contact.
constexpr double kCrowdedBound = 0.7;
// Factors by which a shortened reach grows back, and shrinks ahead of the budget, in a step.
constexpr double kReachGrowth = 1.25;
constexpr double kReachRetreat = 0.875;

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
  simd::findLeafPairs(still, {0, kUnlimited, false}, allLeaves);
  simd::filterCrossings(still, allLeaves, 0, faces);
  return traceContour(pair, faces, contour);
}

// Across a gap the nearest points may be two corners, which make no contact of their own.
void addNearestPoints(const MeshPair& pair, double reach, std::vector<Contact>& candidates) {
  if (pair.step.settings.reach == 0) return;
  const Pose place = pair.rigidPlace();
  const std::optional<Distance> gap = distanceWithin(pair.meshOfA, place, pair.meshOfB, {}, reach);
  const auto asNear = [&](const Contact& c) { return c.distance <= gap->value + pair.step.rim; };
  if (!gap || gap->value == 0 || std::any_of(candidates.begin(), candidates.end(), asNear)) return;
  Contact& contact = candidates.emplace_back(planeContact(
      pair.step.ofA, gap->pointA, (gap->pointA - gap->pointB) / gap->value, gap->value));
  contact.triangleA = closestPoint(pair.meshOfA, place, gap->pointA).triangle;
  contact.triangleB = closestPoint(pair.meshOfB, {}, gap->pointB).triangle;
}

// Two sheets touch a little before their triangles do.
void keepApart(double spacing, std::vector<Contact>& candidates) {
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
  const std::optional<double> drift = driftWithinSkin(step, wanted);
  recovery_.remember(step, held);
  const bool isComplete = drift && last_->reach >= last_->wanted && step.settings.lookAhead;
  if (isComplete && features_.empty()) return {wanted, 0};

  const MeshPair pair(step, a, b);
  thread_local std::vector<Crossing> contour;
  thread_local std::vector<Suspect> suspects;
  if (drift) {
    const Window window{last_->reach, last_->bound + *drift, step.mostSine(last_->reach)};
    pairFeatures(pair, window, 0, features_, candidates, suspects);
  } else {
    walk(pair, wanted, contour, candidates);
    recovery_.review(pair, contour, last_->overlap, !held.empty(), candidates);
    if (!recovery_.isShallow()) last_->skin = 0;
  }
  if (last_->reach < last_->wanted) feelFarSide(pair, wanted, candidates);
  if (!step.settings.lookAhead) addNearestPoints(pair, wanted, candidates);
  if (areSheets) keepApart(spacing, candidates);
  return {last_->reach, last_->overlap};
}

void MeshSearch::forget() {
  last_.reset();
  affordableReach_ = std::numeric_limits<double>::infinity();
  recovery_ = {};
}

// How far the bodies have moved since the last walk, if its features still serve.
std::optional<double> MeshSearch::driftWithinSkin(const Step& step, double wanted) const {
  if (!last_ || last_->skin == 0) return std::nullopt;
  const double drift = driftBetween(step, last_->place);
  const double change = (step.ofA.velocity - last_->velocity).mostWithin(step.middle, step.size) +
                        (step.ofA.push - last_->push).mostWithin(step.middle, step.size);
  const bool serves = drift + change < last_->skin && wanted < last_->wanted + last_->skin;
  return serves ? std::optional(drift) : std::nullopt;
}

// Returns the reach that the budget allowed.
double MeshSearch::gatherLeaves(const Step& step, const simd::TreePair& trees, double wanted,
                                double skin, std::vector<simd::LeafPair>& leaves) {
  double least = step.settings.lookAhead ? kLeastReach * step.size + step.rim : wanted;
  if (last_ && step.settings.lookAhead) {
    // Where thousands of features all but touch, those a little further off add nothing.
    const double change = last_->candidates > kCandidateBudget ? kReachRetreat : kReachGrowth;
    least = std::min(least, std::max(change * last_->reach, 1.5 * last_->bound));
  }
  double reach = std::max(least, std::min(wanted, affordableReach_));
  while (!simd::findLeafPairs(
      trees,
      {static_cast<float>(reach + skin), reach > least ? 2 * kLeafPairBudget : kUnlimited, true},
      leaves)) {
    reach = std::max(least, reach / 2);
  }
  if (leaves.size() > kLeafPairBudget) {
    affordableReach_ = kReachRetreat * reach;
  } else {
    affordableReach_ = reach < wanted ? kReachGrowth * reach : std::numeric_limits<double>::max();
  }
  return reach;
}

void MeshSearch::walk(const MeshPair& pair, double wanted, std::vector<Crossing>& contour,
                      std::vector<Contact>& candidates) {
  thread_local std::vector<simd::LeafPair> leaves, deepLeaves;
  thread_local std::vector<Suspect> suspects;
  const Step& step = pair.step;
  const double travel = step.ofA.velocity.mostWithin(step.middle, step.size);
  const double drift = last_ ? driftBetween(step, last_->place) : step.size;
  // An overlap deepens no faster than the bodies move.
  const double deepestPossible = drift + (last_ ? last_->bound : 0);
  const bool unwatched = !last_ || drift > 2 * last_->wanted || last_->overlap > step.slop;
  double skin = travel < step.slop / 2 ? step.slop : 0;

  const simd::TreePair trees = pair.trees(true);
  double reach = gatherLeaves(step, trees, wanted, skin, leaves);
  double overlap = measureOverlap(pair, trees, leaves, contour);
  if (unwatched && overlap <= step.slop) {
    overlap = std::max(overlap, findHiddenOverlap(pair, leaves, contour));
  }

  double bound = boundOf(step, overlap);
  for (int round = 0; round < kSoundingRounds; ++round) {
    if (const double needed = 1.5 * bound; bound > reach) {
      const simd::LeafSearch deeper{static_cast<float>(needed + skin), kDeepLeafPairBudget, true};
      if (simd::findLeafPairs(trees, deeper, deepLeaves)) leaves.swap(deepLeaves);
      if (step.settings.lookAhead) reach = needed;
    }
    const Window window{reach, bound, step.mostSine(std::max(reach, bound))};
    const double depth =
        std::max(bound, std::min(std::max(reach, kSuspectFactor * bound), deepestPossible));
    const auto f = [](double value) { return static_cast<float>(value); };
    simd::filterFeatures(trees, leaves,
                         {f(reach), f(depth), f(bound + skin), f(step.rim), f(kConeSine),
                          f(window.mostSine), f(skin), f(skin / step.size)},
                         features_);
    candidates.clear();
    suspects.clear();
    pairFeatures(pair, window, depth, features_, candidates, suspects);
    const double proven = soundSuspects(pair, suspects);
    if (proven <= kCrowdedBound * bound || round + 1 == kSoundingRounds) break;
    overlap = proven;
    bound = boundOf(step, overlap);
  }
  if (overlap > step.slop && pushBarePatches(pair, contour, bound, candidates)) skin = 0;
  last_ = Walk{step.ofA.place, step.ofA.velocity, step.ofA.push, wanted, reach, overlap, bound,
               skin,           candidates.size()};
}

}  // namespace octobb::contact
