// Runs the installed program in a scratch folder.
#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <nlohmann/json.hpp>

#include "scenes/parts/parts.h"
#include "support/scratch_folder.h"

namespace octobb::test {

struct Outcome {
  int status;
  std::string out, err;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

inline testing::AssertionResult holds(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << part << "\" is not in:\n" << text;
}

inline Vec3 toVec3(const nlohmann::json& array) {
  return {array.at(0).get<double>(), array.at(1).get<double>(), array.at(2).get<double>()};
}

class ProgramTest : public testing::Test {
 protected:
  /// Runs a shell script with no display, and with the installed `octobb` on its path.
  Outcome shell(const std::string& script) const {
    folder_.write(".script",
                  "cd \"$(dirname \"$0\")\"\nexec >.out 2>.err\n"
                  "unset DISPLAY WAYLAND_DISPLAY\n"
                  "PATH=\"" OCTOBB_INSTALLED_BIN ":$PATH\"\n" +
                      script);
    const int status = std::system(("sh '" + (folder_.path() / ".script").string() + "'").c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, folder_.read(".out"),
            folder_.read(".err")};
  }
  Outcome run(const std::string& arguments) const { return shell("octobb " + arguments); }

  static std::string cubeObj(const Vec3& centre, double side = 10) {
    return parts::objText(parts::box(Vec3::Constant(side)).moved(parts::placed(centre)));
  }
  void writeCube(const std::string& name, const Vec3& centre, double side = 10) const {
    folder_.write(name, cubeObj(centre, side));
  }

  void expectRefused(const std::string& arguments, const std::string& cause) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    EXPECT_TRUE(holds(outcome.err, cause)) << arguments;
  }

  ScratchFolder folder_;
};

}  // namespace octobb::test
