#include "cli/program.h"

#ifdef OCTOBB_DEMO_PROGRAM

namespace octobb::test {
namespace {

using Showcase = ProgramTest;

TEST_F(Showcase, NeverOverwritesAPart) {
  writeCube("a.obj", {0, 0, 0});
  ASSERT_EQ(run("check a.obj --gltf a.glb").status, 0);
  const std::string before = folder_.read("a.obj") + folder_.read("a.glb");
  const std::pair<std::string, std::string> refusals[] = {
      {"a.obj --picture a.obj", "must end in .png"},
      {"a.glb --gltf a.obj", "must end in .glb or .gltf"},
      {"a.glb --gltf a.glb", "it is an input"}};
  for (const auto& [arguments, cause] : refusals) {
    const Outcome outcome = shell("'" OCTOBB_DEMO_PROGRAM "' falling-tools " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_TRUE(holds(outcome.err, cause));
  }
  EXPECT_EQ(folder_.read("a.obj") + folder_.read("a.glb"), before);
}

}  // namespace
}  // namespace octobb::test

#endif
