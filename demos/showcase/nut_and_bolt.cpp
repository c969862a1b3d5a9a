#include "scenes/nut_and_bolt.h"

#include "showcase/demo.h"

namespace octobb::showcase {

Demo defineNutAndBolt(CLI::App& command) {
  command.description("An M10 nut runs down its bolt by contact alone, at true scale");
  return [](const Stage& stage) {
    scenes::NutAndBolt scenario(stage.rivals);
    return stage.play(scenario);
  };
}

}  // namespace octobb::showcase
