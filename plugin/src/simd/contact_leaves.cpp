// Walks feature trees with boxes that move.

#include <cmath>

#include "simd/contact_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/contact_leaves.cpp"
#include <hwy/foreach_target.h>

#include "simd/contact-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {
namespace {

// Each level of either tree leaves at most seven entries behind.
constexpr int kStackSize = 2 * 7 * 66 + 8;

// One box in every lane, halfway through its motion.
struct MovingBox {
  Points centre, halfTravel;
  Points axis[3];
  Lanes half[3];
  Lanes margin;
};

struct Meeting {
  LaneSet near;         // during the motion, within the margin
  LaneSet overlapping;  // at its start
};

HWY_INLINE Meeting meet(const MovingBox& box, const Node& node, const Lanes& error) {
  const Points offset = Points::load(node.centre) - box.centre;
  Lanes cosine[3][3], spanned[3][3], along[3], travel[3], half[3];
  Lanes gap = -box.margin, startGap = -box.margin;
  for (int i = 0; i < 3; ++i) {
    const Points axis = Points::load(node.axis[i]);
    half[i] = Lanes::load(node.half[i]);
    along[i] = dot(axis, offset);
    travel[i] = dot(axis, box.halfTravel);
    Lanes extent = half[i];
    for (int j = 0; j < 3; ++j) {
      cosine[i][j] = dot(axis, box.axis[j]);
      spanned[i][j] = abs(cosine[i][j]);
      extent = spanned[i][j] * box.half[j] + extent;
    }
    gap = max(gap, abs(along[i]) - abs(travel[i]) - extent);
    startGap = max(startGap, abs(along[i] + travel[i]) - extent);
  }
  for (int j = 0; j < 3; ++j) {
    const Lanes boxAlong = dot(box.axis[j], offset), boxTravel = dot(box.axis[j], box.halfTravel);
    Lanes extent = box.half[j];
    for (int i = 0; i < 3; ++i) extent = spanned[i][j] * half[i] + extent;
    gap = max(gap, abs(boxAlong) - abs(boxTravel) - extent);
    startGap = max(startGap, abs(boxAlong + boxTravel) - extent);
  }
  if (atMost(gap, box.margin) == 0) return {0, 0};

  // These axes are shorter than one, which only makes the test more careful.
  for (int i = 0; i < 3; ++i) {
    const int i1 = (i + 1) % 3, i2 = (i + 2) % 3;
    for (int j = 0; j < 3; ++j) {
      const int j1 = (j + 1) % 3, j2 = (j + 2) % 3;
      const Lanes apart = along[i2] * cosine[i1][j] - along[i1] * cosine[i2][j];
      const Lanes moved = travel[i2] * cosine[i1][j] - travel[i1] * cosine[i2][j];
      const Lanes extent = half[i1] * spanned[i2][j] + half[i2] * spanned[i1][j] +
                           box.half[j1] * spanned[i][j2] + box.half[j2] * spanned[i][j1];
      gap = max(gap, abs(apart) - abs(moved) - extent);
    }
  }
  return {atMost(gap, box.margin), atMost(startGap, error)};
}

// A child's box as the other body sees it. The margin takes in its turning and its curved path.
HWY_INLINE MovingBox sighted(const Node& node, int lane, const Sight& sight, float margin) {
  MovingBox box{};
  const Points start = mapped(sight.place, spread(node.centre, lane));
  box.halfTravel = Lanes::all(0.5f) * mapped(sight.chord, start);
  box.centre = start + box.halfTravel;
  const Points bulge = abs(mapped(sight.curve, start));
  const Points turn = Points::all(sight.turn);
  Lanes swing = Lanes::all(0);
  for (int k = 0; k < 3; ++k) {
    box.axis[k] = turned(sight.place, spread(node.axis[k], lane));
    box.half[k] = Lanes::all(node.half[k][lane]);
    const Points side = box.half[k] * cross(turn, box.axis[k]);
    swing = swing + dot(side, side);
  }
  // A corner swings by the sum of three sides that lie in one plane, none longer than the turn
  // allows: at most the root of twice their squares.
  box.margin =
      Lanes::all(margin) + sqrt(swing + swing) + Lanes::all(0.25f) * (bulge.x + bulge.y + bulge.z);
  return box;
}

// A child of a node: eight times the node's index, plus the lane.
struct Slot {
  std::uint32_t bits;

  std::uint32_t node() const { return bits >> 3; }
  int lane() const { return static_cast<int>(bits & 7); }
};

HWY_INLINE float areaOf(const Node& node, int lane) {
  const float x = node.half[0][lane], y = node.half[1][lane], z = node.half[2][lane];
  return x * y + z * (x + y);
}

}  // namespace

bool findLeafPairs(const TreePair& trees, const LeafSearch& search, std::vector<LeafPair>& found) {
  const FeatureTree* const tree[2] = {trees.a, trees.b};
  const Sight* const sight[2] = {&trees.ofA, &trees.ofB};
  const Lanes error = Lanes::all(trees.error);
  struct Entry {
    Slot slot[2];
  } stack[kStackSize];
  int size = 0;
  found.clear();

  // Tests the children of a node of one tree against a box of the other.
  std::uint32_t opened = 0;
  Slot kept{0};
  int side = 1;
  while (true) {
    const FeatureTree &openTree = *tree[side], &keptTree = *tree[1 - side];
    const Node &node = openTree.nodes[opened], &keptNode = keptTree.nodes[kept.node()];
    const bool keptIsConvex = (keptTree.convexLanes[kept.node()] >> kept.lane() & 1) != 0;
    const LaneSet wanted = search.convexOnly && !keptIsConvex ? openTree.convexLanes[opened] : 0xff;
    const Meeting meeting = meet(
        sighted(keptNode, kept.lane(), *sight[1 - side], search.margin + trees.error), node, error);
    const Ref keptChild = keptNode.child[kept.lane()];
    for (LaneSet lanes = meeting.near & wanted; lanes != 0; lanes &= lanes - 1) {
      const int lane = lowestLane(lanes);
      if (keptChild.isLeaf() && node.child[lane].isLeaf()) {
        const std::uint32_t own = node.child[lane].first(), other = keptChild.first();
        const bool overlapping = (meeting.overlapping >> lane & 1) != 0;
        found.push_back({side == 0 ? own : other, side == 0 ? other : own, overlapping});
      } else {
        stack[size].slot[side] = {opened << 3 | static_cast<std::uint32_t>(lane)};
        stack[size++].slot[1 - side] = kept;
      }
    }
    if (found.size() > search.limit) return false;
    if (size == 0) return true;

    const Entry entry = stack[--size];
    Ref child[2];
    float area[2];
    for (int k = 0; k < 2; ++k) {
      const Node& parent = tree[k]->nodes[entry.slot[k].node()];
      child[k] = parent.child[entry.slot[k].lane()];
      area[k] = child[k].isLeaf() ? -1 : areaOf(parent, entry.slot[k].lane());
    }
    side = area[1] > area[0] ? 1 : 0;
    opened = child[side].index();
    kept = entry.slot[1 - side];
  }
}

void findLeaves(const FeatureTree& tree, const Obb& box, const float (&travel)[3], float margin,
                std::vector<std::uint32_t>& found) {
  MovingBox moving{};
  moving.halfTravel = Lanes::all(0.5f) * Points::all(travel);
  moving.centre = Points::all(box.centre) + moving.halfTravel;
  moving.margin = Lanes::all(margin);
  for (int k = 0; k < 3; ++k) {
    moving.axis[k] = Points::all(box.axis[k]);
    moving.half[k] = Lanes::all(box.half[k]);
  }
  found.clear();
  std::uint32_t stack[kStackSize];
  stack[0] = 0;
  for (int size = 1; size > 0;) {
    const Node& node = tree.nodes[stack[--size]];
    for (LaneSet lanes = meet(moving, node, moving.margin).near; lanes != 0; lanes &= lanes - 1) {
      const Ref child = node.child[lowestLane(lanes)];
      if (child.isLeaf()) {
        found.push_back(child.first());
      } else {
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

bool findLeafPairs(const TreePair& trees, const LeafSearch& search, std::vector<LeafPair>& found) {
  return HWY_DYNAMIC_DISPATCH(findLeafPairs)(trees, search, found);
}

void findLeaves(const FeatureTree& tree, const Obb& box, const float (&travel)[3], float margin,
                std::vector<std::uint32_t>& found) {
  HWY_DYNAMIC_DISPATCH(findLeaves)(tree, box, travel, margin, found);
}

}  // namespace octobb::simd
#endif
