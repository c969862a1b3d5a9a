#include "octree/pair_tracker.h"

#include <gtest/gtest.h>

#include <set>

#include "plugin/octree/random_boxes.h"

namespace octobb::octree {
namespace {

constexpr float kPadding = 0.02f;

struct PairSet final : PairOwner {
  bool offer(Id a, Id b) override {
    ++offers;
    pairs.insert(std::minmax(a, b));
    return true;
  }
  void withdraw(Id a, Id b) override { withdrawn += pairs.erase(std::minmax(a, b)); }

  std::set<IdPair> pairs;
  std::size_t offers = 0;
  std::size_t withdrawn = 0;
};

// A tracker beside a plain list of its boxes.
struct Tracked {
  explicit Tracked(const OctreeOptions& options) : tracker(options, kPadding) {}

  void add(const Bounds& box) {
    const Id id = tracker.add(box);
    boxes.resize(std::max<std::size_t>(boxes.size(), id + 1));
    boxes[id] = box;
  }
  void move(Id id, const Bounds& box) {
    boxes[id] = box;
    tracker.move(id, box);
  }
  void shift(Id id, const Lanes& by) { move(id, {boxes[id].lo + by, boxes[id].hi + by}); }
  void replace(Id id, const Bounds& box) {
    IdList partners;
    tracker.findPartners(id, partners);
    for (const Id partner : partners) owner.withdraw(id, partner);
    tracker.remove(id);
    add(box);
  }
  void finishFrame() {
    tracker.report(owner);
    tracker.finishFrame(owner);
  }

  void expectTruePairs() const {
    for (const IdPair& pair : brutePairs(boxes)) {
      ASSERT_EQ(owner.pairs.count(pair), 1u) << pair.first << " and " << pair.second;
    }
    for (const auto& [a, b] : owner.pairs) {
      ASSERT_TRUE(bruteOverlap(boxes[a].grown(2.5f * kPadding), boxes[b].grown(2.5f * kPadding)));
    }
  }

  PairTracker tracker;
  PairSet owner;
  std::vector<Bounds> boxes;
};

class TrackerSettings : public testing::TestWithParam<Setting> {};

// Spells in which few or all objects move, at any speed, take it through each way of updating.
TEST_P(TrackerSettings, FollowsBruteForceThroughCalmAndWildSpells) {
  constexpr int kCount = 300;
  RandomBoxes random(4);
  Tracked world(GetParam().options);
  for (int i = 0; i < kCount; ++i) world.add(random.next());
  for (int frame = 0; frame < 96; ++frame) {
    const int stride = frame / 4 % 2 == 0 ? 1 : 15;
    const float speed = std::array{0.002f, 0.05f, 0.3f, 3.0f}[frame / 8 % 4];
    const bool prompt = frame / 32 == 1;
    for (Id id = 0; id < kCount; id += stride) {
      world.shift(id, speed * Lanes(id % 3 - 1.0f, id % 5 * 0.5f - 1, random.below(3) - 1.0f, 0));
      if (prompt) world.tracker.report(world.owner);
    }
    world.move(random.below(kCount), random.next());
    world.replace(random.below(kCount), random.next());
    world.finishFrame();
    ASSERT_NO_FATAL_FAILURE(world.expectTruePairs()) << "frame " << frame;
  }
}

TEST_P(TrackerSettings, ObjectsThatTravelTogetherKeepTheirPair) {
  Tracked world(GetParam().options);
  world.add(boxAt(0, 0, 0, 1));
  world.add(boxAt(1, 0, 0, 1));
  for (int frame = 0; frame < 5; ++frame) {
    for (Id id = 0; id < 2; ++id) {
      world.shift(id, Lanes(100, 0, 0, 0));
      world.tracker.report(world.owner);
    }
    world.finishFrame();
  }
  EXPECT_EQ(world.owner.pairs.size(), 1u);
  EXPECT_EQ(world.owner.withdrawn, 0u);
}

INSTANTIATE_TEST_SUITE_P(, TrackerSettings, testing::ValuesIn(settings()),
                         testing::PrintToStringParamName());

TEST(PairTracker, ATremblingObjectCausesNoWork) {
  Tracked world({});
  world.add(boxAt(0, 0, 0, 1));
  world.move(0, boxAt(0.001f, 0, 0, 1));
  for (int frame = 0; frame < 10; ++frame) {
    EXPECT_FALSE(world.tracker.move(0, boxAt(0.002f * float(frame % 2), 0, 0, 1)));
  }
}

TEST(PairTracker, ABoxThatShrinksInPlaceLosesItsPairs) {
  Tracked world({});
  world.add(boxAt(0, 0, 0, 10));
  world.add(boxAt(5, 0, 0, 1));
  world.finishFrame();
  ASSERT_EQ(world.owner.pairs.size(), 1u);
  world.move(0, boxAt(0, 0, 0, 1));
  world.finishFrame();
  EXPECT_TRUE(world.owner.pairs.empty());
}

TEST(PairTracker, FmaxZeroPassesEveryPairOn) {
  Tracked world(OctreeOptions::paper(0));
  for (int i = 0; i < 20; ++i) world.add(boxAt(10.0f * float(i), 0, 0, 1));
  world.finishFrame();
  world.shift(3, Lanes(0, 50, 0, 0));
  world.finishFrame();
  EXPECT_EQ(world.owner.pairs.size(), 190u);
}

}  // namespace
}  // namespace octobb::octree
