#include "viewer/window/frame.h"

#include <GL/glcorearb.h>
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "support/stopwatch.h"
#include "viewer/window.h"

namespace octobb::viewer {
namespace {

constexpr int kWindowWidth = 1280;
constexpr int kWindowHeight = 800;
constexpr float kPanelWidth = 330;
// Dear ImGui shows the effect of an event a frame or two after it.
constexpr int kSettlingFrames = 3;
// Seconds. Where frames take longer than the first, as with no graphics card, drafts are drawn
// until nothing has happened for the second.
constexpr double kSlowFrame = 0.06;
constexpr double kStillTime = 0.4;

GLFWwindow* openWindow(const std::string& title, int samples) {
  if (glfwInit() == GLFW_TRUE) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SAMPLES, samples);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    if (GLFWwindow* window =
            glfwCreateWindow(kWindowWidth, kWindowHeight, title.c_str(), nullptr, nullptr)) {
      glfwMakeContextCurrent(window);
      glfwSwapInterval(1);
      return window;
    }
  }
  const char* cause = nullptr;
  glfwGetError(&cause);
  throw std::runtime_error(std::string("cannot open a window: ") + (cause ? cause : "no display"));
}

// Smooth edges cost a graphics card nothing, and a software renderer most of its time.
GLFWwindow* openBestWindow(const std::string& title) {
  GLFWwindow* plain = openWindow(title, 0);
  if (std::strstr(reinterpret_cast<const char*>(glGetString(GL_RENDERER)), "llvmpipe") != nullptr)
    return plain;
  glfwDestroyWindow(plain);
  return openWindow(title, 4);
}

Frame& frameOf(GLFWwindow* window) {
  return *static_cast<Frame*>(glfwGetWindowUserPointer(window));
}

}  // namespace

bool canOpenWindow() {
  try {
    glfwDestroyWindow(openWindow("", 0));
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

Frame::Frame(const std::string& title, const Drawing& first)
    : window_(openBestWindow(title), glfwDestroyWindow), camera_(first, aspect()) {
  listen();  // first, so that Dear ImGui passes the events on
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::StyleColorsLight();
  ImGui::GetStyle().WindowRounding = 5;
  ImGui::GetStyle().FrameRounding = 3;
  ImGui::GetStyle().FrameBorderSize = 1;
  ImGui_ImplGlfw_InitForOpenGL(window_.get(), true);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  glfwShowWindow(window_.get());
  framesToSettle_ = kSettlingFrames;
}

Frame::~Frame() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Frame::listen() {
  GLFWwindow* window = window_.get();
  glfwSetWindowUserPointer(window, this);
  glfwSetMouseButtonCallback(window, [](GLFWwindow* source, int button, int action, int modifiers) {
    frameOf(source).onButton(button, action, modifiers);
  });
  glfwSetCursorPosCallback(
      window, [](GLFWwindow* source, double x, double y) { frameOf(source).onMove(x, y); });
  glfwSetScrollCallback(window, [](GLFWwindow* source, double, double up) {
    Frame& frame = frameOf(source);
    if (!frame.panel_.contains(frame.cursor_)) frame.camera_.zoom(std::pow(0.88, up));
  });
  glfwSetKeyCallback(window, [](GLFWwindow* source, int key, int, int action, int) {
    if (action != GLFW_RELEASE) frameOf(source).keys_.push_back(key);
  });
  glfwSetDropCallback(window, [](GLFWwindow* source, int count, const char** files) {
    frameOf(source).dropped_.assign(files, files + count);
  });
}

void Frame::onButton(int button, int action, int modifiers) {
  const bool held = mouse_.kind != MouseEvent::kRelease;
  if (action == GLFW_PRESS ? held || panel_.contains(cursor_) : !held) return;
  mouse_.kind = action == GLFW_PRESS ? MouseEvent::kPress : MouseEvent::kRelease;
  mouse_.moved.setZero();
  mouse_.turning = button == GLFW_MOUSE_BUTTON_RIGHT || (modifiers & GLFW_MOD_SHIFT) != 0;
  mouse_.panning = button == GLFW_MOUSE_BUTTON_MIDDLE;
  events_.push_back(mouse_);
}

void Frame::onMove(double x, double y) {
  int width = 0;
  int height = 0;
  glfwGetWindowSize(window_.get(), &width, &height);
  cursor_ = {x, y};
  const Eigen::Vector2d at(2 * x / width - 1, 1 - 2 * y / height);
  mouse_.moved = at - mouse_.at;
  mouse_.at = at;
  if (mouse_.kind == MouseEvent::kRelease) return;
  mouse_.kind = MouseEvent::kMove;
  if (!events_.empty() && events_.back().kind == MouseEvent::kMove) {
    mouse_.moved += events_.back().moved;
    events_.pop_back();
  }
  events_.push_back(mouse_);
}

double Frame::aspect() const {
  int width = 0;
  int height = 0;
  glfwGetWindowSize(window_.get(), &width, &height);
  return double(std::max(width, 1)) / std::max(height, 1);
}

bool Frame::pressed(int key) const {
  return !ImGui::GetIO().WantTextInput && std::count(keys_.begin(), keys_.end(), key) > 0;
}

void Frame::steerCamera(const MouseEvent& event) {
  if (event.panning || event.turning) {
    camera_.pan(event.moved);
  } else {
    camera_.orbit(-2.5 * event.moved.x(), -1.5 * event.moved.y());
  }
}

bool Frame::begin(bool busy) {
  // Only now, so that what came with the closing event has been dealt with.
  if (pressed(GLFW_KEY_ESCAPE) || glfwWindowShouldClose(window_.get()) == GLFW_TRUE) return false;
  events_.clear();
  dropped_.clear();
  keys_.clear();
  still_ = false;
  if (busy || framesToSettle_ > 0) {
    glfwPollEvents();
    framesToSettle_ = busy ? kSettlingFrames : framesToSettle_ - 1;
  } else if (drewDraft_) {
    const support::Stopwatch watch;
    glfwWaitEventsTimeout(kStillTime);
    still_ = watch.seconds() >= kStillTime;
    if (!still_) framesToSettle_ = kSettlingFrames;
  } else {
    glfwWaitEvents();
    framesToSettle_ = kSettlingFrames;
  }
  camera_.setAspect(aspect());
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
  ImGui::SetNextWindowPos({10, 10}, ImGuiCond_Once);
  ImGui::SetNextWindowSizeConstraints({kPanelWidth, 0},
                                      {kPanelWidth, ImGui::GetIO().DisplaySize.y - 20});
  ImGui::Begin("octobb", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
  return true;
}

void Frame::end(const Drawing& drawing) {
  const Eigen::Vector2d corner(ImGui::GetWindowPos().x, ImGui::GetWindowPos().y);
  panel_ = {corner, corner + Eigen::Vector2d(ImGui::GetWindowWidth(), ImGui::GetWindowHeight())};
  ImGui::End();
  ImGui::Render();
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(window_.get(), &width, &height);
  glViewport(0, 0, width, height);
  const support::Stopwatch watch;
  drewDraft_ = renderer_.draw(drawing, camera_, slowFrames_ >= 2 && !still_);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(window_.get());
  if (!drewDraft_) slowFrames_ = watch.seconds() > kSlowFrame ? slowFrames_ + 1 : 0;
}

}  // namespace octobb::viewer
