#pragma once

#include <octobb/mesh.h>

/// Two units wide and one high, with its base on z = 0.
inline octobb::Mesh pyramid() {
  return {{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}, {0, 0, 1}},
          {{0, 2, 1}, {0, 3, 2}, {0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}}};
}

inline octobb::Pose raisedBy(double height) {
  octobb::Pose pose;
  pose.position.z() = height;
  return pose;
}
