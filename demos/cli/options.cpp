#include "cli/options.h"

#include <cstdio>

#include "viewer/export/gltf.h"
#include "viewer/export/picture.h"
#include "viewer/window.h"

namespace octobb::cli {
namespace {

// Refuses a value for which `test` throws.
CLI::Validator throwingValidator(const std::function<void(const std::string&)>& test) {
  const auto fault = [test](const std::string& value) -> std::string {
    try {
      test(value);
      return {};
    } catch (const std::exception& error) {
      return error.what();
    }
  };
  return {fault, ""};
}

}  // namespace

void Inputs::addTo(CLI::App& command) {
  command.add_option("FILE", paths, "Mesh or CAD files, or folders of them")
      ->type_name("")
      ->required();
  command.add_option("--unit", unit, "The unit of files that declare none: um, mm, cm, m, in, ft")
      ->type_name("UNIT")
      ->check(throwingValidator(support::metresIn));
  command.add_flag("--json", json, "Print one JSON object");
}

void Outputs::addTo(CLI::App& command) {
  command.add_option("--picture", picture, "Save a picture; needs no display")
      ->type_name("FILE.png")
      ->check(throwingValidator(viewer::requirePictureFile));
  command.add_option("--gltf", gltf, "Save the scene as glTF, animated if things move")
      ->type_name("FILE.glb")
      ->check(throwingValidator(viewer::requireGltfFile));
  command.add_flag("--view", view, "Show it in a window");
}

void Outputs::check(Assembly& assembly) const {
  assembly.refuseToOverwrite(gltf);
  if (gltf.empty() || assembly.inMetres) return;
  assembly.warn(
      "glTF is in metres, so lengths with no unit are saved as metres; --unit gives another");
}

void Outputs::deliver(const Assembly& assembly, const viewer::Drawing& drawing,
                      const viewer::Animation& animation) const {
  if (!picture.empty()) viewer::savePicture(picture, drawing);
  if (!gltf.empty()) viewer::saveGltf(gltf, drawing, animation);
  if (!view) return;
  std::fflush(stdout);
  viewer::Inspection inspection;
  inspection.drawing = drawing;
  inspection.animation = animation;
  inspection.inMetres = assembly.inMetres;
  viewer::inspect("octobb", inspection);
}

CLI::Option* addLength(CLI::App& command, const std::string& name, std::string& text,
                       const std::string& description) {
  return command.add_option(name, text, description)
      ->type_name("D")
      ->check(throwingValidator(support::parseLength));
}

}  // namespace octobb::cli
