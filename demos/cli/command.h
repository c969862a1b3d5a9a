// A command is one file here, with its line below and in the table in main.cpp.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>

namespace octobb::cli {

constexpr int kExitClear = 0;
constexpr int kExitFinding = 1;  ///< A clash, or no way out.
constexpr int kExitBadInput = 2;

/// Does the work once the options are parsed, and returns the exit status. Whatever it throws is
/// printed, and is exit status 2.
using Action = std::function<int()>;

/// Each describes its command and adds its options.
Action defineInfo(CLI::App& command);
Action defineCheck(CLI::App& command);
Action defineDistance(CLI::App& command);
Action defineRemove(CLI::App& command);
Action defineDisassemble(CLI::App& command);
Action defineDrop(CLI::App& command);
Action defineView(CLI::App& command);

}  // namespace octobb::cli
