// The meshes and poses that queries are timed on.
#pragma once

#include <octobb/queries.h>

#include <string>
#include <vector>

#include "scenes/parts/part.h"

namespace octobb::benchmarks {

struct NamedPart {
  std::string name;
  parts::Part part;
};

/// `a` moves, and `b` stays at the origin.
struct Workload {
  std::string name;
  parts::Part a, b;
  std::vector<Pose> clear;  ///< Close, but apart.
  std::vector<Pose> mixed;  ///< By turns apart and overlapping.

  std::string triangleCount() const {
    return std::to_string(a.triangles.size() + b.triangles.size());
  }
};

/// The parts are brought together from random sides, and stop just short or just inside.
Workload meetingAtRandom(const std::string& name, const parts::Part& a, const parts::Part& b);
/// An M10 nut along its bolt, in its play or pressed into the thread.
Workload nutOnBolt(int segments);
/// Each file against itself or, with none, the project's parts at one size and ten times that.
std::vector<Workload> workloads(const std::vector<NamedPart>& files);

double sizeOf(const Mesh& mesh);
/// From all round the mesh to points in its box, and as far again.
std::vector<Ray> raysAt(const Mesh& mesh, std::size_t count);

}  // namespace octobb::benchmarks
