#include "scenes/parts/parts.h"

#include <gtest/gtest.h>

#include <map>

namespace octobb::parts {
namespace {

// Fails unless every edge is used once in each direction and no triangle is flat.
double volumeOfClosed(const Part& part) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
  double volume = 0;
  for (const Triangle& t : part.triangles) {
    for (int k = 0; k < 3; ++k) ++edges[{t[k], t[(k + 1) % 3]}];
    const Vec3& a = part.vertices[t[0]];
    const Vec3 normal = (part.vertices[t[1]] - a).cross(part.vertices[t[2]] - a);
    EXPECT_GT(normal.norm(), 1e-13);
    volume += a.dot(normal) / 6;
  }
  for (const auto& [edge, uses] : edges) {
    EXPECT_EQ(uses, 1);
    EXPECT_EQ(edges.count({edge.second, edge.first}), 1u);
  }
  return volume;
}

TEST(Parts, SolidsHaveTheirVolumes) {
  EXPECT_NEAR(volumeOfClosed(box({1, 2, 3}, {4, 3, 2})), 6, 1e-12);
  EXPECT_NEAR(volumeOfClosed(extrude(rectangle(3, 3), 2, {rectangle(1, 1)})), 16, 1e-12);
  EXPECT_NEAR(volumeOfClosed(bin({2, 2, 1}, 1)), 28, 1e-12);
  EXPECT_NEAR(volumeOfClosed(cylinder(1, 2, 128)), 2 * kPi, 0.01);
  EXPECT_NEAR(volumeOfClosed(washer(2, 4, 1, 128)), 3 * kPi, 0.01);
  EXPECT_NEAR(volumeOfClosed(sphere(1, 64)), 4 * kPi / 3, 0.02);
  EXPECT_NEAR(volumeOfClosed(torus(2, 0.5, 64)), kPi * kPi, 0.1);
  EXPECT_NEAR(volumeOfClosed(chainLink(2, 2, 0.5, 64)), kPi * kPi + kPi, 0.15);
}

TEST(Parts, ToolsAreClosed) {
  for (const int segments : {8, 24, 100}) {
    EXPECT_GT(volumeOfClosed(openSpanner(0.016, 0.15, 0.005, segments)), 0);
    EXPECT_GT(volumeOfClosed(ringSpanner(0.016, 0.15, 0.005, segments)), 0);
    EXPECT_GT(volumeOfClosed(pliers(0.16, segments)), 0);
    EXPECT_GT(volumeOfClosed(hexNut(0.016, 0.01, 0.008, segments)), 0);
    EXPECT_GT(volumeOfClosed(gear({segments + 4})), 0);
  }
}

TEST(Parts, ThreadsHaveTheVolumeOfTheirMeanRadius) {
  for (const bool leftHanded : {false, true}) {
    Thread thread;
    thread.leftHanded = leftHanded;
    const double meanRadius = thread.diameter / 2 - 0.304 * thread.pitch;
    const double shank = kPi * meanRadius * meanRadius * 0.03;
    const double hexagonArea = std::sqrt(3.0) / 2 * std::pow(thread.acrossFlats(), 2);
    const double bore = kPi * std::pow(meanRadius + thread.clearance, 2);
    EXPECT_NEAR(volumeOfClosed(stud(thread, 0.03)), shank, 0.01 * shank);
    EXPECT_NEAR(volumeOfClosed(bolt(thread, 0.03)), shank + hexagonArea * thread.headHeight(),
                0.01 * shank);
    EXPECT_NEAR(volumeOfClosed(nut(thread, 0.03)), (hexagonArea - bore) * 0.03, 0.02 * shank);
  }
}

}  // namespace
}  // namespace octobb::parts
