#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace octobb::benchmarks {

struct Series {
  std::string name;
  std::vector<double> values;  ///< One for each category, and all above zero.
};

/// The values go on a logarithmic axis, so that equal ratios look equal.
struct Plot {
  std::string title, categoryLabel, valueLabel;
  std::vector<std::string> categories;
  std::vector<Series> series;
  bool joined = false;  ///< Lines from dot to dot. Otherwise each dot has its value beside it.
};

/// Saves it as SVG, and prints where.
void savePlot(const std::filesystem::path& file, const Plot& plot);

}  // namespace octobb::benchmarks
