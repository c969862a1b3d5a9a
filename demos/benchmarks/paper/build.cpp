#include "benchmarks/measure/race.h"
#include "benchmarks/paper/claims.h"
#include "benchmarks/paper/experiments.h"
#include "benchmarks/paper/plot.h"
#include "benchmarks/sections/workloads.h"
#include "scenes/parts/parts.h"
#include "scenes/wheel_parts.h"

namespace octobb::benchmarks {

void repeatBuildExperiment(const std::filesystem::path& plots) {
  printHeading("2. Build time, dynamic against binary split",
               "The models run from the most regular to the least. All three trees come from "
               "octobb's builder, so only the rule for splitting differs.");
  const scenes::WheelParts wheel;
  const NamedPart models[] = {{"sphere", parts::sphere(1, 160)},
                              {"tyre", wheel.tyre},
                              {"hub with studs", wheel.hub},
                              {"pliers", parts::pliers(0.16, 2400)}};
  Plot plot{"Tree build time", "model", "ms", {}, {}};
  plot.series = {{"binary split", {}}, {"the paper's rules", {}}, {"octobb's default", {}}};
  Table table{{"model", "triangles", "binary", "the paper's rules", "gain", "default", "gain"}};
  std::vector<double> gains;
  for (const NamedPart& model : models) {
    std::vector<Runner> runners;
    for (const TreeSplit split : {TreeSplit::kBinary, TreeSplit::kPaper, TreeSplit::kDynamic}) {
      runners.emplace_back([&model, split](std::size_t) {
        return Mesh(model.part.vertices, model.part.triangles, split).bounds().volume();
      });
    }
    const std::vector<double> times = race(1, runners).seconds;
    table.push_back({model.name, std::to_string(model.part.triangles.size()), formatTime(times[0]),
                     formatTime(times[1]), formatGain(times[0], times[1]), formatTime(times[2]),
                     formatGain(times[0], times[2])});
    plot.categories.push_back(model.name);
    for (std::size_t i = 0; i < times.size(); ++i) plot.series[i].values.push_back(times[i] * 1e3);
    gains.push_back(times[0] / times[1]);
  }
  printMarkdown(table);
  const auto [least, most] = std::minmax_element(gains.begin(), gains.end());
  printClaims({{"dynamic split builds faster", format("%.2fx to %.2fx", *least, *most), *least > 1},
               {"it gains more on regular models",
                format("%.2fx on the sphere, %.2fx on the pliers", gains.front(), gains.back()),
                gains.front() > gains.back()}});
  savePlot(plots / "paper-build.svg", plot);
}

}  // namespace octobb::benchmarks
