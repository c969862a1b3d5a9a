// Each prints its table beside the paper's claims, and saves a plot in the folder.
#pragma once

#include <filesystem>

namespace octobb::benchmarks {

void repeatFmaxExperiment(const std::filesystem::path& plots);
void repeatBuildExperiment(const std::filesystem::path& plots);
void repeatWheelNutExperiment(const std::filesystem::path& plots);

}  // namespace octobb::benchmarks
