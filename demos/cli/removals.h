// What `remove` and `disassemble` share.
#pragma once

#include <octobb/removal.h>

#include "cli/json.h"
#include "cli/options.h"

namespace octobb::cli {

/// The files, the outputs, --tolerance and --stations.
struct RemovalArguments {
  Inputs inputs;
  Outputs outputs;
  std::string tolerance;
  int stations = RemovalOptions().maxStations;

  void addTo(CLI::App& command);
  RemovalOptions options(const Assembly& assembly) const;
};

/// `part`, `found`, `outcome`, `tolerance`, `legs`, `path` and `blockers`.
Json removalToJson(const Assembly& assembly, const Removal& removal);

/// For people: each leg in words.
std::vector<std::string> describeLegs(const Assembly& assembly, const Removal& removal);

/// For people: why the part does not come out.
std::string describeFailure(const Assembly& assembly, const Removal& removal);

}  // namespace octobb::cli
