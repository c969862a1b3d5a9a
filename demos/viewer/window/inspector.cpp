// The panel and the overlays of the window that parts are moved in.
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_stdlib.h>
#include <octobb/contacts.h>
#include <octobb/tree_view.h>

#include <cmath>
#include <utility>

#include "support/lengths.h"
#include "support/terminal.h"
#include "viewer/octree_cells.h"
#include "viewer/window/workbench.h"

namespace octobb::viewer {
namespace {

constexpr int kDeepestLevelShown = 6;
constexpr float kListHeight = 130;

// A list whose rows are text alone: Dear ImGui would read "##" in a label as markup.
template <class Row>
std::optional<std::size_t> clickedRow(const char* id, std::size_t count,
                                      std::optional<std::size_t> chosen, const Row& row) {
  std::optional<std::size_t> clicked;
  const float height =
      std::min(kListHeight, (float(count) + 1) * ImGui::GetTextLineHeightWithSpacing());
  ImGui::BeginChild(id, {0, height}, true);
  ImGuiListClipper clipper;
  clipper.Begin(int(count));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      ImGui::PushID(i);
      if (ImGui::Selectable("", chosen == std::size_t(i))) clicked = i;
      ImGui::SameLine(0, 0);
      row(std::size_t(i));
      ImGui::PopID();
    }
  }
  ImGui::EndChild();
  return clicked;
}

class Inspector {
 public:
  Inspector(const std::string& title, const Inspection& inspection)
      : inspection_(inspection),
        bench_(inspection.drawing.items, inspection.limits),
        frame_(title, inspection.drawing),
        notes_(inspection.drawing.caption),
        inMetres_(inspection.inMetres),
        showClashes_(inspection.showClashes) {
    start(inspection.animation);
  }

  Drawing run() {
    while (frame_.begin(playing_)) {
      for (const MouseEvent& event : frame_.mouseEvents()) {
        if (animated() || !bench_.handle(event, frame_.camera())) frame_.steerCamera(event);
      }
      panel();
      frame_.end(decorated());
    }
    return plain();
  }

 private:
  bool animated() const { return !animation_.tracks.empty(); }

  Drawing plain() const {
    Drawing drawing = inspection_.drawing;
    drawing.items = bench_.items();
    return drawing;
  }

  Drawing decorated() {
    Drawing drawing = plain();
    animation_.apply(time_, drawing);
    if (showClashes_ && !animated()) markClashes(bench_.clashes(), drawing);
    if (showCells_) addOctreeCells(octree_, drawing);
    if (const std::optional<PartId> part = bench_.picked()) decoratePicked(*part, drawing);
    return drawing;
  }

  void decoratePicked(PartId part, Drawing& drawing) {
    Item& item = drawing.items[part];
    item.colour = 0.65F * item.colour + Colour::Constant(0.35F);
    if (level_ >= 0) {
      for (const OrientedBox& box : treeBoxes(item.mesh, level_)) {
        drawing.addBox(item.pose * box.frame, box.halfSides, kInk);
      }
    }
    if (!showContacts_ || animated()) return;
    const double arrow = item.mesh.bounds().diagonal().norm() / 15;
    for (const Clash& clash : bench_.clashes()) {
      if (clash.status == Clash::kNear || (clash.a != part && clash.b != part)) continue;
      const Item& other = drawing.items[clash.a == part ? clash.b : clash.a];
      for (const Contact& contact :
           contacts(item.mesh, item.pose, other.mesh, other.pose, clash.tolerance)) {
        drawing.dots.push_back({contact.pointA, kBlue});
        drawing.lines.push_back({contact.pointA, contact.pointA - arrow * contact.normal, kBlue});
      }
    }
  }

  void panel() {
    for (const std::string& note : notes_) ImGui::TextWrapped("%s", note.c_str());
    if (inspection_.open) filesPanel();
    if (animated()) animationPanel();
    partsPanel();
    if (!animated()) clashesPanel();
    ImGui::Checkbox("Octree cells", &showCells_);
    ImGui::SameLine();
    ImGui::Checkbox("Contacts of the part", &showContacts_);
    if (showCells_) {
      ImGui::SliderInt("Fmax", &octree_.fmax, 1, 256, "%d",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    }
    ImGui::SliderInt("OBB level", &level_, -1, kDeepestLevelShown, level_ < 0 ? "off" : "%d",
                     ImGuiSliderFlags_AlwaysClamp);
    if (ImGui::Button("Fit view (F)") || frame_.pressed(GLFW_KEY_F)) frame_.fit(plain());
    ImGui::SameLine();
    if (ImGui::Button("Put parts back (R)") || frame_.pressed(GLFW_KEY_R)) {
      start({});
      bench_.reset();
    }
    ImGui::TextDisabled(
        "Drag a part to move it, right-drag to turn\nit. Drag elsewhere to orbit, right-drag to\n"
        "pan. Scroll to zoom. Esc closes.");
  }

  // What goes wrong in `work` is shown in the panel.
  template <class Work>
  void attempt(const Work& work) {
    try {
      notes_.clear();
      work();
    } catch (const std::exception& error) {
      notes_ = {error.what()};
    }
  }

  void filesPanel() {
    std::vector<std::string> paths = frame_.droppedFiles();
    if (ImGui::InputTextWithHint("Open", "type or drop a file or folder", &path_,
                                 ImGuiInputTextFlags_EnterReturnsTrue)) {
      paths.push_back(std::exchange(path_, {}));
    }
    if (paths.empty()) return;
    attempt([&] {
      Opened opened = inspection_.open(paths);
      for (std::size_t i = 0; i < opened.items.size(); ++i) {
        opened.items[i].colour = partColour(bench_.items().size() + i);
      }
      bench_.add(opened.items, opened.tessellationErrors);
      inMetres_ = opened.inMetres;
      notes_ = opened.warnings;
      frame_.fit(plain());
    });
  }

  void start(Animation animation) {
    animation_ = std::move(animation);
    playing_ = animated();
    time_ = 0;
  }

  // Brings both where the parts start and where they end into view.
  void fitAnimation() {
    Drawing ends = plain();
    animation_.apply(animation_.duration(), ends);
    ends.items.insert(ends.items.end(), bench_.items().begin(), bench_.items().end());
    frame_.fit(ends);
  }

  void animationPanel() {
    constexpr float kPauseAtEnd = 1;  // seconds
    const auto duration = float(animation_.duration());
    ImGui::Checkbox("Play (space)", &playing_);
    if (frame_.pressed(GLFW_KEY_SPACE)) playing_ = !playing_;
    if (playing_)
      time_ = std::fmod(time_ + std::min(ImGui::GetIO().DeltaTime, 0.2F), duration + kPauseAtEnd);
    ImGui::SameLine();
    if (ImGui::Button("Stop, and move parts")) start({});
    if (ImGui::SliderFloat("Time", &time_, 0, duration, "%.2f s")) playing_ = false;
  }

  void partsPanel() {
    const std::vector<Item>& items = bench_.items();
    const auto row = [&](std::size_t i) {
      ImGui::TextUnformatted(support::printable(items[i].name).c_str());
    };
    if (const auto clicked = clickedRow("parts", items.size(), bench_.picked(), row)) {
      bench_.pick(PartId(*clicked));
    }
    const std::optional<PartId> part = bench_.picked();
    if (!part) return;
    ImGui::TextWrapped("%s: %zu triangles", items[*part].name.c_str(),
                       items[*part].mesh.triangles().size());
    if (ImGui::Button("See through (T)") || frame_.pressed(GLFW_KEY_T))
      bench_.toggleSeeThrough(*part);
    if (!inspection_.findRemoval) return;
    ImGui::SameLine();
    if (ImGui::Button("Take it out (O)") || frame_.pressed(GLFW_KEY_O)) {
      attempt([&] {
        start(inspection_.findRemoval(plain(), *part));
        if (!animated()) notes_ = {"No way out was found for " + items[*part].name + "."};
        if (animated()) fitAnimation();
      });
    }
  }

  void clashesPanel() {
    ImGui::Checkbox("Clashes and clearance in colour", &showClashes_);
    if (!showClashes_) return;
    const double scale = inMetres_ ? 1000 : 1;
    double clearance = scale * bench_.limits().clearance;
    if (ImGui::InputDouble("Clearance", &clearance, 0, 0, inMetres_ ? "%g mm" : "%g",
                           ImGuiInputTextFlags_EnterReturnsTrue) &&
        clearance >= 0 && std::isfinite(clearance)) {
      bench_.setClearance(clearance / scale);
    }
    const std::vector<Clash>& clashes = bench_.clashes();
    if (clashes.empty()) return;
    const auto row = [&](std::size_t i) { clashRow(clashes[i]); };
    if (const auto clicked = clickedRow("clashes", clashes.size(), {}, row)) {
      const Clash& clash = clashes[*clicked];
      bench_.pick(bench_.picked() == clash.a ? clash.b : clash.a);
    }
  }

  void clashRow(const Clash& clash) const {
    const Colour colour = 0.8F * statusColour(clash.status);
    std::string what = statusName(clash.status);
    if (clash.status != Clash::kTouching) {
      what = (clash.depth > 0 ? "depth " : "gap ") +
             support::formatLength(std::max(clash.depth, clash.distance), inMetres_);
    }
    ImGui::TextColored({colour[0], colour[1], colour[2], 1}, "%s", what.c_str());
    ImGui::SameLine();
    ImGui::Text("%s, %s", support::printable(bench_.items()[clash.a].name).c_str(),
                support::printable(bench_.items()[clash.b].name).c_str());
  }

  const Inspection& inspection_;
  Workbench bench_;
  Frame frame_;
  std::vector<std::string> notes_;
  std::string path_;
  bool inMetres_;
  bool showClashes_;
  bool showCells_ = false;
  OctreeOptions octree_;
  bool showContacts_ = false;
  int level_ = -1;
  Animation animation_;
  bool playing_ = false;
  float time_ = 0;
};

}  // namespace

Drawing inspect(const std::string& title, const Inspection& inspection) {
  return Inspector(title, inspection).run();
}

}  // namespace octobb::viewer
