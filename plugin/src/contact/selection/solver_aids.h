// What collision can do for an iterative solver that has too few iterations to converge.
#pragma once

#include <vector>

#include "contact/motion/step.h"

namespace octobb::contact {

/// Puts the least loaded contacts first. The solver favours those that it meets first, so any
/// fixed order leans the same way in every step, and this one evens the load out. At ten
/// iterations it makes a stack sway ten times less.
void orderByLoad(std::vector<Contact>& contacts);

/// The solver starts from 85% of the last impulses. Under a load far beyond the bodies' weight it
/// cannot make up the rest, and they sink until a thread strips. This gives most of it back for as
/// long as they are sunk.
void keepUpHeavyLoad(const Step& step, std::vector<Contact>& contacts);

/// Bullet starts friction from nothing in each step, and what it leaves undone adds up.
class Creep {
 public:
  /// Adds the last step to the creep of a pair at rest, and clears that of any other.
  void track(const Step& step, const std::vector<Contact>& contacts);
  /// How far A has crept over B, at a point of B's frame.
  Vec3 at(const Vec3& point) const { return sum_.at(point); }

 private:
  Pose last_;
  Field sum_;
};

/// The solver counts on all of a body's spin, and would brake it for a turn that it never makes.
void allowForExcessSpin(const Step& step, std::vector<Contact>& contacts);

}  // namespace octobb::contact
