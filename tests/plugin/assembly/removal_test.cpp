#include "support/removal_cases.h"

namespace octobb::test {
namespace {

using parts::kMm;
using parts::placed;

// Returns the removal, for further checks.
Removal expectWayOut(const Puzzle& puzzle, std::size_t mostLegs, std::uint64_t seed = 1,
                     double reach = 0.1) {
  const Scene scene = puzzle.scene(seed, reach);
  Removal removal = findRemoval(scene, 0);
  EXPECT_TRUE(leadsOut(scene, removal, removal.tolerance > 0 ? 12 : 120));
  EXPECT_LE(removal.legs.size(), mostLegs);
  return removal;
}

// Signed: positive for a right-hand thread.
double leadOf(const Removal& removal) {
  for (const Screw& leg : removal.legs) {
    const double angle = leg.angular.norm();
    if (angle > 1) return 2 * kPi * leg.linear.dot(leg.angular) / (angle * angle);
  }
  return 0;
}

parts::Part blindBore(double bore, double mouth, double depth, int segments) {
  const double outside = mouth + 5 * kMm;
  return parts::revolve(
      {{0, -3 * kMm}, {outside, -3 * kMm}, {outside, depth}, {mouth, depth}, {bore, 0}, {0, 0}},
      segments);
}

TEST(Removal, PullsALongPinFromACloseBore) {
  const Puzzle puzzle{parts::cylinder(3.99 * kMm, 0.2, 72).moved(placed({0, 0, 0.1 * kMm})),
                      blindBore(4 * kMm, 4 * kMm, 0.19, 90)};
  EXPECT_EQ(expectWayOut(puzzle, 1).tolerance, 0);
}

TEST(Removal, PullsARodThatIsAskewAlongItself) {
  const Pose askew = Screw::about({0, 0, 0}, {1, 0, 0}, 0.01).at(1) * placed({0, 0, -0.15});
  expectWayOut({parts::cylinder(4 * kMm, 0.3).moved(askew), parts::washer(8.2 * kMm, 0.2, 2 * kMm)},
               1);
}

TEST(Removal, FreesASeatedTaper) {
  const parts::Part plug =
      parts::revolve({{0, 0.01}, {5.25 * kMm, 0.01}, {6.5 * kMm, 0.06}, {0, 0.06}}, 48);
  EXPECT_GT(expectWayOut({plug, blindBore(5 * kMm, 6 * kMm, 0.04, 48)}, 1).tolerance, 0);
}

TEST(Removal, FreesAPinOfTheSizeOfItsBore) {
  const Removal removal =
      expectWayOut({parts::cylinder(4 * kMm, 0.03, 20), blindBore(4 * kMm, 4 * kMm, 0.02, 26)}, 1);
  EXPECT_LT(removal.tolerance, 0.4 * kMm);
}

TEST(Removal, RefusesADeepOverlapUnlessAllowed) {
  const Scene scene =
      Puzzle{parts::cylinder(4.5 * kMm, 0.03), blindBore(4 * kMm, 4 * kMm, 0.02, 32)}.scene(1);
  const Removal refused = findRemoval(scene, 0);
  EXPECT_EQ(refused.outcome, RemovalOutcome::kOverlapping);
  EXPECT_EQ(refused.blockers, std::vector<PartId>{1});
  RemovalOptions options;
  options.tolerance = 1.2 * kMm;
  EXPECT_TRUE(leadsOut(scene, findRemoval(scene, 0, options), 20));
}

TEST(Removal, FollowsChannels) {
  expectWayOut(channel({{1, 2, 2}, {3, 2, 2}, {3, 2, 4}}, 5), 2);
  expectWayOut(channel({{1, 2, 2}, {3, 2, 2}, {3, 2, 4}}, 5, 2e-6), 2, 2);
  expectWayOut(channel({{1, 2, 2}, {3, 2, 2}, {3, 2, 4}}, 5, 0), 2, 3);
  expectWayOut(channel({{1, 2, 2}, {3, 2, 2}, {3, 2, 4}}, 5, 2e-3), 2, 4, 50);
}

TEST(Removal, FollowsAChannelOfSixBends) {
  const std::vector<Cell> corners{{1, 1, 1}, {5, 1, 1}, {5, 5, 1}, {5, 5, 3},
                                  {1, 5, 3}, {1, 3, 3}, {1, 3, 5}, {6, 3, 5}};
  expectWayOut(channel(corners, 7), 7);
}

TEST(Removal, FindsSidePassages) {
  const std::vector<Cell> corners{{1, 1, 1}, {5, 1, 1}, {3, 1, 1}, {3, 5, 1}, {3, 4, 1}, {3, 4, 6}};
  expectWayOut(channel(corners, 7, 1e-5), 3);
}

TEST(Removal, CentresItselfForANarrowerPassage) {
  const auto filled = [](int x, int y, int z) {
    return !(z == 1 && x >= 1 && x <= 3 && y >= 1 && y <= 3) && !(z == 2 && x == 3 && y == 2);
  };
  const std::vector<double> across{0, 0.01, 0.0115, 0.0185, 0.02, 0.03};
  expectWayOut({parts::box({0.0098, 0.0068, 0.0098}).moved(placed({0.015, 0.0136, 0.015})),
                parts::cellSolid(
                    {{{0, 0.01, 0.02, 0.03, 0.04, 0.05}, across, {0, 0.01, 0.02, 0.04}}}, filled)},
               3);
}

TEST(Removal, LiftsASheetWhicheverWayItFaces) {
  const Shape shim = sheet({0, 0, 0}, {0.02, 0, 0}, {0, 0.02, 0});
  for (const Shape& shape : {shim, shim.reversed()}) {
    const parts::Part tray = parts::bin({0.05, 0.05, 0.01}, 2 * kMm);
    expectWayOut({{shape.vertices, shape.triangles}, tray}, 1);
  }
}

TEST(Removal, UndoesABayonet) {
  expectWayOut(bayonet(12, 0), 2);
  expectWayOut(bayonet(7, 9), 2, 2);
}

TEST(Removal, UnscrewsEitherHand) {
  for (const bool leftHanded : {false, true}) {
    parts::Thread thread;
    thread.leftHanded = leftHanded;
    const Removal removal = expectWayOut(nutOnBolt(thread, 3 * kMm, 20 * kMm), 2);
    EXPECT_NEAR(leadOf(removal), leftHanded ? -thread.pitch : thread.pitch, 0.01 * thread.pitch);
  }
}

TEST(Removal, UnscrewsATightFineThread) {
  const parts::Thread thread{8 * kMm, 0.75 * kMm, 0.006 * kMm, 64};
  EXPECT_EQ(expectWayOut(nutOnBolt(thread, 2 * kMm, 18 * kMm), 3).tolerance, 0);
}

TEST(Removal, UnscrewsABoltFromItsSeat) {
  const parts::Thread thread{12 * kMm, 3 * kMm, 0.2 * kMm, 16};
  const Puzzle nut = nutOnBolt(thread, 0, 25 * kMm);
  EXPECT_NEAR(leadOf(expectWayOut({nut.rest, nut.part}, 3)), thread.pitch, 0.02 * thread.pitch);
}

TEST(Removal, UnscrewsAThreadOfFourStarts) {
  const auto twisted = [](parts::Part part) {
    for (Vec3& vertex : part.vertices) vertex = placed({0, 0, 0}, vertex.z() * 200) * vertex;
    return part;
  };
  std::vector<double> heights;
  for (int i = 0; i <= 20; ++i) heights.push_back(i * 0.5 * kMm);
  const std::vector<double> across{-0.01, -4.3 * kMm, 4.3 * kMm, 0.01};
  const parts::Part nut = parts::cellSolid({across, across, heights},
                                           [](int x, int y, int) { return x != 1 || y != 1; });
  const Puzzle puzzle{twisted(nut), twisted(parts::box({8 * kMm, 8 * kMm, 0.1}, {2, 2, 200}))};
  EXPECT_NEAR(leadOf(expectWayOut(puzzle, 3)), 2 * kPi / 200, 1e-3);
}

TEST(Removal, ProvesACage) {
  for (const double play : {1e-4, 3e-3}) {
    const Scene scene = channel({{1, 2, 2}, {3, 2, 2}, {3, 2, 3}}, 5, play).scene(1);
    const Removal removal = findRemoval(scene, 0);
    EXPECT_EQ(removal.outcome, RemovalOutcome::kCaged);
    EXPECT_EQ(removal.blockers, std::vector<PartId>{1});
    EXPECT_TRUE(removal.path.empty());
  }
}

Puzzle linkedRings() {
  const parts::Part ring = parts::torus(10 * kMm, 2 * kMm, 24);
  return {ring, ring.moved(Screw::about({0, 0, 0}, {1, 0, 0}, kPi / 2, 10 * kMm).at(1))};
}

TEST(Removal, GivesUpOnLinkedRings) {
  RemovalOptions options;
  options.maxStations = 40;
  const Removal removal = findRemoval(linkedRings().scene(1), 0, options);
  EXPECT_EQ(removal.outcome, RemovalOutcome::kNotFound);
  EXPECT_EQ(removal.blockers, std::vector<PartId>{1});
}

TEST(Removal, CanBeCancelled) {
  int asked = 0;
  RemovalOptions options;
  options.cancelled = [&] { return ++asked == 50; };
  EXPECT_EQ(findRemoval(linkedRings().scene(1), 0, options).outcome, RemovalOutcome::kCancelled);
  EXPECT_EQ(asked, 50);
}

TEST(Removal, IsTheSameOnAnyNumberOfThreads) {
  const Scene scene = nutOnBolt({}, 3 * kMm, 15 * kMm).scene(5);
  const Removal many = findRemoval(scene, 0);
  setThreadCount(1);
  const Removal one = findRemoval(scene, 0);
  setThreadCount(0);
  ASSERT_TRUE(one.found() && many.found());
  EXPECT_EQ(one.path.back().position, many.path.back().position);
}

TEST(Removal, MovesAPartThatIsAloneOrExcluded) {
  Scene scene = linkedRings().scene(1);
  scene.exclude(0, 1);
  EXPECT_EQ(findRemoval(scene, 0).legs.size(), 1u);
  scene.remove(1);
  EXPECT_EQ(findRemoval(scene, 0).path.size(), 2u);
  EXPECT_THROW(findRemoval(scene, 1), std::invalid_argument);
  RemovalOptions options;
  options.tolerance = -1;
  EXPECT_THROW(findRemoval(scene, 0, options), std::invalid_argument);
}

// A bolt holds a washer and a plate under its nut, all seated; a block lies loose beside them.
struct Clamp {
  Scene scene;
  parts::Thread thread{10 * kMm, 1.5 * kMm, 0.15 * kMm, 24};
  PartId bolt = scene.add(parts::bolt(thread, 18 * kMm));
  PartId plate = scene.add(parts::washer(11 * kMm, 60 * kMm, 5 * kMm));
  PartId washer = scene.add(parts::washer(10.5 * kMm, 20 * kMm, 1 * kMm), placed({0, 0, 5 * kMm}));
  PartId nut = scene.add(parts::nut(thread), parts::nutPose(thread, 6 * kMm));
  PartId block = scene.add(parts::box(Vec3::Constant(4 * kMm)), placed({25 * kMm, 0, 7 * kMm}));
};

std::vector<PartId> checkedOrder(Scene scene, const Disassembly& disassembly) {
  std::vector<PartId> order;
  for (const Removal& step : disassembly.steps) {
    EXPECT_TRUE(leadsOut(scene, step, 20)) << step.part;
    scene.remove(order.emplace_back(step.part));
  }
  return order;
}

TEST(Disassembly, TakesTheNutOffBeforeWhatItHolds) {
  const Clamp clamp;
  DisassemblyOptions options;
  options.fixed = {clamp.bolt};
  const Disassembly all = disassemble(clamp.scene, options);
  EXPECT_TRUE(all.complete());
  EXPECT_EQ(checkedOrder(clamp.scene, all),
            (std::vector<PartId>{clamp.block, clamp.nut, clamp.washer, clamp.plate}));
  EXPECT_EQ(checkedOrder(clamp.scene, disassemble(clamp.scene)).size(), 4u);
}

TEST(Disassembly, TakesOffOnlyWhatIsInTheWay) {
  const Clamp clamp;
  DisassemblyOptions options;
  options.fixed = {clamp.bolt};
  EXPECT_EQ(checkedOrder(clamp.scene, disassembleToReach(clamp.scene, clamp.washer, options)),
            (std::vector<PartId>{clamp.nut, clamp.washer}));
  options.fixed.push_back(clamp.nut);
  options.maxStations = 10;
  const Disassembly held = disassembleToReach(clamp.scene, clamp.washer, options);
  EXPECT_FALSE(held.complete());
  EXPECT_TRUE(held.steps.empty());
  EXPECT_THROW(disassembleToReach(clamp.scene, clamp.bolt, options), std::invalid_argument);
}

TEST(Disassembly, ReachesTheMiddleOfAStackByItsPinAndNotFromAnEnd) {
  constexpr int kRings = 21;
  const Mesh ring = test::holedBlock(4, 2, 1).mesh();
  Scene scene;
  for (int i = 0; i < kRings; ++i) scene.add(ring, test::at(0, 0, 1.05 * i));
  const PartId pin = scene.add(test::boxShape({-0.9, -0.9, -1}, {0.9, 0.9, kRings + 2}).mesh());
  const Disassembly plan = disassembleToReach(scene, kRings / 2);
  ASSERT_EQ(plan.steps.size(), 2u);
  EXPECT_EQ(plan.steps[0].part, pin);
  EXPECT_EQ(plan.steps[1].part, PartId{kRings / 2});
}

}  // namespace
}  // namespace octobb::test
