#include <cstdio>

#include "showcase/demo.h"
#include "viewer/export/gltf.h"
#include "viewer/export/picture.h"

namespace octobb::showcase {
namespace {

// Seconds. GImpact can take over a second a step on threads.
constexpr double kGimpactTimeLimit = 20;

}  // namespace

bool Stage::wantsWindow() const {
  return !headless && run.seconds == 0 && gltf.empty() && viewer::canOpenWindow();
}

int Stage::play(scenes::Scenario& scenario) const {
  if (wantsWindow()) {
    if (!picture.empty()) viewer::requirePictureFile(picture);
    scenes::show("octobb: " + name, scenario);
    scenes::printSummary(scenario);
    if (!picture.empty()) viewer::savePicture(picture, scenes::finalDrawing(scenario));
    return 0;
  }
  // Beside the program, so in the build folder.
  const std::filesystem::path pictureFile =
      picture.empty()
          ? std::filesystem::read_symlink("/proc/self/exe").replace_filename(name + ".png")
          : std::filesystem::path(picture);
  viewer::requirePictureFile(pictureFile);
  if (!gltf.empty()) viewer::requireGltfFile(gltf);
  scenes::RunOptions options = run;
  options.record = !gltf.empty();
  if (options.timeLimit == 0 && rivals.gimpact) options.timeLimit = kGimpactTimeLimit;
  std::fprintf(stderr, "Playing %s with no window...\n", name.c_str());
  const viewer::Animation animation = scenes::run(scenario, options);
  scenes::printSummary(scenario);
  const viewer::Drawing drawing = scenes::finalDrawing(scenario);
  viewer::savePicture(pictureFile, drawing);
  std::printf("The picture is %s\n", pictureFile.c_str());
  if (!gltf.empty()) viewer::saveGltf(gltf, drawing, animation);
  return run.seconds > 0 || rivals.gimpact || scenario.succeeded() ? 0 : 1;
}

}  // namespace octobb::showcase
