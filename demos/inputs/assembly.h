// The user's files, as the program and the demos both read them.
#pragma once

#include <octobb/io.h>
#include <octobb/scene.h>

#include "support/lengths.h"
#include "viewer/drawing.h"

namespace octobb::inputs {

struct Assembly {
  std::vector<io::Part> parts;
  std::vector<std::string> fileOfPart;
  /// Whether every length is in metres. If not, some or all are as their files have them.
  bool inMetres = true;
  std::vector<std::string> warnings;

  /// For work that needs true lengths: takes those with no unit as metres, and says so.
  void takeAsMetres();
  void warn(const std::string& warning);
  /// Points out a typed length with no unit that is taken as metres, and looks like millimetres.
  void warnOfBareLength(const std::string& text);

  /// Throws io::Error if `output` is one of the files that were read.
  void refuseToOverwrite(const std::string& output) const;

  /// The part of that name. Throws std::invalid_argument that lists some of the names.
  std::size_t find(const std::string& name) const;
  /// A length that the user typed, in the parts' unit; zero for none. Throws if that is unknown.
  double length(const std::string& text) const;
  std::string format(double length) const { return support::formatLength(length, inMetres); }
  std::string format(const Vec3& lengths, const char* separator = ", ") const;

  /// Part i is part i of the scene, and item i of the drawing.
  Scene scene() const;
  viewer::Drawing drawing() const;
};

/// Reads files and folders, and prints the warnings. `unit` is the name of one, or empty. STEP is
/// cut finely enough to judge `finestLength`, if that is not empty.
Assembly readAssembly(const std::vector<std::string>& paths, const std::string& unit,
                      const std::string& finestLength = "");

}  // namespace octobb::inputs
