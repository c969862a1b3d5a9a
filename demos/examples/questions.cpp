// Does it clash, how much room is there, and how does it come out?

#include <octobb/octobb.h>

#include <cstdio>
#include <exception>

#include "scenes/parts/parts.h"

int main() try {
  const octobb::parts::Thread m10;
  const octobb::Mesh bolt = octobb::parts::bolt(m10, 0.012), nut = octobb::parts::nut(m10);
  const octobb::Pose seat = octobb::parts::nutPose(m10, 0.002);

  const bool clashes = octobb::collide(nut, seat, bolt, {});
  const double room = octobb::distance(nut, seat, bolt, {}).value;

  octobb::Scene scene;
  scene.add(bolt);
  const octobb::Removal wayOut = octobb::findRemoval(scene, scene.add(nut, seat));

  std::printf("The nut %s, has %.3f mm of room, and comes off in %zu moves.\n",
              clashes ? "clashes" : "is clear", 1000 * room, wayOut.legs.size());
  return !clashes && room < m10.clearance && wayOut.found() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
