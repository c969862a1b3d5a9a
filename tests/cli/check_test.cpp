#include "cli/program.h"

namespace octobb::test {
namespace {

using Check = ProgramTest;

TEST_F(Check, ListsTheWorstFirst) {
  writeCube("a.obj", {0, 0, 0});
  writeCube("b-near.obj", {-10.5, 0, 0}, 9);
  writeCube("c-touching.obj", {0, 9, 0}, 8);
  writeCube("d-shallow.obj", {0, 0, 6.75}, 4);
  writeCube("e-deep.obj", {6, 0, 0}, 4);
  const Outcome outcome = run("check --json --clearance 1.1 .");
  EXPECT_EQ(outcome.status, 1);
  const nlohmann::json pairs = outcome.json()["pairs"];
  ASSERT_EQ(pairs.size(), 4u);
  EXPECT_EQ(pairs[0]["b"], "e-deep");
  EXPECT_EQ(pairs[0]["status"], "interfering");
  EXPECT_NEAR(pairs[0]["depth"].get<double>(), 1, 1e-6);
  EXPECT_NEAR(toVec3(pairs[0]["point_a"]).x(), 4.5, 0.501);
  EXPECT_NEAR(pairs[1]["depth"].get<double>(), 0.25, 1e-6);
  EXPECT_EQ(pairs[2]["status"], "touching");
  EXPECT_EQ(pairs[3]["status"], "near");
  EXPECT_NEAR(pairs[3]["distance"].get<double>(), 1, 1e-12);
  EXPECT_TRUE(holds(run("check .").out, "2 interfering, 1 touching"));
}

TEST_F(Check, ExitStatus) {
  writeCube("a.obj", {0, 0, 0});
  writeCube("flush.obj", {10, 0, 0});
  writeCube("apart.obj", {11, 0, 0});
  writeCube("pressed.obj", {9.9, 0, 0});
  writeCube("inside.obj", {0, 0, 0}, 2);
  EXPECT_EQ(run("check a.obj flush.obj").status, 0);
  EXPECT_EQ(run("check a.obj flush.obj --clearance 0.1").status, 1);
  EXPECT_EQ(run("check a.obj apart.obj --unit mm --clearance 0.9mm").status, 0);
  EXPECT_EQ(run("check a.obj apart.obj --unit mm --clearance 0.0011").status, 1);
  EXPECT_EQ(run("check a.obj pressed.obj").status, 1);
  EXPECT_EQ(run("check a.obj pressed.obj --tolerance 0.2").status, 0);
  EXPECT_EQ(run("check a.obj inside.obj").status, 1);
  EXPECT_EQ(run("check a.obj a.obj").status, 1);
}

TEST_F(Check, PartsThatTouchButForRoundingStillTouch) {
  const Pose turn{Eigen::AngleAxisd(1, Vec3(1, 2, 3).normalized()).toRotationMatrix(), {500, 0, 0}};
  for (const int i : {0, 1}) {
    parts::Part cube =
        parts::box({10, 10, 10}, {3, 3, 3}).moved(turn * parts::placed({10.0 * i, 0, 0}));
    for (Vec3& vertex : cube.vertices) vertex = (vertex * 1e4).array().round() / 1e4;
    folder_.write(std::to_string(i) + ".obj", parts::objText(cube));
  }
  EXPECT_EQ(run("check --json .").json()["pairs"][0]["status"], "touching");
}

#ifdef OCTOBB_HAS_ASSIMP
TEST_F(Check, ItsGltfHoldsTheSameParts) {
  writeCube("a.obj", {0, 0, 0});
  writeCube("b.obj", {9, 1, 2});
  for (const std::string file : {"out.glb", "out.gltf"}) {
    EXPECT_EQ(run("check a.obj b.obj --gltf " + file).status, 1);
    const nlohmann::json info = run("info --json " + file).json();
    EXPECT_EQ(info["parts"][1]["name"], "b");
    EXPECT_TRUE(toVec3(info["size"]).isApprox(Vec3(19, 11, 12)));
    EXPECT_NEAR(info["volume"].get<double>(), 2000, 1e-3);
  }
  const Outcome refused = run("check out.glb --gltf out.glb");
  EXPECT_TRUE(holds(refused.err, "it is an input"));
  EXPECT_EQ(refused.out, "");
  EXPECT_TRUE(holds(run("check a.obj b.obj --json --gltf out.glb").out, "saved as metres"));
}
#endif

}  // namespace
}  // namespace octobb::test
