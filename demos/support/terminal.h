#pragma once

#include <string>
#include <vector>

#include "support/stopwatch.h"

namespace octobb::support {

/// As printf.
__attribute__((format(printf, 1, 2))) std::string format(const char* pattern, ...);

/// Replaces control characters, so that a name from a file cannot steer the terminal.
std::string printable(std::string text);

/// For a font with only ASCII: spells out a degree sign, and puts one ? for any other character.
std::string inAscii(const std::string& utf8);

using Table = std::vector<std::vector<std::string>>;
/// Lines with the columns aligned.
std::vector<std::string> tableLines(const Table& table);
void printTable(const Table& table);

/// A line on standard error that shows only on a terminal, and only once the work proves long.
class Progress {
 public:
  explicit Progress(std::string label) : label_(std::move(label)) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// `share` runs from 0 to 1.
  void update(double share);

 private:
  std::string label_;
  Stopwatch watch_;
  double shownAt_ = 0;
};

}  // namespace octobb::support
