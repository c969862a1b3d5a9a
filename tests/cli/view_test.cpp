// Drives the window with real mouse events, on a virtual display of its own.
#include "cli/program.h"

#ifdef OCTOBB_HAS_WINDOW

namespace octobb::test {
namespace {

class View : public ProgramTest {
 protected:
  void SetUp() override {
    if (shell("command -v Xvfb && command -v xdotool").status != 0) {
      GTEST_SKIP() << "needs xvfb and xdotool";
    }
  }

  // `actions` are xdotool's, from the middle of the window.
  Outcome drive(const std::string& files, const std::string& actions) const {
    return shell(
        "Xvfb -displayfd 3 -screen 0 1280x800x24 -nolisten tcp -noreset 3>.display &\n"
        "server=$!\n"
        "trap 'kill $server; wait $server' EXIT\n"
        "until [ -s .display ]; do kill -0 $server || exit 3; sleep 0.02; done\n"
        "export DISPLAY=:$(cat .display)\n"
        "timeout 120 octobb view --json " +
        files +
        " &\n"
        "viewer=$!\n"
        "until window=$(xdotool search --onlyvisible --name 'octobb view'); do\n"
        "  kill -0 $viewer || exit 3; sleep 0.05\n"
        "done\n"
        "xdotool mousemove --window $window 640 400 " +
        actions +
        " key Escape\n"
        "wait $viewer\n");
  }
};

TEST_F(View, ARightDragTurnsAPart) {
  writeCube("cube.obj", {0, 0, 0});
  const Outcome outcome = drive(".", "mousedown 3 mousemove_relative 128 0 mouseup 3");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_NEAR(outcome.json()["moved"].at(0)["quaternion"][0].get<double>(), std::cos(0.3), 1e-3);
}

TEST_F(View, ADraggedPartStopsAtItsNeighbour) {
  // The view is centred on the cube. Right on the screen is mostly +x, where a thin wall stands.
  writeCube("cube.obj", {0, 0, 0});
  const parts::Part wall = parts::box({0.01, 30, 30});
  folder_.write("left.obj", parts::objText(wall.moved(parts::placed({-20.005, 0, 0}))));
  folder_.write("right.obj", parts::objText(wall.moved(parts::placed({20.005, 0, 0}))));
  const Outcome outcome = drive(".", "mousedown 1 mousemove_relative 330 0 mouseup 1");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json moved = outcome.json()["moved"];
  ASSERT_EQ(moved.size(), 1u) << outcome.out;
  EXPECT_EQ(moved[0]["name"], "cube");
  const Vec3 shift = toVec3(moved[0]["position"]);
  EXPECT_LE(shift.x(), 15);
  EXPECT_GT(shift.x(), 14.99);
  EXPECT_GT(shift.y(), 10) << "it should slide on along the wall";
}

}  // namespace
}  // namespace octobb::test

#endif
