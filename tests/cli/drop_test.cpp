#include "cli/program.h"

namespace octobb::test {
namespace {

using Drop = ProgramTest;

TEST_F(Drop, ACubeComesToLieOnTheFloor) {
  writeCube("a.obj", {100, 0, 0}, 40);
  const Outcome outcome = run("drop --json --unit mm a.obj");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  const nlohmann::json part = outcome.json()["parts"][0];
  EXPECT_EQ(part["at_rest"], true);
  const std::vector<double> q = part["quaternion"];
  const Vec3 centre =
      Eigen::Quaterniond(q[0], q[1], q[2], q[3]) * Vec3(0.1, 0, 0) + toVec3(part["position"]);
  EXPECT_NEAR(centre.z(), 0.02, 1e-4);
}

TEST_F(Drop, MillimetresTakenForMetresStillLand) {
  writeCube("a.obj", {0, 0, 0}, 2000);
  const Outcome outcome = run("drop a.obj");
  EXPECT_TRUE(holds(outcome.out, "1 of 1 in the bin, 1 at rest"));
  EXPECT_TRUE(holds(outcome.err, "2000 m long"));
}

TEST_F(Drop, CopiesSettleAndAreAnimated) {
  folder_.write("spanner.obj", parts::objText(parts::openSpanner(0.016, 0.1, 0.005)));
  const Outcome outcome = run("drop spanner.obj --copies 5 --gltf fall.gltf --picture end.png");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(holds(outcome.out, "5 of 5 in the bin, 5 at rest"));
  EXPECT_TRUE(holds(outcome.err, "taken as metres"));
  EXPECT_EQ(folder_.read("end.png").substr(1, 3), "PNG");
  EXPECT_GE(nlohmann::json::parse(folder_.read("fall.gltf"))["animations"][0]["channels"].size(),
            10u);
}

}  // namespace
}  // namespace octobb::test
