#include "cli/program.h"

namespace octobb::test {
namespace {

using Info = ProgramTest;

TEST_F(Info, SumsOverAFolderOfParts) {
  writeCube("a.obj", {0, 0, 0});
  writeCube("b.obj", {20, 0, 0});
  folder_.write("notes.txt", "not a part");
  const nlohmann::json info = run("info --json --unit mm .").json();
  EXPECT_EQ(info["triangles"], 24);
  EXPECT_TRUE(toVec3(info["size"]).isApprox(Vec3(0.03, 0.01, 0.01)));
  EXPECT_NEAR(info["area"].get<double>(), 1200e-6, 1e-15);
  EXPECT_NEAR(info["volume"].get<double>(), 2000e-9, 1e-18);
  EXPECT_EQ(info["closed"], true);
  EXPECT_EQ(info["unit"], "m");
  EXPECT_EQ(info["parts"][1]["name"], "b");
  EXPECT_TRUE(holds(run("info --unit mm a.obj").out, "10 x 10 x 10 mm"));
}

TEST_F(Info, AnOpenSurfaceHasNoVolume) {
  folder_.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const Outcome outcome = run("info --json a.obj");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(outcome.json()["volume"].is_null());
  EXPECT_EQ(outcome.json()["closed"], false);
}

TEST_F(Info, PointsOutUnlikelyUnits) {
  writeCube("metres.obj", {0, 0, 0}, 0.3);
  writeCube("millimetres.obj", {0, 0, 0}, 300);
  EXPECT_EQ(run("info metres.obj").err, "");
  EXPECT_TRUE(holds(run("info .").err, "1000 times the size"));
  EXPECT_TRUE(holds(run("info --unit m millimetres.obj").err, "300 m across"));
}

#ifdef OCTOBB_HAS_OCCT
TEST_F(Info, ReadsStepAndPointsOutMixedUnits) {
  const std::string step = " '" OCTOBB_SOURCE_DIR "/tests/plugin/io/data/two_pins.step'";
  const nlohmann::json info = run("info --json" + step).json();
  EXPECT_NEAR(info["volume"].get<double>() / std::pow(0.0254, 3), parts::kPi, 0.01);
  EXPECT_GT(info["tessellation_error"].get<double>(), 0);
  writeCube("a.obj", {0, 0, 0});
  EXPECT_TRUE(holds(run("info a.obj" + step).err, "mixed units"));
  EXPECT_EQ(run("info --unit mm a.obj" + step).err, "");
}
#endif

}  // namespace
}  // namespace octobb::test
