#include "octree/pair_tracker.h"

#include <algorithm>

namespace octobb::octree {
namespace {

// Margins, as shares of a box's least side. The snug one is small because each surplus pair costs
// a visit to the narrow phase.
constexpr float kSnugShare = 0.02f;
constexpr float kFatShare = 0.06f;

// A fat box reaches this many frames ahead, but no further than this many mean sides, which bounds
// its links. If that leaves it too few frames to repay them, it does not reach ahead at all.
constexpr float kFramesAhead = 12;
constexpr float kSidesAhead = 1.25f;
constexpr float kLeastFramesAhead = 3;

// Once one object in this many is concerned, it is quicker to go through all than through those.
constexpr std::size_t kRelistAllShare = 4;
constexpr std::size_t kReviewAllShare = 6;

// Repeats among fewer parting pairs than this are not worth removing.
constexpr std::size_t kFewParting = 4096;

// That of the centre, in which padding cancels out.
Lanes motionBetween(const Bounds& from, const Bounds& to) {
  return ((to.lo - from.lo) + (to.hi - from.hi)) * 0.5f;
}

// A fast object gets none, since it would be out of it again by the next frame.
float paddingFor(const Lanes& motion, float slowPadding) {
  return motion.square().sum() < 4 * slowPadding * slowPadding ? slowPadding : 0;
}

Bounds fattened(const Bounds& snug, float margin, const Lanes& motion, float reach) {
  const float speed = greatestLane(motion.abs());
  if (speed * kLeastFramesAhead > reach) return snug;
  const Lanes ahead = motion * (speed * kFramesAhead > reach ? reach / speed : kFramesAhead);
  const Bounds fat = snug.grown(margin);
  return Bounds{fat.lo + ahead.min(0.0f), fat.hi + ahead.max(0.0f)}.clipped(Bounds::everything());
}

}  // namespace

PairTracker::PairTracker(const OctreeOptions& options, float greatestPadding)
    : tree_(options), greatestPadding_(std::max(0.0f, greatestPadding)) {}

Id PairTracker::add(const Bounds& box) {
  Id id = Id(objects_.size());
  if (unused_.empty()) {
    objects_.emplace_back();
    snug_.push_back(Bounds::empty());
    fat_.push_back(Bounds::empty());
    alist2_.addObject();
  } else {
    id = unused_.back();
    unused_.pop_back();
  }
  escape(id, box);
  return id;
}

void PairTracker::remove(Id id) {
  snug_[id] = Bounds::empty();
  fat_[id] = Bounds::empty();
  if (id < tree_.boxes().size()) tree_.place(id, Bounds::empty());
  alist2_.forLinksOf(id, [&](Link& link, Id) { alist2_.drop(link); });
  alist2_.compact();
  const auto names = [id](const std::array<Id, 2>& pair) { return pair[0] == id || pair[1] == id; };
  parting_.erase(std::remove_if(parting_.begin(), parting_.end(), names), parting_.end());
  unused_.push_back(id);
}

// The common case of a moving object, kept short: the new box is still within the fat one.
void PairTracker::refit(Id id, const Bounds& box) {
  Object& object = objects_[id];
  const Lanes motion = motionBetween(snug_[id], box);
  const float padding = paddingFor(motion, object.slowPadding);
  const Bounds snug = box.grown(padding);
  if (!fat_[id].fits(snug, object.fatSlack)) return escape(id, box);
  setSnug(id, snug, padding);
}

void PairTracker::escape(Id id, const Bounds& given) {
  Object& object = objects_[id];
  Bounds box = given.sanitised();
  if (tree_.options().fmax == 0 && !box.isEmpty()) box = Bounds::everything();
  object.slowPadding = 0;
  object.fatSlack = 0;
  Bounds fat = box;
  float padding = 0;
  // The paper lists the true boxes.
  if (tree_.options().split == CellSplit::kMedian && !box.isEmpty()) {
    const Lanes sides = box.hi - box.lo;
    const float leastSide = std::min({sides.x(), sides.y(), sides.z()});
    const float reach = kSidesAhead / 3 * sides.sum();
    object.slowPadding = std::min(greatestPadding_, kSnugShare * leastSide);
    // Only a box that has shrunk comes to lie deeper than this.
    object.fatSlack = 2 * reach;
    if (snug_[id].isEmpty()) {
      fat = fattened(box, kFatShare * leastSide, Lanes::Zero(), reach);
    } else {
      const Lanes motion = motionBetween(snug_[id], box);
      padding = paddingFor(motion, object.slowPadding);
      fat = fattened(box.grown(padding), kFatShare * leastSide, motion, reach);
    }
  }
  setSnug(id, box.grown(padding), padding);
  fat_[id] = fat;
  if (!object.escaped) escaped_.push_back(id);
  object.escaped = true;
}

void PairTracker::relist() {
  if (escaped_.empty()) return;
  if (escaped_.size() * kRelistAllShare > objects_.size()) {
    relistAll();
  } else {
    for (const Id id : escaped_) relistOne(id);
    alist2_.compact();
  }
  for (const Id id : escaped_) objects_[id].escaped = false;
  escaped_.clear();
}

void PairTracker::relistOne(Id id) {
  const Bounds& fat = fat_[id];
  alist2_.forLinksOf(id, [&](Link& link, Id other) {
    if (!fat.overlaps(tree_.boxes()[other])) dropLink(link);
  });
  IdList met;
  tree_.place(id, fat, &met);
  for (const Id other : met) alist2_.add(id, other);
}

void PairTracker::relistAll() {
  for (Link& link : alist2_.links()) {
    const bool lasts = fat_[link.ends[0]].overlaps(fat_[link.ends[1]]);
    if (!lasts && link.state != LinkState::kDropped) dropLink(link);
  }
  alist2_.compact();
  std::vector<Bounds> former = tree_.rebuild(fat_);
  const bool isMostlyNew = 2 * former.size() < fat_.size();
  former.resize(fat_.size(), Bounds::empty());
  tree_.findPairs([&](const Id* ids, const Id* partners, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      if (!former[ids[i]].overlaps(former[partners[i]])) alist2_.add(ids[i], partners[i]);
    }
  });
  // A solver is a few percent quicker on pairs that come in the order in which a world was built.
  if (isMostlyNew) alist2_.sort();
}

void PairTracker::dropLink(Link& link) {
  if (link.wasOverlapping()) noteParting(link.ends[0], link.ends[1]);
  alist2_.drop(link);
}

void PairTracker::report(PairOwner& owner) {
  relist();
  const auto reviewIfDue = [&, snug = snug_.data()](Link& link, Id /*other*/) {
    if (link.isDue(snug[link.ends[0]].overlaps(snug[link.ends[1]]))) review(link, owner);
  };
  if (moved_.size() * kReviewAllShare > objects_.size()) {
    for (Link& link : alist2_.links()) reviewIfDue(link, link.ends[1]);
  } else {
    for (const Id id : moved_) alist2_.forLinksOf(id, reviewIfDue);
  }
  for (const Id id : moved_) objects_[id].moved = false;
  moved_.clear();
}

void PairTracker::review(Link& link, PairOwner& owner) {
  const auto [a, b] = link.ends;
  if (!overlap(a, b)) {
    link.state = LinkState::kApart;
    noteParting(a, b);
  } else if (link.state == LinkState::kApart || objects_[a].moved || objects_[b].moved) {
    link.state = owner.offer(a, b) ? LinkState::kHeld : LinkState::kOffered;
  }
}

void PairTracker::finishFrame(PairOwner& owner) {
  // By index, because the owner's callbacks may note more.
  for (std::size_t i = 0; i < parting_.size(); ++i) {  // NOLINT(modernize-loop-convert)
    const auto [a, b] = parting_[i];
    if (!overlap(a, b)) owner.withdraw(a, b);
  }
  parting_.clear();
  distinctParting_ = 0;
  tree_.tidy();
}

void PairTracker::noteParting(Id a, Id b) {
  parting_.push_back({a, b});
  // A program that never finishes a frame would otherwise pile up the same pairs without end.
  if (parting_.size() > kFewParting + 2 * (distinctParting_ + alist2_.links().size())) {
    std::sort(parting_.begin(), parting_.end());
    parting_.erase(std::unique(parting_.begin(), parting_.end()), parting_.end());
    distinctParting_ = parting_.size();
  }
}

void PairTracker::noteDiscarded(Id a, Id b) {
  Link* link = alist2_.find(a, b);
  if (link != nullptr && link->state == LinkState::kHeld) link->state = LinkState::kOffered;
}

void PairTracker::findPartners(Id id, IdList& partners) {
  alist2_.forLinksOf(id, [&](const Link& link, Id other) {
    if (link.wasOverlapping()) partners.push(other);
  });
  for (const auto& [a, b] : parting_) {
    if (a == id || b == id) partners.push(a == id ? b : a);
  }
}

void PairTracker::findOverlapping(const Bounds& box, IdList& found) const {
  tree_.findOverlapping(box, found);
  found.keepIf([&](Id id) { return box.overlaps(snug_[id]); });
}

void PairTracker::findSwept(const Sweep& sweep, IdList& found) const {
  tree_.findSwept(sweep, found);
  found.keepIf([&](Id id) { return sweep.meets(snug_[id]); });
}

}  // namespace octobb::octree
