// Assemblies of two parts, and a check of removal paths by dense sampling.
#pragma once

#include <gtest/gtest.h>
#include <octobb/octobb.h>

#include <set>

#include "scenes/parts/parts.h"
#include "support/test_meshes.h"

namespace octobb::test {

struct Puzzle {
  parts::Part part, rest;

  /// Turned and moved at random, and rounded to floats as a file would be. The part is part 0.
  Scene scene(std::uint64_t seed, double reach = 0.1) const {
    const Pose placement = Random(seed).pose(reach);
    Scene scene;
    for (parts::Part each : {part.moved(placement), rest.moved(placement)}) {
      for (Vec3& vertex : each.vertices) vertex = vertex.cast<float>().cast<double>();
      scene.add(each);
    }
    return scene;
  }
};

using Cell = std::array<int, 3>;

/// A cube with `play` on each side, at the first corner of a 10 mm channel through a block.
inline Puzzle channel(const std::vector<Cell>& corners, int cells, double play = 1e-4) {
  std::set<Cell> hollow{corners[0]};
  for (std::size_t i = 1; i < corners.size(); ++i) {
    for (Cell cell = corners[i - 1]; cell != corners[i]; hollow.insert(cell)) {
      for (int k = 0; k < 3; ++k) cell[k] += (corners[i][k] > cell[k]) - (corners[i][k] < cell[k]);
    }
  }
  std::vector<double> cuts;
  for (int i = 0; i <= cells; ++i) cuts.push_back(0.01 * i);
  const Vec3 start = 0.01 * Vec3(corners[0][0] + 0.5, corners[0][1] + 0.5, corners[0][2] + 0.5);
  const auto filled = [&](int x, int y, int z) { return hollow.count({x, y, z}) == 0; };
  return {parts::box(Vec3::Constant(0.01 - 2 * play)).moved(parts::placed(start)),
          parts::cellSolid({cuts, cuts, cuts}, filled)};
}

inline Puzzle nutOnBolt(const parts::Thread& thread, double height, double length) {
  return {parts::nut(thread).moved(parts::nutPose(thread, height)), parts::bolt(thread, length)};
}

/// Rolls a block up about z: x becomes the radius, and y the angle.
inline parts::Part rolledUp(parts::Part block) {
  for (Vec3& vertex : block.vertices) vertex.head<2>() = parts::polar(vertex.x(), vertex.y());
  return block;
}

/// A plug with a pin in a socket. The pin lies in a groove, `locked` steps of 5° from the slot that
/// leads out; the groove goes on for `beyond` steps past the slot.
inline Puzzle bayonet(int locked, int beyond) {
  constexpr double kStep = 5 * kPi / 180;
  constexpr double kPlay = 1e-4;
  // The last column meets the first: the two end faces lie back to back.
  std::vector<double> angles;
  for (int i = 0; i <= 72; ++i) angles.push_back(i * kStep);
  const int slot = 2 + locked;
  const auto filled = [&](int, int y, int z) {
    return !(z == 1 && y >= 2 && y < slot + 3 + beyond) && !(z == 2 && y >= slot && y < slot + 3);
  };
  parts::Part socket =
      rolledUp(parts::cellSolid({{{0.01, 0.014}, angles, {0, 0.005, 0.008, 0.02}}}, filled));
  socket.append(parts::cylinder(0.014, 0.002).moved(parts::placed({0, 0, -0.00201})));
  parts::Part plug = parts::cylinder(0.01 - kPlay, 0.03, 60).moved(parts::placed({0, 0, kPlay}));
  plug.append(rolledUp(parts::box({0.004, 3 * kStep - 0.02, 0.003 - 2 * kPlay})
                           .moved(parts::placed({0.01191, 3.5 * kStep, 0.0065}))));
  return {plug, socket};
}

inline Box boxAround(const Mesh& mesh, const Pose& pose) {
  Box box;
  for (const Vec3& vertex : mesh.vertices()) box.extend(pose * vertex);
  return box;
}

/// How deep any vertex of one lies in the other.
inline double deepestVertex(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB) {
  double depth = 0;
  for (const TrianglePair& pair : intersectingTriangles(a, poseA, b, poseB)) {
    const Vec3& ofA = a.vertices()[a.triangles()[pair.a][0]];
    const Vec3& ofB = b.vertices()[b.triangles()[pair.b][0]];
    depth = std::max(
        {depth, -signedDistance(b, poseB, poseA * ofA), -signedDistance(a, poseA, poseB * ofB)});
  }
  return depth;
}

inline testing::AssertionResult leadsOut(const Scene& scene, const Removal& removal,
                                         int samples = 400) {
  if (!removal.found()) return testing::AssertionFailure() << "outcome " << int(removal.outcome);
  const Mesh& mesh = scene.mesh(removal.part);
  const std::vector<Pose>& path = removal.path;
  const int steps = 1 + samples / int(path.size());
  Box rest;
  for (const PartId other : scene.parts()) {
    if (other == removal.part) continue;
    rest.extend(boxAround(scene.mesh(other), scene.pose(other)));
    for (std::size_t i = 1; i < path.size(); ++i) {
      for (int step = 1; step <= steps; ++step) {
        const Pose pose = Screw::between(path[i - 1], path[i]).at(double(step) / steps) *
                          path[i - 1] * scene.pose(removal.part);
        if (!collide(mesh, pose, scene.mesh(other), scene.pose(other))) continue;
        if (removal.tolerance > 0 &&
            deepestVertex(mesh, pose, scene.mesh(other), scene.pose(other)) <= removal.tolerance) {
          continue;
        }
        return testing::AssertionFailure() << "entry " << i << " runs into part " << other;
      }
    }
  }
  if (rest.intersects(boxAround(mesh, path.back() * scene.pose(removal.part)))) {
    return testing::AssertionFailure() << "the path ends inside the box";
  }
  return testing::AssertionSuccess();
}

}  // namespace octobb::test
