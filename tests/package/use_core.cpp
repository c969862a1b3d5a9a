// Measures the gap between one pyramid's tip and another's base, with no Bullet.
#include <octobb/octobb.h>

#include <cmath>

#include "pyramid.h"

int main() {
  const octobb::Mesh mesh = pyramid();
  const double gap = octobb::distance(mesh, {}, mesh, raisedBy(3)).value;
  return std::abs(gap - 2) < 1e-9 ? 0 : 1;
}
