// Each prints a part of the benchmark. With no files it uses the project's own parts.
#pragma once

#include "benchmarks/sections/workloads.h"

namespace octobb::benchmarks {

void raceBroadPhase();
void raceQueries(const std::vector<NamedPart>& files);
void raceRays(const std::vector<NamedPart>& files);
void raceSteps(const std::vector<NamedPart>& files);
void raceConvexWorlds();
void timeFunctions(const std::vector<NamedPart>& files);
void timeCommands();

}  // namespace octobb::benchmarks
