#include "cli/program.h"

namespace octobb::test {
namespace {

using Distance = ProgramTest;

TEST_F(Distance, BetweenPartsAndFiles) {
  writeCube("a.obj", {0, 0, 0});
  folder_.write("two.obj", "o far\n" + cubeObj({40, 0, 0}) + "o near\n" + cubeObj({13, 14, 0}));
  const Outcome outcome = run("distance --json a.obj two.obj");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.json()["b"], "near");
  EXPECT_NEAR(outcome.json()["distance"].get<double>(), 5, 1e-12);
  EXPECT_TRUE((toVec3(outcome.json()["point_b"]) - toVec3(outcome.json()["point_a"]))
                  .isApprox(Vec3(3, 4, 0)));
  EXPECT_EQ(run("distance --json --part a --part far a.obj two.obj").json()["distance"], 30);
  EXPECT_EQ(run("distance --json --part far a.obj two.obj").json()["b"], "near");
  EXPECT_TRUE(holds(run("distance --unit mm a.obj two.obj").out, "5 mm"));
}

TEST_F(Distance, SaysWhyTheSidesAreUnclear) {
  for (const int i : {0, 1, 2}) writeCube(std::to_string(i) + ".obj", {20.0 * i, 0, 0});
  shell("for i in 0 1 2; do echo o cube; cat $i.obj; done >all.obj");
  expectRefused("distance 0.obj", "only one part");
  expectRefused("distance all.obj", "3 parts in one file");
  expectRefused("distance 0.obj 1.obj 2.obj", "more than two files");
}

}  // namespace
}  // namespace octobb::test
