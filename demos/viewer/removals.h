// Removal paths as animations and drawings. Part i of the scene is item i of the drawing.
#pragma once

#include <octobb/removal.h>

#include "viewer/drawing.h"

namespace octobb::viewer {

/// The removals one after the other, from where the items stand.
Animation animateRemovals(const Drawing& drawing, const std::vector<Removal>& removals);

/// Draws out the last pull of each removal until the part is out of the way of those that follow.
/// Only `legs` changes.
std::vector<Removal> spreadApart(const Drawing& drawing, std::vector<Removal> removals);

/// Plans the item's removal and animates it. There are no tracks if no way is found.
Animation animateWayOut(const Drawing& drawing, std::size_t item);

/// Adds the line that a point of the part follows: its centre, or on a turn one that is off the
/// axis.
void addTrail(Drawing& drawing, const Removal& removal, const Colour& colour);

}  // namespace octobb::viewer
