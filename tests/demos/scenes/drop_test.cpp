#include "scenes/drop.h"

#include <gtest/gtest.h>

namespace octobb::scenes {
namespace {

TEST(FallingTools, SettleInTheBinUnderEitherBroadPhase) {
  for (const bool dbvt : {false, true}) {
    Drop drop(workshopTools(7), 1, {dbvt});
    run(drop, {});
    EXPECT_TRUE(drop.succeeded()) << drop.outcome()[0];
  }
}

}  // namespace
}  // namespace octobb::scenes
