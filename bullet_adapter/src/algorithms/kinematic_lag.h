#pragma once

#include <optional>

#include "contact/body.h"

namespace octobb::adapter {

/// A kinematic body stands at the end of its move from the frame's first substep on, with the
/// velocity that took it there. Contacts that look ahead need it where the substep starts, or a
/// tray would jump past the parts on it.
class KinematicLag {
 public:
  /// Takes the body back along its velocity. `isNewStep` is false if this step has been seen.
  void rewind(contact::Body& body, bool isNewStep);

 private:
  std::optional<Pose> last_;
  int stepsLeft_ = 1;
};

}  // namespace octobb::adapter
