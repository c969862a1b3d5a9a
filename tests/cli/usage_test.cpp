#include "cli/program.h"

namespace octobb::test {
namespace {

using Usage = ProgramTest;

TEST_F(Usage, VersionAndHelp) {
  EXPECT_TRUE(holds(run("--version").out, "octobb 0."));
  for (const std::string command :
       {"", "info", "check", "distance", "remove", "disassemble", "drop", "view"}) {
    const Outcome outcome = run(command + " --help");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(holds(outcome.out, "Examples:\n  octobb " + command));
  }
}

TEST_F(Usage, BadUsageIsStatusTwo) {
  writeCube("a.obj", {0, 0, 0});
  expectRefused("", "Usage");
  expectRefused("explode a.obj", "\"explode\" is not a command");
  expectRefused("info", "FILE");
  expectRefused("info a.obj --unit furlong", "furlong");
  expectRefused("check a.obj --clearance -1", "-1");
  expectRefused("check a.obj --clearance 0,5", "0,5");
  expectRefused("check a.obj --clearance 1mm", "--unit");
  expectRefused("check a.obj --picture a.obj", ".png");
  expectRefused("check a.obj --picture nowhere/a.png", "nowhere/a.png");
  expectRefused("distance a.obj", "two");
  expectRefused("distance a.obj a.obj --part b", "the parts are a, a#2");
  expectRefused("drop a.obj --copies 0", "--copies");
  expectRefused("view a.obj", "window");
}

TEST_F(Usage, BadInputIsStatusTwoInEveryCommand) {
  writeCube("a.obj", {0, 0, 0});
  folder_.write("broken.obj", "v 0 0 0\nf 1 2 3\n");
  for (const std::string command : {"info", "check", "distance", "drop", "view"}) {
    expectRefused(command + " a.obj broken.obj", "broken.obj: line 2");
    expectRefused(command + " a.obj missing.stl", "missing.stl: No such file");
  }
}

TEST_F(Usage, DoubtfulLengthsArePointedOut) {
  writeCube("a.obj", {0, 0, 0});
  writeCube("b.obj", {20, 0, 0});
  EXPECT_TRUE(holds(run("check . --unit mm --clearance 0.5").err, "write 0.5mm"));
  EXPECT_EQ(run("check . --unit mm --clearance 0.5mm").err, "");
  EXPECT_EQ(run("check . --clearance 0.5").err, "");
  EXPECT_TRUE(holds(run("check . --gltf a.glb").err, "saved as metres"));
  writeCube("far.obj", {1e5, 0, 0});
  EXPECT_TRUE(holds(run("info far.obj").err, "far.obj: it lies so far from the origin"));
}

TEST_F(Usage, NamesStayText) {
  const std::string name = "a \"b\" \\ <c>\033[2J é";
  folder_.write("two.obj",
                "o " + name + "\n" + cubeObj({0, 0, 0}) + "o \xE9\n" + cubeObj({20, 0, 0}));
  EXPECT_EQ(run("info --json two.obj").json()["parts"][0]["name"], name);
  EXPECT_EQ(run("info two.obj").out.find('\033'), std::string::npos);
  EXPECT_EQ(run("check two.obj --gltf a.gltf --picture a.png").status, 0);
  EXPECT_EQ(nlohmann::json::parse(folder_.read("a.gltf"))["nodes"][0]["name"], name);
}

TEST_F(Usage, AFileIsReplacedOnlyByACompleteOne) {
  writeCube("a.obj", {0, 0, 0});
  folder_.write("a.png", "old");
  const Outcome outcome = shell("trap '' XFSZ; ulimit -f 4; octobb check a.obj --picture a.png");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(holds(outcome.err, "a.png: cannot write it"));
  EXPECT_EQ(folder_.read("a.png"), "old");
  EXPECT_EQ(shell("ls -A | grep -c part").out, "0\n");
  EXPECT_EQ(run("check a.obj --picture a.png").status, 0);
  EXPECT_EQ(folder_.read("a.png").substr(1, 3), "PNG");
}

}  // namespace
}  // namespace octobb::test
