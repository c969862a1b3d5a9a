#include "simd/tree_pair.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/tree_nearest.cpp"
#include <hwy/foreach_target.h>

#include "simd/tree_gaps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {
namespace {

// Pairs of triangles go through three stages. Those that three axes leave in doubt queue up to fill
// eight lanes. A float distance then tightens the limit. The few still in doubt wait for the end,
// when the limit is at its tightest, before they are visited.
class NearestWalk {
 public:
  NearestWalk(float slack, float limit, float enough, PairLimiter visit)
      : slack_(slack), enough_(enough), limit_(limit + slack), visit_(visit) {}

  HWY_INLINE float limit() const { return limit_; }

  HWY_INLINE Candidates children(const Boxes& boxes, const MovedBox& other, int /*side*/) const {
    const BoxPairs pairs(boxes, other);
    const Lanes bound =
        max3(faceBound(pairs), clampedBound(pairs), edgeBound(pairs, Lanes::all(slack_)));
    return {atMost(bound, Lanes::all(limit_)), bound};
  }

  HWY_INLINE LaneSet nearBox(const Triangles& triangles, const MovedBox& box, int /*side*/) const {
    const Points gaps = box.gapsTo(triangles);
    return atMost(lengthOfGaps(gaps.x, gaps.y, gaps.z), Lanes::all(limit_));
  }

  HWY_INLINE void testLeaves(const LeafPair& leaves) {
    const Triangles b = leaves.triangles[1 - leaves.few].all();
    for (LaneSet rest = leaves.lanes[leaves.few]; rest != 0 && limit_ >= 0; rest &= rest - 1) {
      const int one = lowestLane(rest);
      const Triangles a = leaves.triangles[leaves.few].one(one);
      const Points between =
          (b.corner[0] + b.corner[1] + b.corner[2]) - (a.corner[0] + a.corner[1] + a.corner[2]);
      const Lanes bound =
          max3(gapAlong(a, b, between), gapAlong(a, b, a.normal()), gapAlong(a, b, b.normal()));
      LaneSet lanes = leaves.lanes[1 - leaves.few] & atMost(bound, Lanes::all(limit_));
      for (; lanes != 0; lanes &= lanes - 1) {
        if (queue_.add(leaves, one, lowestLane(lanes))) measureQueue();
      }
    }
  }

  void finish() {
    if (queue_.count > 0) measureQueue();
    visitWaiting();
  }

 private:
  struct Waiting {
    std::uint32_t place[2];
    float bound;
  };
  static constexpr int kMaxWaiting = 64;

  HWY_NOINLINE void measureQueue() {
    const Triangles a = queue_.triangles[0].all();
    const Triangles b = queue_.triangles[1].all();
    const Shortest shortest = shortestBetween(a, b);
    float upper[kLanes], lower[kLanes];
    sqrt(shortest.squared).store(upper);
    gapAlong(a, b, shortest.vector).store(lower);
    // One slack for the error of this length, and one for that of the bounds it is compared with.
    limit_ = std::min(limit_, *std::min_element(upper, upper + queue_.count) + 2 * slack_);
    for (int lane = 0; lane < queue_.count && limit_ >= 0; ++lane) {
      if (lower[lane] > limit_) continue;
      const Waiting pair{{queue_.place[0][lane], queue_.place[1][lane]}, lower[lane]};
      // A pair that may touch, or is near enough, can end the walk.
      if (lower[lane] <= slack_ || upper[lane] + slack_ < enough_) {
        visitPair(pair);
      } else {
        wait(pair);
      }
    }
    queue_.count = 0;
  }

  void wait(const Waiting& pair) {
    waiting_[waitingCount_++] = pair;
    if (waitingCount_ < kMaxWaiting) return;
    waitingCount_ = 0;
    for (const Waiting& old : waiting_) {
      if (old.bound <= limit_) waiting_[waitingCount_++] = old;
    }
    if (waitingCount_ > kMaxWaiting / 2) visitWaiting();
  }

  void visitWaiting() {
    for (int i = 0; i < waitingCount_ && limit_ >= 0; ++i) {
      if (waiting_[i].bound <= limit_) visitPair(waiting_[i]);
    }
    waitingCount_ = 0;
  }

  void visitPair(const Waiting& pair) {
    const float limit = visit_(pair.place[0], pair.place[1]);
    limit_ = limit < 0 ? limit : std::min(limit_, limit + slack_);
  }

  float slack_, enough_;
  float limit_;  // slack included
  PairLimiter visit_;
  PairQueue queue_;
  Waiting waiting_[kMaxWaiting];
  int waitingCount_ = 0;
};

}  // namespace

void walkNearest(const TreePair& pair, float limit, float enough, PairLimiter visit) {
  NearestWalk walk(pair.slack, limit, enough, visit);
  descendInOrder(pair, walk);
  walk.finish();
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octobb::simd {

HWY_EXPORT(walkNearest);

void walkNearest(const TreePair& pair, float limit, float enough, PairLimiter visit) {
  HWY_DYNAMIC_DISPATCH(walkNearest)(pair, limit, enough, visit);
}

}  // namespace octobb::simd
#endif
