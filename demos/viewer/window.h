// The two things that a window does. Each returns when it is closed, and throws
// std::runtime_error if it cannot be opened.
#pragma once

#include <functional>

#include "viewer/clashes.h"

namespace octobb::viewer {

/// Whether this build has the window, and there is a display to put it on.
bool canOpenWindow();

struct Overlays {
  bool contacts = false;
  bool octreeCells = false;
};

/// Something that runs in steps, such as a simulation.
struct Playback {
  double timeStep = 0;
  std::function<void()> step;
  /// Its caption goes into the panel.
  std::function<Drawing(const Overlays&)> draw;
};

/// Runs it in real time, or as fast as it goes, with pause and single steps.
void play(const std::string& title, const Playback& playback);

/// The parts of files that the user adds.
struct Opened {
  std::vector<Item> items;
  std::vector<double> tessellationErrors;
  bool inMetres = false;  ///< Of these and the earlier parts.
  std::vector<std::string> warnings;
};

struct Inspection {
  Drawing drawing;
  /// Starts to play at once, if it has tracks.
  Animation animation;
  ClashOptions limits;
  bool showClashes = false;
  bool inMetres = false;

  /// Reads files and folders. It may throw. Optional.
  std::function<Opened(const std::vector<std::string>& paths)> open;
  /// Finds how an item comes out; no tracks if it does not. It may throw. Optional.
  std::function<Animation(const Drawing&, std::size_t item)> findRemoval;
};

/// Lets the user look at parts and move them, never through each other. Returns them as left.
Drawing inspect(const std::string& title, const Inspection& inspection);

}  // namespace octobb::viewer
