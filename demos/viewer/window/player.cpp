#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>

#include "support/stopwatch.h"
#include "viewer/window.h"
#include "viewer/window/frame.h"

namespace octobb::viewer {
namespace {

// Seconds of stepping in one frame. Past it the playback slows down, and the window still answers.
constexpr double kSteppingBudget = 0.04;

// Seconds in which the start stands still, so that it is seen.
constexpr double kOpeningPause = 0.7;

// Steps off the `owed` seconds, and returns those still owed.
double catchUp(const Playback& playback, double owed) {
  const support::Stopwatch watch;
  while (owed >= playback.timeStep) {
    playback.step();
    owed -= playback.timeStep;
    if (watch.seconds() > kSteppingBudget) return 0;
  }
  return owed;
}

}  // namespace

void play(const std::string& title, const Playback& playback) {
  Overlays overlays;
  Frame frame(title, playback.draw(overlays));
  std::optional<Box> focus;
  bool paused = false;
  float speed = 1;
  double owed = -kOpeningPause;
  while (frame.begin(!paused)) {
    for (const MouseEvent& event : frame.mouseEvents()) frame.steerCamera(event);
    ImGui::Checkbox("Pause (space)", &paused);
    if (frame.pressed(GLFW_KEY_SPACE)) paused = !paused;
    ImGui::SameLine();
    if (ImGui::Button("Step (S)") || frame.pressed(GLFW_KEY_S)) {
      paused = true;
      playback.step();
    }
    ImGui::SliderFloat("Speed", &speed, 0.02F, 1, "%.2f", ImGuiSliderFlags_Logarithmic);
    ImGui::Checkbox("Contacts", &overlays.contacts);
    ImGui::SameLine();
    ImGui::Checkbox("Octree cells", &overlays.octreeCells);
    if (!paused) owed = catchUp(playback, owed + speed * std::min(ImGui::GetIO().DeltaTime, 0.1F));

    const Drawing drawing = playback.draw(overlays);
    if (focus && drawing.focus && !focus->isApprox(*drawing.focus)) frame.fit(drawing);
    focus = drawing.focus;
    ImGui::Separator();
    for (const std::string& line : drawing.caption) ImGui::TextWrapped("%s", line.c_str());
    ImGui::Separator();
    ImGui::TextDisabled("Drag to orbit, right-drag to pan,\nscroll to zoom, Esc to close.");
    frame.end(drawing);
  }
}

}  // namespace octobb::viewer
