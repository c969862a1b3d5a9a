// Free travel from a touching start.
#include <gtest/gtest.h>
#include <octobb/octobb.h>

#include <set>

#include "geometry/slide.h"
#include "support/test_meshes.h"

namespace octobb::test {
namespace {

using geometry::kNever;

// Checks the shapes as they stand, then in frames where they touch only to within rounding.
void expectTravel(const Shape& a, const Vec3& direction, const Shape& b, double expected) {
  SCOPED_TRACE(testing::Message() << "along " << direction.transpose());
  Random random(9);
  for (int trial = 0; trial < 12; ++trial) {
    const auto frame = [&](bool turned) {
      return turned ? random.pose(trial < 8 ? 3 : 300) : Pose{};
    };
    const Pose world = frame(trial > 0);
    const Pose bakedA = frame(trial % 2 == 1);
    const Pose bakedB = frame(trial % 4 > 1);
    const Mesh meshA = (trial % 3 == 2 ? a.reversed() : a).moved(bakedA).mesh();
    const double travel = freeTravel(meshA, world * bakedA.inverse(), world.rotation * direction,
                                     b.moved(bakedB).mesh(), world * bakedB.inverse());
    ASSERT_TRUE(travel == expected || (expected > 0 && std::abs(travel - expected) < 1e-9))
        << travel << " for " << expected << " in frame " << trial;
  }
}

const Shape kUnitBox = boxShape({0, 0, 0}, {1, 1, 1});

TEST(TouchingStart, ABoxSlidesOnAFloorUpToAWall) {
  Shape room = boxShape({-4, -4, -1}, {4, 4, 0}, 8);
  room.add(boxShape({3, -4, 0}, {4, 4, 2}));
  expectTravel(kUnitBox, {0, 0, -1}, room, 0);
  expectTravel(kUnitBox, {-1, 0, -1e-6}, room, 0);
  expectTravel(kUnitBox, {0, 0, 1}, room, kNever);
  expectTravel(kUnitBox, {-1, 0.3, 0}, room, kNever);
  expectTravel(kUnitBox, {0, 1, 0}, room, kNever);
  expectTravel(kUnitBox, {1, 0, 0}, room, 2);
}

TEST(TouchingStart, EqualBoxesFaceToFace) {
  const Shape next = kUnitBox.moved(at(1, 0, 0));
  expectTravel(kUnitBox, {1, 0, 0}, next, 0);
  expectTravel(kUnitBox, {-1, 0, 0}, next, kNever);
  expectTravel(kUnitBox, {0, 1, 1}, next, kNever);
}

TEST(TouchingStart, APegLeavesAHoleWithNoPlay) {
  const Shape block = holedBlock(3, 1, 1);
  const Shape peg = boxShape({-0.5, -0.5, -0.2}, {0.5, 0.5, 2}, 3);
  expectTravel(peg, {0, 0, 1}, block, kNever);
  expectTravel(peg, {0, 0, -1}, block, kNever);
  expectTravel(peg, {1, 0, 0}, block, 0);
  expectTravel(peg, {0, 1e-5, 1}, block, 0);
}

TEST(TouchingStart, ATipAndAnEdgeSlideOnAFace) {
  const Shape tip{{{0, 0, 0}, {1, 0, 1}, {-1, 1, 1}, {-1, -1, 1}},
                  {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
  const Shape floor = boxShape({-2, -2, -1}, {2, 2, 0}, 2);
  for (const Shape& shape : {tip, sheet({0, 0, 0}, {1, 0, 0}, {0, 0, 1})}) {
    expectTravel(shape, {1, 0, 0}, floor, kNever);
    expectTravel(shape, {1, 1, 0}, floor, kNever);
    expectTravel(shape, {0, 0, 1}, floor, kNever);
    expectTravel(shape, {0, 0, -1}, floor, 0);
  }
}

TEST(TouchingStart, SheetsStopSolidsAndEachOther) {
  Shape room = sheet({-4, -4, 0}, {8, 0, 0}, {0, 8, 0}, 4);
  expectTravel(kUnitBox, {0, 0, -1}, room, 0);
  expectTravel(kUnitBox, {0, 0, 1}, room, kNever);
  const Shape lid = sheet({0, 0, 1}, {1, 0, 0}, {0, 1, 0});
  expectTravel(lid, {0, 0, -1}, kUnitBox, 0);
  expectTravel(lid, {0, 0, 1}, kUnitBox, kNever);
  // A blade that is edge-on to the box, in line with the diagonal of its face.
  room.add(sheet({3, 0, 0}, {1, 0, 0}, {0, 1, 1}));
  expectTravel(kUnitBox, {1, 0, 0}, room, 2);
}

TEST(TouchingStart, PartsThatOverlapHaveNoTravel) {
  // All its edges lie in the faces of the box.
  const Shape inscribed{{{0, 0, 0}, {1, 1, 0}, {1, 0, 1}, {0, 1, 1}},
                        {{0, 1, 2}, {0, 3, 1}, {0, 2, 3}, {1, 3, 2}}};
  for (const Vec3& direction : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1)}) {
    expectTravel(kUnitBox, direction, kUnitBox, 0);
    expectTravel(kUnitBox, direction, kUnitBox.moved(at(0.5, 0, 0)), 0);
    expectTravel(kUnitBox, direction, kUnitBox.moved(at(0.5, 0.3, 0.2)), 0);
    expectTravel(kUnitBox, direction, cubeShape(9), 0);
    expectTravel(inscribed, direction, kUnitBox, 0);
  }
}

TEST(ClearStart, AGrazeIsATouchAndMaxTravelEndsTheSearch) {
  expectTravel(kUnitBox, {1, 0, 0}, kUnitBox.moved(at(3, 1, 0)), 2);
  expectTravel(kUnitBox, {1, 0, 0}, kUnitBox.moved(at(3, 1 + 1e-9, 0)), kNever);
  expectTravel(sheet({0, 0, 0}, {1, 0, 0}, {0, 1, 0}), {1, 0, 0},
               sheet({4, 0.5, 0}, {1, 0, 0}, {0, 1, 0}), 3);
  const Mesh box = kUnitBox.mesh();
  EXPECT_EQ(freeTravel(box, {}, {5, 0, 0}, box, at(3, 0, 0), 2), 2);
  EXPECT_EQ(freeTravel(box, {}, {5, 0, 0}, box, at(3, 0, 0), 1.9), kNever);
}

// When the interiors of two unit cells first overlap, one at `from` moving by `velocity`.
double cellsOverlapAt(const Vec3& from, const Vec3& velocity, const Vec3& to) {
  double enter = 0, leave = kNever;
  for (int k = 0; k < 3; ++k) {
    const double apart = to[k] - from[k];
    if (velocity[k] == 0 && std::abs(apart) >= 1) return kNever;
    if (velocity[k] == 0) continue;
    enter = std::max(enter, apart / velocity[k] - 1 / std::abs(velocity[k]));
    leave = std::min(leave, apart / velocity[k] + 1 / std::abs(velocity[k]));
  }
  return enter < leave ? enter * velocity.norm() : kNever;
}

TEST(TouchingStart, InterlockedCellsStopWhereTheirInteriorsWouldMeet) {
  Random random(10);
  int slides = 0;
  for (int trial = 0; trial < 150 && !HasFailure(); ++trial) {
    std::vector<Vec3> cells[2] = {{{0, 0, 0}}, {{0, 0, 1}}};
    std::set<std::array<double, 3>> taken = {{0, 0, 0}, {0, 0, 1}};
    for (int i = 0; i < 14; ++i) {
      const Vec3 cell = random.gridPoint(2);
      if (taken.insert({cell.x(), cell.y(), cell.z()}).second)
        cells[i % 4 == 0 ? 0 : 1].push_back(cell);
    }
    const Vec3 velocity = random.gridPoint(1 + trial % 2);
    if (velocity.isZero()) continue;
    Shape shapes[2];
    for (int s = 0; s < 2; ++s) {
      for (const Vec3& cell : cells[s]) shapes[s].add(kUnitBox.moved({Mat3::Identity(), cell}));
    }
    double expected = kNever;
    for (const Vec3& from : cells[0]) {
      for (const Vec3& to : cells[1])
        expected = std::min(expected, cellsOverlapAt(from, velocity, to));
    }
    slides += expected > 0 && expected < kNever ? 1 : 0;
    expectTravel(shapes[0], velocity, shapes[1], expected);
  }
  EXPECT_GT(slides, 5);
}

Shape gridTetrahedron(Random& random) {
  Shape shape{{}, {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
  do {
    shape.vertices = {random.gridPoint(1), random.gridPoint(1), random.gridPoint(1),
                      random.gridPoint(1)};
  } while (!shape.mesh().report().closed);
  return shape;
}

// When the interiors of two convex solids first overlap, by separating axes. Whole numbers keep the
// arithmetic exact.
double interiorsOverlapAt(const Shape& a, const Vec3& velocity, const Shape& b) {
  std::vector<Vec3> edges;
  for (int i = 0; i < 4; ++i) {
    for (int j = 0; j < i; ++j)
      edges.insert(edges.end(), {a.vertices[i] - a.vertices[j], b.vertices[i] - b.vertices[j]});
  }
  double enter = 0, leave = kNever;
  for (const Vec3& u : edges) {
    for (const Vec3& v : edges) {
      const Vec3 axis = u.cross(v);
      const double speed = axis.dot(velocity);
      if (axis.isZero() || speed < 0) continue;
      double low = kNever, high = -kNever;
      for (int i = 0; i < 4; ++i) {
        for (const Vec3& corner : b.vertices) {
          low = std::min(low, axis.dot(corner - a.vertices[i]));
          high = std::max(high, axis.dot(corner - a.vertices[i]));
        }
      }
      if (high <= 0) return kNever;
      if (speed == 0) continue;
      enter = std::max(enter, low / speed);
      leave = std::min(leave, high / speed);
    }
  }
  return enter < leave ? enter * velocity.norm() : kNever;
}

TEST(TouchingStart, TetrahedraThatTouchOrOverlapInEveryWay) {
  Random random(16);
  int stopped = 0, free = 0;
  for (int trial = 0; trial < 1500 && !HasFailure(); ++trial) {
    const Shape a = gridTetrahedron(random);
    const Shape b = gridTetrahedron(random).moved({Mat3::Identity(), random.gridPoint(trial % 2)},
                                                  1 + trial % 3);
    const Vec3 velocity = random.gridPoint(1);
    if (velocity.isZero() || !collide(a.mesh(), {}, b.mesh(), {})) continue;
    const double expected = interiorsOverlapAt(a, velocity, b);
    ++(expected == 0 ? stopped : free);
    SCOPED_TRACE(trial);
    expectTravel(a, velocity, b, expected);
  }
  EXPECT_GT(std::min(stopped, free), 50);
}

}  // namespace
}  // namespace octobb::test
