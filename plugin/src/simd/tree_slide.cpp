#include "simd/tree_pair.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/tree_slide.cpp"
#include <hwy/foreach_target.h>

#include "simd/tree_pair-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {
namespace {

class SlideWalk {
 public:
  SlideWalk(float slack, const float (&velocity)[2][3], float limit, PairLimiter visit)
      : slack_(slack), velocity_(velocity), limit_(limit), visit_(visit) {}

  HWY_INLINE float limit() const { return limit_; }

  HWY_INLINE Candidates children(const Boxes& boxes, const MovedBox& other, int side) const {
    const BoxPairs pairs(boxes, other);
    const Points velocity = Points::all(velocity_[side]);
    const Lanes speed[3] = {dot(velocity, boxes.axis[0]), dot(velocity, boxes.axis[1]),
                            dot(velocity, boxes.axis[2])};
    Window window = wholeSlide();
    for (int i = 0; i < 3; ++i) {
      keepWithin(window, pairs.offset[i], pairs.reach(i), speed[i]);
      keepWithin(window, pairs.otherOffset[i], pairs.otherReach(i),
                 dot(velocity, Points::all(other.axis[i])));
      for (int j = 0; j < 3; ++j) {
        keepWithin(window, pairs.alongEdges(pairs.offset, i, j), pairs.edgeReach(i, j),
                   pairs.alongEdges(speed, i, j));
      }
    }
    return {window.lanes(), window.open};
  }

  HWY_INLINE LaneSet nearBox(const Triangles& triangles, const MovedBox& box, int side) const {
    const Triangles seen = triangles.seenFrom(Points::all(box.centre));
    Window window = wholeSlide();
    for (int i = 0; i < 3; ++i) {
      window.narrow(seen.along(Points::all(box.axis[i])), Lanes::all(box.half[i] + slack_),
                    dot(Points::all(velocity_[side]), Points::all(box.axis[i])));
    }
    return window.lanes();
  }

  HWY_INLINE void testLeaves(const LeafPair& leaves) {
    for (LaneSet rest = leaves.lanes[leaves.few]; rest != 0; rest &= rest - 1) {
      const int one = lowestLane(rest);
      const Window window = meetings(leaves, one);
      float opens[kLanes];
      window.open.store(opens);
      for (LaneSet lanes = leaves.lanes[1 - leaves.few] & window.lanes(); lanes != 0;
           lanes &= lanes - 1) {
        const int other = lowestLane(lanes);
        if (opens[other] > limit_) continue;
        limit_ = visit_(leaves.placeOn(0, one, other), leaves.placeOn(1, one, other));
      }
    }
  }

 private:
  HWY_INLINE Window wholeSlide() const { return {Lanes::all(0), Lanes::all(limit_)}; }

  // Keeps the times t at which offset + speed * t is within `reach` of zero.
  HWY_INLINE void keepWithin(Window& window, const Lanes& offset, const Lanes& reach,
                             const Lanes& speed) const {
    window.narrow({-offset, -offset}, reach + Lanes::all(slack_), speed);
  }

  HWY_INLINE Window meetings(const LeafPair& leaves, int one) const {
    const Triangles single = leaves.triangles[leaves.few].one(one);
    const Triangles others = leaves.triangles[1 - leaves.few].all();
    const Triangles& fixed = leaves.few == 0 ? single : others;
    const Triangles& moving = leaves.few == 0 ? others : single;
    const Points velocity = Points::all(velocity_[0]);
    Window window = wholeSlide();
    keepMeeting(window, fixed, moving, velocity);
    keepMeeting(window, fixed, moving, fixed.normal());
    keepMeeting(window, fixed, moving, moving.normal());
    for (int i = 0; i < 3; ++i) {
      if ((window.lanes() & leaves.lanes[1 - leaves.few]) == 0) break;
      keepMeeting(window, fixed, moving, cross(fixed.edge(i), velocity));
      keepMeeting(window, fixed, moving, cross(moving.edge(i), velocity));
      for (int j = 0; j < 3; ++j)
        keepMeeting(window, fixed, moving, cross(fixed.edge(i), moving.edge(j)));
    }
    return window;
  }

  HWY_INLINE void keepMeeting(Window& window, const Triangles& fixed, const Triangles& moving,
                              const Points& axis) const {
    const Span target = fixed.along(axis);
    const Span start = moving.along(axis);
    // The last term covers speeds that narrow() rounds up from nearly zero.
    const Lanes margin = Lanes::all(slack_) * lengthBound(axis) + Lanes::all(4 * kTinySquare);
    window.narrow({target.low - start.high, target.high - start.low}, margin,
                  dot(Points::all(velocity_[0]), axis));
  }

  float slack_;
  const float (&velocity_)[2][3];
  float limit_;
  PairLimiter visit_;
};

}  // namespace

void walkSlide(const TreePair& pair, const float (&velocity)[2][3], float limit,
               PairLimiter visit) {
  SlideWalk walk(pair.slack, velocity, limit, visit);
  descendInOrder(pair, walk);
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octobb::simd {

HWY_EXPORT(walkSlide);

void walkSlide(const TreePair& pair, const float (&velocity)[2][3], float limit,
               PairLimiter visit) {
  HWY_DYNAMIC_DISPATCH(walkSlide)(pair, velocity, limit, visit);
}

}  // namespace octobb::simd
#endif
