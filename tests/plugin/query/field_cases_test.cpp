// Faults that users report against collision libraries, each with its right answer.
#include <gtest/gtest.h>
#include <octobb/octobb.h>

#include <thread>

#include "geometry/slide.h"
#include "support/every_target.h"
#include "support/test_meshes.h"

namespace octobb::test {
namespace {

TEST(FieldCases, AHoleIsNotFilled) {
  const Mesh peg = boxShape({-0.005, -0.005, -0.015}, {0.005, 0.005, 0.015}).mesh();
  const Mesh block = holedBlock(0.04, 0.0102, 0.02).mesh();
  ASSERT_TRUE(block.report().closed);
  EXPECT_FALSE(collide(peg, {}, block, {}));
  EXPECT_NEAR(distance(peg, {}, block, {}).value, 1e-4, 1e-15);
  EXPECT_EQ(freeTravel(peg, {}, Vec3::UnitZ(), block, {}), geometry::kNever);
  EXPECT_NEAR(freeTravel(peg, {}, Vec3::UnitX(), block, {}), 1e-4, 1e-15);
}

TEST(FieldCases, NearestPointsAreInTheWorldAndInOrder) {
  const Mesh tetrahedron({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                         {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}});
  const Mesh cube = cubeShape(2).mesh();
  const Distance forth = distance(tetrahedron, turnedAboutZ(90, {10, 0, 0}), cube, at(10, 4, 0));
  EXPECT_NEAR(forth.value, 2, 1e-14);
  EXPECT_LT((forth.pointA - Vec3(10, 1, 0)).norm(), 1e-14);
  EXPECT_LT((forth.pointB - Vec3(10, 3, 0)).norm(), 1e-14);
  const Distance back = distance(cube, at(10, 4, 0), tetrahedron, turnedAboutZ(90, {10, 0, 0}));
  EXPECT_EQ(back.pointA, forth.pointB);
  EXPECT_EQ(back.pointB, forth.pointA);
}

TEST(FieldCases, ATriangleBehindAnotherIsClear) {
  const Mesh triangle = Shape().addTriangle({0, 0, 0}, {2, 0, 2}, {0, 2, 0}).mesh();
  for (const double shift : {0.1, -0.1}) {
    EXPECT_FALSE(collide(triangle, {}, triangle, at(shift, 0, -shift)));
    EXPECT_NEAR(distance(triangle, {}, triangle, at(shift, 0, -shift)).value, std::sqrt(0.02),
                1e-15);
  }
}

TEST(FieldCases, AMirroredPartActsAsThePlainOne) {
  Shape shape = cubeShape(1);
  for (Vec3& vertex : shape.vertices) vertex.x() = -vertex.x();
  const Mesh mirrored = shape.mesh();
  EXPECT_TRUE(mirrored.report().insideOut);
  const MassProperties mass = massProperties(mirrored, 6);
  EXPECT_NEAR(mass.mass, 6, 1e-14);
  EXPECT_LT((mass.inertia - Vec3::Ones()).norm(), 1e-14);
  const Mesh small = cubeShape(0.2).mesh();
  EXPECT_NEAR(distance(mirrored, {}, small, at(1, 0, 0)).value, 0.4, 1e-15);
  EXPECT_TRUE(collide(mirrored, {}, small, {}));
  EXPECT_NEAR(signedDistance(mirrored, {}, {0.1, 0, 0}), -0.4, 1e-15);
  const RayHit hit = castRay(mirrored, {}, {{3, 0.1, 0.2}, {-1, 0, 0}, 9, true}).value();
  EXPECT_EQ(hit.distance, 2.5);
  EXPECT_EQ(hit.normal, Vec3::UnitX());
}

TEST(FieldCases, AHollowPartHasTheInertiaOfItsWalls) {
  const MassProperties mass = massProperties(cubeShape(2).add(cubeShape(1).reversed()).mesh());
  EXPECT_NEAR(mass.mass, 7, 1e-14);
  EXPECT_LT((mass.inertia - Vec3::Constant(31.0 / 6)).norm(), 1e-13);
}

TEST(FieldCases, ASweepMeetsThinAndEdgeOnObstacles) {
  const Mesh plate = boxShape({100.5, -5, -5}, {100.5001, 5, 5}).mesh();
  EXPECT_DOUBLE_EQ(freeTravel(cubeShape(1).mesh(), {}, Vec3::UnitX(), plate, {}), 100);
  const Mesh bar = boxShape({-5, -0.5, -0.5}, {5, 0.5, 0.5}).mesh();
  EXPECT_DOUBLE_EQ(freeTravel(bar, turnedAboutZ(90, {0, 0, 3}), -Vec3::UnitZ(), bar, {}), 2);
}

TEST(FieldCases, NoRaySlipsThroughASharedEdgeOrVertex) {
  const Mesh square = sheet({-5, -5, 0}, {10, 0, 0}, {0, 10, 0}).mesh();
  const Mesh grid = sheet({-5, -5, 0}, {10, 0, 0}, {0, 10, 0}, 10).mesh();
  Random random(7);
  onEveryTarget([&] {
    for (int i = 0; i <= 1000; ++i) {
      const Vec3 origin = random.point(4) + Vec3(0, 0, 5);
      const double along = -4.9 + 0.0098 * i;
      EXPECT_NEAR(castRay(square, {}, {origin, Vec3(along, along, 0) - origin}).value().point.z(),
                  0, 1e-14);
      const Vec3 vertex = random.gridPoint(4).cwiseProduct(Vec3(1, 1, 0));
      EXPECT_TRUE(rayHits(grid, {}, {origin, vertex - origin}));
    }
  });
}

// Everything that the pair queries say, over a run of poses.
std::vector<double> queryRecord(const Mesh& a, const Mesh& b) {
  Random random(8);
  std::vector<double> record;
  for (int i = 0; i < 100; ++i) {
    const Pose pose = i % 10 == 0 ? at(0, 0, i / 100.0) : random.pose(1.5);
    const Distance nearest = distance(a, pose, b, {});
    record.insert(record.end(), {nearest.value, nearest.pointA.x(), nearest.pointB.y(),
                                 freeTravel(a, pose, Vec3::UnitX(), b, {})});
    for (const TrianglePair& pair : intersectingTriangles(a, pose, b, {}))
      record.push_back(1e4 * pair.a + pair.b);
  }
  return record;
}

TEST(FieldCases, ResultsAreTheSameBitsOnAnyThreadAndTarget) {
  const Mesh a = torusShape(0.6, 0.1, 10).mesh();
  const Mesh b = torusShape(1, 0.3, 12).mesh();
  std::vector<std::vector<double>> records(8);
  std::vector<std::thread> threads;
  threads.reserve(records.size());
  for (std::vector<double>& record : records)
    threads.emplace_back([&] { record = queryRecord(a, b); });
  for (std::thread& thread : threads) thread.join();
  for (const std::vector<double>& record : records) EXPECT_EQ(record, records[0]);
  onEveryTarget([&] { EXPECT_EQ(queryRecord(a, b), records[0]); });
}

}  // namespace
}  // namespace octobb::test
