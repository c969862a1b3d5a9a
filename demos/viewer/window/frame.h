#pragma once

#include <memory>

#include "viewer/window/renderer.h"

struct GLFWwindow;

namespace octobb::viewer {

struct MouseEvent {
  enum Kind { kPress, kMove, kRelease } kind;
  Eigen::Vector2d at;     ///< On the screen, as Camera has it.
  Eigen::Vector2d moved;  ///< Since the last event.
  bool turning;           ///< With the right button, or with Shift held.
  bool panning;           ///< With the middle button.
};

/// The window itself: a view of a drawing that the mouse steers, and a Dear ImGui panel over it.
class Frame {
 public:
  Frame(const std::string& title, const Drawing& first);
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  ~Frame();

  /// Takes in events, waiting for one unless `busy`, and opens the panel. False once closed.
  bool begin(bool busy);
  void end(const Drawing& drawing);

  /// Presses, drags and releases outside the panel since the last frame, so that none is lost
  /// however slow the frames are.
  const std::vector<MouseEvent>& mouseEvents() const { return events_; }
  const std::vector<std::string>& droppedFiles() const { return dropped_; }
  /// Whether a GLFW key went down, other than in a text field.
  bool pressed(int key) const;

  const Camera& camera() const { return camera_; }
  void steerCamera(const MouseEvent& event);
  void fit(const Drawing& drawing) { camera_ = Camera(drawing, aspect()); }

 private:
  void listen();
  void onButton(int button, int action, int modifiers);
  void onMove(double x, double y);
  double aspect() const;

  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
  Renderer renderer_;
  Camera camera_;
  std::vector<MouseEvent> events_;
  std::vector<std::string> dropped_;
  std::vector<int> keys_;
  MouseEvent mouse_{MouseEvent::kRelease, {0, 0}, {0, 0}, false, false};
  Eigen::Vector2d cursor_{0, 0};  // in pixels
  Eigen::AlignedBox2d panel_;
  int framesToSettle_ = 0;
  int slowFrames_ = 0;  // in a row; one alone may be an upload
  bool still_ = false;
  bool drewDraft_ = false;
};

}  // namespace octobb::viewer
