#pragma once

#include <octobb/types.h>

#include <random>

namespace octobb::benchmarks {

/// The same numbers in every run, with every compiler and standard library.
class Dice {
 public:
  /// From -1 to 1.
  double any() { return 2 * double(engine_()) / double(std::mt19937::max()) - 1; }
  Vec3 inCube() { return Vec3{any(), any(), any()}; }
  Vec3 direction() { return inCube().normalized(); }
  Mat3 rotation() {
    return Eigen::Quaterniond{any(), any(), any(), any()}.normalized().toRotationMatrix();
  }

 private:
  std::mt19937 engine_{1};
};

}  // namespace octobb::benchmarks
