#include "contact/meshes/mesh_search.h"

#include <limits>

#include "contact/meshes/far_side.h"
#include "contact/meshes/nearest_points.h"
#include "contact/meshes/sheets.h"
#include "contact/meshes/shielding.h"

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

constexpr double kUnknownDrift = std::numeric_limits<double>::infinity();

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

double leastMarginOf(const Step& step) { return boundOf(step, step.slop); }

// Measures the overlap where a convex edge is near. Any overlap shows there, but only one that is
// deeper than the slop is worth its whole contour.
double measureOverlap(const MeshPair& pair, const simd::FeatureTreePair& trees,
                      const std::vector<simd::LeafPair>& leaves, std::vector<Crossing>& contour) {
  thread_local std::vector<simd::IdPair> faces;
  thread_local std::vector<simd::LeafPair> allLeaves;
  simd::filterCrossings(trees, leaves, static_cast<float>(pair.step.negligibleOverlap), faces);
  const double overlap = traceContour(pair, faces, contour);
  if (overlap <= pair.step.slop) return overlap;
  const simd::FeatureTreePair still = pair.trees(false);
  simd::findLeafPairs(still, {0, simd::LeafSearch::kNoLimit, false}, allLeaves);
  simd::filterCrossings(still, allLeaves, 0, faces);
  return traceContour(pair, faces, contour);
}

}  // namespace

Findings MeshSearch::run(const Step& step, const MeshSurface& a, const MeshSurface& b,
                         const std::vector<Contact>& held, std::vector<Contact>& candidates) {
  const bool areSheets = !a.surface->isSolid && !b.surface->isSolid && step.settings.lookAhead;
  const double spacing = areSheets ? kSheetSpacing * step.slop : 0;
  const double wanted = step.wantedReach() + spacing;
  const double drift = last_ ? driftBetween(step, last_->motion.place) : kUnknownDrift;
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
  if (step.settings.lookAhead && recovery_.isShallow()) {
    dropShieldedContacts(pair, window(step), candidates);
  }
  if (last_->reach < last_->wanted) feelFarSide(pair, wanted, candidates);
  if (!step.settings.lookAhead) addNearestPoints(pair, wanted, candidates);
  if (areSheets) keepSheetsApart(step, spacing, candidates);
  return {last_->reach, last_->overlap, last_->isClear ? 0 : step.ofA.velocity.turn.norm(),
          last_->overlap > kTangledOverlap * step.size};
}

void MeshSearch::runAfresh(const Step& step, const MeshSurface& a, const MeshSurface& b,
                           std::vector<Contact>& candidates) {
  thread_local MeshSearch search;
  thread_local std::vector<Crossing> contour;
  search.forget();
  const MeshPair pair(step, a, b);
  search.walk(pair, step.wantedReach(), kUnknownDrift, contour, candidates);
  if (step.settings.lookAhead) dropShieldedContacts(pair, search.window(step), candidates);
}

void MeshSearch::forget() {
  last_.reset();
  budget_ = {};
  recovery_ = {};
}

Window MeshSearch::window(const Step& step) const {
  return {last_->reach, last_->bound, step.mostSine(last_->reach)};
}

bool MeshSearch::stillServes(const Step& step, double wanted, double drift) const {
  if (drift >= last_->skin || wanted >= last_->wanted + last_->skin) return false;
  return drift + (step.ofA.velocity - last_->motion.velocity).mostWithin(step.middle, step.size) +
             (step.ofA.push - last_->motion.push).mostWithin(step.middle, step.size) <
         last_->skin;
}

// False if one of them has sunk so far that the overlap must be measured again.
bool MeshSearch::pairKeptFeatures(const MeshPair& pair, double drift,
                                  std::vector<Contact>& candidates) const {
  thread_local std::vector<Suspect> suspects;
  suspects.clear();
  pairFeatures(pair, window(pair.step), last_->bound + drift, features_, candidates, suspects);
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
  if (isClear) last_ = Walk{step, wanted, wanted, 0, last_->bound, skin, true};
  return isClear;
}

void MeshSearch::walk(const MeshPair& pair, double wanted, double drift,
                      std::vector<Crossing>& contour, std::vector<Contact>& candidates) {
  thread_local std::vector<simd::LeafPair> leaves;
  const Step& step = pair.step;
  if (!last_) clearShare_ = kFirstClearSkin;
  const simd::FeatureTreePair trees = pair.trees(true);
  const double skin = restingSkin(step);
  const double reach = budget_.gather(step, trees, wanted, leastMarginOf(step), skin, leaves);
  double overlap = measureOverlap(pair, trees, leaves, contour);
  const bool unwatched = !last_ || drift > 2 * (last_->wanted + last_->skin) ||
                         !recovery_.isShallow() || last_->overlap > std::max(step.slop, reach / 2);
  if (unwatched && overlap <= step.slop) {
    overlap = std::max(overlap, findHiddenOverlap(pair, leaves, contour));
  }

  Walk now{step, wanted, reach, overlap, boundOf(step, overlap), skin, false};
  // An overlap deepens no faster than the bodies move.
  const double deepestPossible = drift + (last_ ? last_->bound : 0);
  for (int round = 1;; ++round) {
    const double proven = pairLeaves(pair, trees, deepestPossible, now, leaves, candidates);
    if (proven <= kCrowdedBound * now.bound || round == kSoundingRounds) break;
    now.overlap = proven;
    now.bound = boundOf(step, proven);
  }
  budget_.noteCandidates(candidates.size(), now.reach);
  if (now.overlap > step.slop && pushBarePatches(pair, contour, now.bound, candidates))
    now.skin = 0;
  now.isClear = leaves.empty() && contour.empty() && now.reach >= wanted;
  last_ = now;
}

// Zero if the pair will not stay within it for long enough to gain.
double MeshSearch::restingSkin(const Step& step) const {
  const double skin =
      std::max(step.slop, std::min(kRestingSkin * step.size, last_ ? last_->reach / 2 : 0));
  const bool isResting = step.ofA.velocity.mostWithin(step.middle, step.size) <= skin / 2;
  return isResting && step.settings.lookAhead && !budget_.isSampling() ? skin : 0;
}

// Makes the candidates down to the bound, with more leaves and reach if that needs them. Returns
// the depth that is proved beyond it.
double MeshSearch::pairLeaves(const MeshPair& pair, const simd::FeatureTreePair& trees,
                              double deepestPossible, Walk& now,
                              std::vector<simd::LeafPair>& leaves,
                              std::vector<Contact>& candidates) {
  thread_local std::vector<simd::LeafPair> deepLeaves;
  thread_local std::vector<Suspect> suspects;
  const Step& step = pair.step;
  const auto f = [](double value) { return static_cast<float>(value); };
  if (now.bound > std::max(now.reach, leastMarginOf(step))) {
    const double needed = 1.5 * now.bound;
    const simd::LeafSearch deeper{f(needed + now.skin), kDeepLeafPairBudget, true};
    if (simd::findLeafPairs(trees, deeper, deepLeaves)) leaves.swap(deepLeaves);
    if (step.settings.lookAhead) now.reach = needed;
  }
  const Window window{now.reach, now.bound, step.mostSine(std::max(now.reach, now.bound))};
  const double depth = std::max(
      now.bound, std::min(std::max(now.reach, kSuspectFactor * now.bound), deepestPossible));
  const double aside = step.rim + step.ofA.push.mostWithin(step.middle, step.size);
  budget_.filter(trees, leaves,
                 {f(now.reach), f(depth), f(now.bound + now.skin), f(aside), f(kConeSine),
                  f(window.mostSine), f(now.skin), f(now.skin / step.size)},
                 step.negligibleOverlap, features_);
  candidates.clear();
  suspects.clear();
  pairFeatures(pair, window, depth, features_, candidates, suspects);
  return soundSuspects(pair, suspects);
}

}  // namespace octobb::contact
