#include "scenes/wheel_nut.h"

#include "showcase/demo.h"

namespace octobb::showcase {

Demo defineWheelNut(CLI::App& command) {
  command.description("A wrench unscrews a wheel nut, and the planner takes the wheel off");
  return [](const Stage& stage) {
    scenes::WheelNut scenario(stage.rivals);
    return stage.play(scenario);
  };
}

}  // namespace octobb::showcase
