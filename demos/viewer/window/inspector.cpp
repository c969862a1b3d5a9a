#include <imgui.h>

#include <cmath>

#include "viewer/window.h"
#include "viewer/window/frame.h"

namespace octobb::viewer {

Drawing inspect(const std::string& title, const Inspection& inspection) {
  Drawing drawing = inspection.drawing;
  Frame frame(title, drawing);
  const double duration = inspection.animation.duration();
  double time = 0;
  while (frame.begin(duration > 0)) {
    for (const MouseEvent& event : frame.mouseEvents()) frame.steerCamera(event);
    if (duration > 0) time = std::fmod(time + ImGui::GetIO().DeltaTime, duration);
    inspection.animation.apply(time, drawing);
    for (const std::string& line : drawing.caption) ImGui::TextWrapped("%s", line.c_str());
    frame.end(drawing);
  }
  return drawing;
}

}  // namespace octobb::viewer
