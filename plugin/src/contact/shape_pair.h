// The two shapes of a pair, and the searches of them that need no past.
#pragma once

#include <variant>
#include <vector>

#include "contact/convex/convex.h"
#include "contact/convex/half_space_search.h"

namespace octobb::contact {

/// What body A may be. Body B is always a mesh.
using Shape = std::variant<MeshSurface, const Convex*, HalfSpace>;

Extent extentOf(const Shape& shape);

struct ShapePair {
  /// Replaces the list by the step's candidates.
  void search(const Step& step, std::vector<Contact>& found) const;
  /// Enough of them to show where the step's path first strikes.
  void findStrikes(const Step& step, std::vector<Contact>& found) const;
  /// For a step with no look-ahead. The list may be left empty unless one is deeper than the slop.
  void findOverlaps(const Step& step, std::vector<Contact>& found) const;
  /// For a step with no look-ahead: the least gap, or else its reach.
  double gap(const Step& step) const;

  const Shape& a;
  const MeshSurface& b;
};

}  // namespace octobb::contact
