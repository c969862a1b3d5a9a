// Takes over where a deep overlap has no contacts to explain it, or contacts that contradict each
// other: bodies that start tangled, or one that has been driven through a wall.
#pragma once

#include <vector>

#include "contact/depth/escape.h"
#include "contact/meshes/overlap.h"

namespace octobb::contact {

class Recovery {
 public:
  /// Notes how the last step's contacts were loaded. Call it first in each step.
  void remember(const Step& step, const std::vector<Contact>& held);

  /// Replaces the candidates by a push along a way out, if they will not do. `hadContacts` says
  /// whether the last step had any.
  void review(const MeshPair& pair, const std::vector<Crossing>& contour, double overlap,
              bool hadContacts, std::vector<Contact>& candidates);

  bool isShallow() const { return shallow_; }

 private:
  std::optional<Escape> wayOut(const MeshPair& pair, const std::vector<Crossing>& contour,
                               double overlap, bool hadContacts,
                               const std::vector<Contact>& candidates);

  Mat3 heldAxes_ = Mat3::Identity();  // B's, when the held contacts were made
  Vec3 wayBack_ = Vec3::Zero();       // in the world: the last shallow load, or the way out in use
  double blow_ = 0;                   // travel that contacts have lately had to stop
  double lastEscape_ = 0;
  double firstEscape_ = 0;  // along the way that is in use
  int jammedSteps_ = 0;
  bool shallow_ = true;
  bool easingOut_ = false;  // deep from the start or since a recovery, not pressed in by a load
};

}  // namespace octobb::contact
