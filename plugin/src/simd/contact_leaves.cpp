// Walks feature trees with boxes that move.

#include <array>

#include "geometry/prefetch.h"
#include "simd/contact_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/contact_leaves.cpp"
#include <hwy/foreach_target.h>

#include "simd/coarse_leaf-inl.h"
#include "simd/contact-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {
namespace {

// Each level of a tree leaves at most seven entries behind.
constexpr int kStackSize = 8 * 72;

// Boxes halfway through their motion.
struct MovingBoxes {
  float centre[3][kLanes], halfTravel[3][kLanes];
  float axis[3][3][kLanes];
  float half[3][kLanes];
  float margin[kLanes];
};

struct Meeting {
  LaneSet near;         // during the motion, within the margin
  LaneSet overlapping;  // at its start
};

// Tests one of the boxes against a node's children. It has no branch, so that the processor can
// overlap one test with the next.
HWY_INLINE Meeting meet(const MovingBoxes& boxes, int box, const Node& node, const Lanes& error) {
  const Points offset = Points::load(node.centre) - spread(boxes.centre, box);
  const Points halfTravel = spread(boxes.halfTravel, box);
  const Lanes margin = Lanes::all(boxes.margin[box]);
  Lanes cosine[3][3], along[3], travel[3], half[3], boxHalf[3];
  Lanes gap = -margin, startGap = -margin;
  for (int j = 0; j < 3; ++j) boxHalf[j] = Lanes::all(boxes.half[j][box]);
  for (int i = 0; i < 3; ++i) {
    const Points axis = Points::load(node.axis[i]);
    half[i] = Lanes::load(node.half[i]);
    along[i] = dot(axis, offset);
    travel[i] = dot(axis, halfTravel);
    Lanes extent = half[i];
    for (int j = 0; j < 3; ++j) {
      cosine[i][j] = dot(axis, spread(boxes.axis[j], box));
      extent = extent + abs(cosine[i][j]) * boxHalf[j];
    }
    gap = max(gap, abs(along[i]) - abs(travel[i]) - extent);
    startGap = max(startGap, abs(along[i] + travel[i]) - extent);
  }
  for (int j = 0; j < 3; ++j) {
    const Points axis = spread(boxes.axis[j], box);
    const Lanes boxAlong = dot(axis, offset), boxTravel = dot(axis, halfTravel);
    Lanes extent = boxHalf[j];
    for (int i = 0; i < 3; ++i) extent = extent + abs(cosine[i][j]) * half[i];
    gap = max(gap, abs(boxAlong) - abs(boxTravel) - extent);
    startGap = max(startGap, abs(boxAlong + boxTravel) - extent);
  }
  // Across the two longest sides, which alone parts the slivers of rods that cross. That axis is
  // no longer than one, so a gap along it is at least what it seems.
  const Lanes across = along[2] * cosine[1][0] - along[1] * cosine[2][0];
  const Lanes travelAcross = travel[2] * cosine[1][0] - travel[1] * cosine[2][0];
  const Lanes extent = half[1] * abs(cosine[2][0]) + half[2] * abs(cosine[1][0]) +
                       boxHalf[1] * abs(cosine[0][2]) + boxHalf[2] * abs(cosine[0][1]);
  gap = max(gap, abs(across) - abs(travelAcross) - extent);
  startGap = max(startGap, abs(across + travelAcross) - extent);
  return {atMost(gap, margin), atMost(startGap, error)};
}

// Moves boxes to where the other body sees them. Their margins take in their turning and their
// curved paths.
HWY_INLINE void bringIntoSight(const Sight& sight, float margin, MovingBoxes& boxes) {
  const Points start = mapped(sight.place, Points::load(boxes.centre));
  const Points halfTravel = Lanes::all(0.5f) * mapped(sight.chord, start);
  halfTravel.store(boxes.halfTravel);
  (start + halfTravel).store(boxes.centre);
  const Points bulge = abs(mapped(sight.curve, start));
  Lanes swing = Lanes::all(0), radius = Lanes::all(0);
  const Points turn = Points::all(sight.turn);
  for (int k = 0; k < 3; ++k) {
    const Points axis = turned(sight.place, Points::load(boxes.axis[k]));
    axis.store(boxes.axis[k]);
    const Lanes half = Lanes::load(boxes.half[k]);
    const Points side = half * cross(turn, axis);
    swing = swing + dot(side, side);
    radius = radius + half * half;
  }
  // A corner swings by the sum of three sides that lie in one plane.
  const Lanes corner = sqrt(min(swing + swing, radius * dot(turn, turn)));
  (Lanes::all(margin) + corner + Lanes::all(0.25f) * (bulge.x + bulge.y + bulge.z))
      .store(boxes.margin);
}

HWY_INLINE void setBox(const Node& node, int lane, MovingBoxes& boxes, int box) {
  for (int i = 0; i < 3; ++i) {
    boxes.centre[i][box] = node.centre[i][lane];
    boxes.half[i][box] = node.half[i][lane];
    for (int k = 0; k < 3; ++k) boxes.axis[i][k][box] = node.axis[i][k][lane];
  }
}

// Negative for a leaf, which cannot be opened.
HWY_INLINE float sizeToOpen(const Node& node, int lane) {
  return node.child[lane].isLeaf() ? -1
                                   : node.half[0][lane] + node.half[1][lane] + node.half[2][lane];
}

HWY_INLINE bool isCoarseAgainst(const Node& node, int lane, float otherSize) {
  return isCoarseLeaf({node.half[0][lane], node.half[1][lane], node.half[2][lane]}, otherSize) &&
         node.child[lane].isLeaf();
}

// Descends both trees at once. A task tests the children of a node of one against a box of the
// other; eight tasks of one kind are done together.
class PairDescent {
 public:
  HWY_INLINE PairDescent(const FeatureTreePair& trees, const LeafSearch& search,
                         std::vector<LeafPair>& found)
      : trees_(trees), search_(search), found_(found) {}

  HWY_INLINE bool run() {
    found_.clear();
    for (std::vector<Task>& tasks : tasks_) tasks.clear();
    tasks_[1].push_back({0, 0, 0, false});
    while (!tasks_[0].empty() || !tasks_[1].empty()) {
      doBatch(tasks_[0].size() > tasks_[1].size() ? 0 : 1);
      if (found_.size() > search_.limit) return false;
    }
    return true;
  }

 private:
  struct Task {
    std::uint32_t opened, keptNode;
    int keptLane;
    bool keepsCoarseLeaf;
  };

  HWY_INLINE void doBatch(int side) {
    const FeatureTree &open = *(side == 0 ? trees_.a : trees_.b),
                      &kept = *(side == 0 ? trees_.b : trees_.a);
    const int count = static_cast<int>(HWY_MIN(tasks_[side].size(), std::size_t{kLanes}));
    Task batch[kLanes];
    for (int i = 0; i < count; ++i) {
      batch[i] = tasks_[side].back();
      tasks_[side].pop_back();
      setBox(kept.nodes[batch[i].keptNode], batch[i].keptLane, boxes_, i);
    }
    bringIntoSight(side == 0 ? trees_.ofB : trees_.ofA, search_.margin + trees_.error, boxes_);
    Meeting meetings[kLanes];
    for (int i = 0; i < count; ++i) {
      meetings[i] = meet(boxes_, i, open.nodes[batch[i].opened], Lanes::all(trees_.error));
    }
    for (int i = 0; i < count; ++i) {
      if (HWY_UNLIKELY(batch[i].keepsCoarseLeaf) && meetings[i].near != 0) {
        narrowByTriangles(side, open, kept, batch[i], meetings[i]);
      }
      follow(side, open, kept, batch[i], meetings[i]);
    }
  }

  HWY_NOINLINE void narrowByTriangles(int side, const FeatureTree& open, const FeatureTree& kept,
                                      const Task& task, Meeting& meeting) {
    const Range blocks =
        kept.leaves[kept.nodes[task.keptNode].child[task.keptLane].first()].faceBlocks;
    if (blocks.empty()) return;
    const FaceBlock& faces = kept.faceBlocks[blocks.begin];
    Node singles;
    boxTriangles({Points::load(faces.corner[0]), Points::load(faces.corner[1]),
                  Points::load(faces.corner[2])},
                 singles);
    const int count = static_cast<int>(faces.count);
    for (int i = 0; i < count; ++i) setBox(singles, i, boxes_, i);
    bringIntoSight(side == 0 ? trees_.ofB : trees_.ofA, search_.margin + trees_.error, boxes_);
    Meeting any{0, 0};
    for (int i = 0; i < count; ++i) {
      const Meeting one = meet(boxes_, i, open.nodes[task.opened], Lanes::all(trees_.error));
      any = {any.near | one.near, any.overlapping | one.overlapping};
    }
    meeting = {meeting.near & any.near, meeting.overlapping & any.overlapping};
  }

  HWY_INLINE void follow(int side, const FeatureTree& open, const FeatureTree& kept,
                         const Task& task, const Meeting& meeting) {
    const Node &node = open.nodes[task.opened], &keptNode = kept.nodes[task.keptNode];
    const bool keptIsConvex = (kept.convexLanes[task.keptNode] >> task.keptLane & 1) != 0;
    const LaneSet wanted =
        search_.convexOnly && !keptIsConvex ? open.convexLanes[task.opened] : 0xff;
    const Ref other = keptNode.child[task.keptLane];
    const float keptSize = sizeToOpen(keptNode, task.keptLane);
    for (LaneSet lanes = meeting.near & wanted; lanes != 0; lanes &= lanes - 1) {
      const int lane = lowestLane(lanes);
      const Ref own = node.child[lane];
      if (own.isLeaf() && other.isLeaf()) {
        LeafPair& pair = found_.emplace_back();
        pair.a = (side == 0 ? own : other).first();
        pair.b = (side == 0 ? other : own).first();
        pair.overlapping = (meeting.overlapping >> lane & 1) != 0;
      } else {
        const float ownSize = sizeToOpen(node, lane);
        const bool opensOwn = ownSize > keptSize;
        Task& next = tasks_[opensOwn ? side : 1 - side].emplace_back();
        next.opened = (opensOwn ? own : other).index();
        next.keptNode = opensOwn ? task.keptNode : task.opened;
        next.keptLane = opensOwn ? task.keptLane : lane;
        next.keepsCoarseLeaf = opensOwn ? isCoarseAgainst(keptNode, task.keptLane, ownSize)
                                        : isCoarseAgainst(node, lane, keptSize);
      }
    }
  }

  static std::array<std::vector<Task>, 2>& threadTasks() {
    thread_local std::array<std::vector<Task>, 2> tasks;
    return tasks;
  }

  const FeatureTreePair& trees_;
  const LeafSearch& search_;
  std::vector<LeafPair>& found_;
  std::array<std::vector<Task>, 2>& tasks_ = threadTasks();  // by the tree that they open
  MovingBoxes boxes_{};
};

}  // namespace

bool findLeafPairs(const FeatureTreePair& trees, const LeafSearch& search,
                   std::vector<LeafPair>& found) {
  return PairDescent(trees, search, found).run();
}

void findLeaves(const FeatureTree& tree, const Obb& box, const float (&travel)[3], float margin,
                std::vector<std::uint32_t>& found) {
  MovingBoxes moving;
  moving.margin[0] = margin;
  for (int i = 0; i < 3; ++i) {
    moving.halfTravel[i][0] = travel[i] / 2;
    moving.centre[i][0] = box.centre[i] + travel[i] / 2;
    moving.half[i][0] = box.half[i];
    for (int k = 0; k < 3; ++k) moving.axis[i][k][0] = box.axis[i][k];
  }
  found.clear();
  std::uint32_t stack[kStackSize];
  stack[0] = 0;
  for (int size = 1; size > 0;) {
    const Node& node = tree.nodes[stack[--size]];
    LaneSet lanes = meet(moving, 0, node, Lanes::all(0)).near;
    for (; lanes != 0; lanes &= lanes - 1) {
      const Ref child = node.child[lowestLane(lanes)];
      if (child.isLeaf()) {
        found.push_back(child.first());
      } else {
        prefetch(&tree.nodes[child.index()]);
        stack[size++] = child.index();
      }
    }
  }
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octobb::simd {

HWY_EXPORT(findLeafPairs);
HWY_EXPORT(findLeaves);

bool findLeafPairs(const FeatureTreePair& trees, const LeafSearch& search,
                   std::vector<LeafPair>& found) {
  return HWY_DYNAMIC_DISPATCH(findLeafPairs)(trees, search, found);
}

void findLeaves(const FeatureTree& tree, const Obb& box, const float (&travel)[3], float margin,
                std::vector<std::uint32_t>& found) {
  HWY_DYNAMIC_DISPATCH(findLeaves)(tree, box, travel, margin, found);
}

}  // namespace octobb::simd
#endif
