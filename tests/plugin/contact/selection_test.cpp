#include "contact/selection/selection.h"

#include "contact/motion/moment.h"
#include "contact/selection/solver_aids.h"
#include "placed_pair.h"

namespace octobb::test {
namespace {

class Selection : public ::testing::Test {
 protected:
  // A thousand points round the rim of a cup that stands on the slab.
  Selection() {
    for (std::uint32_t i = 0; i < 1000; ++i) {
      const Vec3 point(0.5 * std::cos(2 * kPi * i / 1000), 0.5 * std::sin(2 * kPi * i / 1000), 0);
      rim.push_back(contact::planeContact(placed.step.ofA, point, Vec3::UnitZ(), 0));
      rim.back().id = i;
    }
  }

  PlacedPair placed{cubeShape(1).mesh(), bodyAt(at(0, 0, 0.5)), slabMesh()};
  std::vector<contact::Contact> rim, held;
};

TEST_F(Selection, AFewSpanTheWholeRimAndTheDeepestIsAmongThem) {
  rim[321].distance = -1e-5;
  contact::chooseContacts(placed.step, rim, 0.01, 0, held);
  EXPECT_LE(held.size(), 16u);
  EXPECT_EQ(held[0].id, 321u);
  for (const contact::Contact& any : rim) {
    const auto near = [&](const contact::Contact& c) { return (c.onA - any.onA).norm() < 0.2; };
    EXPECT_TRUE(std::any_of(held.begin(), held.end(), near));
  }
}

TEST_F(Selection, ImpulsesPassToTheSameFeaturesOrElseToTheNearest) {
  held = {rim[100], rim[600]};
  held[0].impulse = 2;
  held[1].impulse = 3;
  held[1].id = 5000;
  contact::chooseContacts(placed.step, rim, 0.01, 0, held);
  double total = 0;
  for (const contact::Contact& contact : held) {
    total += contact.impulse;
    EXPECT_TRUE(contact.impulse != 2 || contact.id == 100);
    EXPECT_TRUE(contact.impulse != 3 || (contact.onA - rim[600].onA).norm() < 0.2);
  }
  EXPECT_EQ(total, 5);
}

TEST_F(Selection, OnlyOpposedOverlapsCannotBeOpened) {
  const auto push = [this](double side) {
    return contact::planeContact(placed.step.ofA, {side / 2, 0, 0.5}, {-side, 0, 0}, -0.1);
  };
  EXPECT_LT(contact::irreducibleOverlap(placed.step, {push(1)}, 1e-3), 1e-3);
  EXPECT_GT(contact::irreducibleOverlap(placed.step, {push(1), push(-1)}, 1e-3), 0.09);
}

TEST_F(Selection, TheLeastLoadedGoFirst) {
  held = {rim[0], rim[1], rim[2]};
  held[0].impulse = 2;
  held[2].impulse = 1;
  contact::orderByLoad(held);
  EXPECT_EQ(held[0].id, 1u);
  EXPECT_EQ(held[2].id, 0u);
}

TEST_F(Selection, OnlyAHeavyLoadThatHasSunkIsKeptUpAndNeverAboveTheWhole) {
  placed.settings.timeStep = 0.01;
  const auto warmStart = [this](double impulse, double depth) {
    held = {rim[0]};
    held[0].impulse = impulse;
    held[0].distance = -depth;
    contact::keepUpHeavyLoad(placed.step, held);
    return 0.85 * held[0].impulse / impulse;
  };
  EXPECT_DOUBLE_EQ(warmStart(1, 0.01), 0.85);
  EXPECT_DOUBLE_EQ(warmStart(1000, 0), 0.85);
  EXPECT_GT(warmStart(1000, 0.01), 0.95);
  EXPECT_LT(warmStart(1e6, 1), 1);
}

}  // namespace
}  // namespace octobb::test
