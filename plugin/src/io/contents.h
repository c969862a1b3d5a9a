// What a reader finds in a file, before units are applied and trees are built.
#pragma once

#include <octobb/types.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace octobb::io {

/// Readers throw the cause alone; the caller adds the file.
using Fault = std::runtime_error;

// A few bytes can describe endless nesting. These limits are far above any real assembly.
constexpr std::size_t kMaxParts = 1'000'000;
constexpr int kMaxNesting = 256;

struct Shape {
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;
  double tessellationError = 0;
};

struct Instance {
  std::string name;
  std::size_t shape = 0;
  Eigen::Affine3d transform = Eigen::Affine3d::Identity();
};

struct Contents {
  std::vector<Shape> shapes;
  std::vector<Instance> instances;
  double unit = 0;  ///< In metres; zero if the file declares none.
  std::vector<std::string> warnings;

  /// Readers call it for each node of an assembly that they enter.
  void countNode(int depth) {
    if (depth > kMaxNesting) throw Fault("its assemblies hold themselves, or nest over 256 deep");
    if (++nodes_ > kMaxParts) throw Fault("it holds over a million parts and assemblies");
  }

 private:
  std::size_t nodes_ = 0;
};

}  // namespace octobb::io
