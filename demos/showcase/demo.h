// A demo is one file here, with its line below and in the table in main.cpp.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "scenes/scenario.h"

namespace octobb::showcase {

/// The options that every demo has.
struct Stage {
  std::string name;
  scenes::Rivals rivals;
  scenes::RunOptions run;
  bool headless = false;
  std::string picture, gltf;

  /// Plays the scenario in a window or, with none, to its end; then saves its picture and prints
  /// its summary. Returns the exit status: 1 if it was left to end and came out wrong.
  int play(scenes::Scenario& scenario) const;
  bool wantsWindow() const;
};

/// Runs once the options are parsed, and returns the exit status.
using Demo = std::function<int(const Stage&)>;

/// Each describes its demo and adds its own options.
Demo defineFallingTools(CLI::App& command);
Demo defineNutAndBolt(CLI::App& command);
Demo defineWheelNut(CLI::App& command);

}  // namespace octobb::showcase
