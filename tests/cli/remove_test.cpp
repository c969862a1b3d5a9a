#include "cli/program.h"
#include "support/removal_cases.h"

namespace octobb::test {
namespace {

class Remove : public ProgramTest {
 protected:
  void write(const Puzzle& puzzle) const {
    folder_.write("part.obj", parts::objText(puzzle.part));
    folder_.write("rest.obj", parts::objText(puzzle.rest));
  }
};
using Disassemble = Remove;

TEST_F(Remove, PrintsAPathThatIsClear) {
  const Puzzle elbow = channel({{1, 2, 2}, {3, 2, 2}, {3, 2, 4}}, 5);
  write(elbow);
  const Outcome outcome = run("remove . --part part --json --picture out.png --gltf out.gltf");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json answer = outcome.json();
  EXPECT_EQ(answer["found"], true);
  Removal removal;
  removal.outcome = RemovalOutcome::kFound;
  for (const nlohmann::json& entry : answer["path"]) {
    const std::vector<double> q = entry["quaternion"];
    removal.path.push_back(
        {Eigen::Quaterniond(q[0], q[1], q[2], q[3]).toRotationMatrix(), toVec3(entry["position"])});
  }
  ASSERT_EQ(removal.path.size(), 3u);
  EXPECT_EQ(removal.path[0].position, Vec3::Zero());
  Scene scene;
  scene.add(elbow.part);
  scene.add(elbow.rest);
  EXPECT_TRUE(leadsOut(scene, removal));
  EXPECT_TRUE(holds(folder_.read("out.png"), "PNG"));
  EXPECT_TRUE(holds(folder_.read("out.gltf"), "animations"));
}

TEST_F(Remove, TellsTheHandAndTheLead) {
  write(nutOnBolt({0.01, 0.002, 2e-4, 24, true}, 0.002, 0.014));
  const Outcome outcome = run("remove . --part part --unit m");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(holds(outcome.out, "left hand"));
  const nlohmann::json leg = run("remove . --part part --json").json()["legs"][0];
  EXPECT_NEAR(2 * kPi * leg["advance"].get<double>() / leg["angle"].get<double>(), -0.002, 1e-5);
  EXPECT_TRUE(holds(outcome.out, "without touching"));
}

TEST_F(Remove, NamesWhatIsInTheWay) {
  write(channel({{1, 2, 2}, {3, 2, 2}}, 5));
  const Outcome outcome = run("remove . --part part --json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.json()["found"], false);
  EXPECT_EQ(outcome.json()["blockers"], nlohmann::json({"rest"}));
  EXPECT_TRUE(holds(run("remove . --part part").out, "shut in by rest"));
}

TEST_F(Remove, TakesATolerance) {
  writeCube("a.obj", {0, 0, 0});
  writeCube("b.obj", {9.5, 1, 1});
  const Outcome tight = run("remove . --part a");
  EXPECT_EQ(tight.status, 1);
  EXPECT_TRUE(holds(tight.out, "--tolerance"));
  EXPECT_EQ(run("remove . --part a --tolerance 1.2").status, 0);
}

TEST_F(Remove, RefusesBadUsage) {
  writeCube("a.obj", {0, 0, 0});
  expectRefused("remove a.obj", "--part");
  expectRefused("remove a.obj --part nut", "nut");
  expectRefused("remove a.obj --part a --tolerance 0", "--tolerance");
  expectRefused("remove a.obj --part a --stations 0", "--stations");
  expectRefused("remove missing.obj --part a", "missing.obj");
  expectRefused("disassemble a.obj --fixed nut", "nut");
  expectRefused("disassemble a.obj --fixed a --part a", "fixed");
}

TEST_F(Disassemble, GivesAnOrder) {
  const Puzzle well = channel({{1, 1, 1}, {1, 1, 3}}, 4);
  write(well);
  folder_.write("stopper.obj", parts::objText(well.part.moved(parts::placed({0, 0, 0.015}))));
  writeCube("spare.obj", {0.1, 0, 0}, 0.012);
  const Outcome all = run("disassemble --fixed rest . --json");
  EXPECT_EQ(all.status, 0);
  EXPECT_EQ(all.json()["order"], nlohmann::json({"stopper", "part", "spare"}));
  EXPECT_EQ(run("disassemble . --part part --fixed rest --json").json()["order"],
            nlohmann::json({"stopper", "part"}));
  const Outcome held = run("disassemble . --fixed rest --fixed stopper --gltf apart.gltf");
  EXPECT_EQ(held.status, 1);
  EXPECT_TRUE(holds(held.out, "1 of 4 parts taken off; 1 stuck"));
  EXPECT_TRUE(holds(folder_.read("apart.gltf"), "animations"));
}

}  // namespace
}  // namespace octobb::test
