#pragma once

#include "contact/motion/step.h"

namespace octobb::contact {

using Wrench = Eigen::Matrix<float, 6, 1>;

/// Gives each contact its force and moment, weighed by how freely the pair moves. A wrench is then
/// about one long, and a response r opens the contact by wrench . r.
class WrenchMetric {
 public:
  /// `origin` is any point near the contacts.
  WrenchMetric(const Step& step, const Vec3& origin);

  Wrench of(const Contact& contact) const {
    const Vec3 arm = (aIsLighter_ ? contact.onA : contact.onB) - origin_;
    const Vec3 moment = arm.cross(contact.normal);
    Wrench wrench;
    wrench.head<3>() = (forceRoot_ * contact.normal + coupling_ * moment).cast<float>();
    wrench.tail<3>() = (momentRoot_ * moment).cast<float>();
    return wrench;
  }

 private:
  Vec3 origin_;
  bool aIsLighter_;
  // The blocks of the upper Cholesky factor of the pair's 6 x 6 mobility.
  Mat3 forceRoot_, coupling_, momentRoot_;
};

}  // namespace octobb::contact
