#pragma once

#include <array>
#include <vector>

#include "contact/shape_pair.h"

namespace octobb::contact {

/// The way that two bodies will take through a step, looked at in their true poses along it.
class Path {
 public:
  /// `bodies` are those of `step`, coasting otherwise. They must outlive the path.
  Path(const Step& step, const std::array<Body, 2>& bodies, const ShapePair& shapes);

  const Step& step() const { return step_; }

  /// Lists the contacts that would keep the bodies from sinking in deeply, if they need any.
  bool findStops(std::vector<Contact>& stops) const;

  /// A gap that the bodies keep all the way, or zero if none can be shown. They come nearest at
  /// about the time `suspect`.
  double clearance(double suspect) const;

 private:
  Settings standingSettings() const;
  double gapAt(double time) const;
  double firstStrike(std::vector<Contact>& strikes) const;
  bool sinksAt(double time, std::vector<Contact>& stops) const;
  void stopAt(double time, double gap, Contact& stop) const;

  const Step step_;
  const ShapePair& shapes_;
  double deep_, travel_;
};

}  // namespace octobb::contact
