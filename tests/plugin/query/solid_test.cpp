// Solids as CAD programs and scanners write them.
#include <gtest/gtest.h>
#include <octobb/octobb.h>

#include "support/test_meshes.h"

namespace octobb::test {
namespace {

// A cube of side 2 whose top is meshed more finely than its sides, and lifted off them by `gap`.
Shape cubeWithLooseTop(double gap) {
  Shape shape = cubeShape(2);
  shape.triangles.resize(10);
  return shape.add(sheet({-1, -1, 1 + gap}, {2, 0, 0}, {0, 2, 0}, 3));
}

void expectSolidCube(const Shape& shape, const char* kind) {
  SCOPED_TRACE(kind);
  Random random(11);
  const Pose frame = random.pose(10);
  const Mesh mesh = shape.moved(frame).mesh();
  EXPECT_TRUE(mesh.report().closed);
  EXPECT_EQ(mesh.report().openEdges, 0u);
  EXPECT_EQ(mesh.report().shells, 1u);
  EXPECT_NEAR(massProperties(mesh).volume, 8, 1e-3);
  const Mesh pebble = cubeShape(0.1).mesh();
  const Pose inside = frame * at(0.8, -0.3, 0.2);
  EXPECT_TRUE(collide(pebble, inside, mesh, {}));
  EXPECT_TRUE(closerThan(mesh, {}, pebble, inside, 1e-9));
  EXPECT_TRUE(intersectingTriangles(pebble, inside, mesh, {}).empty());
  const Distance nearest = distance(mesh, {}, pebble, inside);
  EXPECT_EQ(nearest.value, 0);
  EXPECT_LT((nearest.pointA - inside.position).norm(), 0.1);
  for (int i = 0; i < 200; ++i) {
    const Vec3 point = random.point(1.3);
    const Vec3 beyond = point.cwiseAbs() - Vec3::Ones();
    const double expected = beyond.cwiseMax(0).norm() + std::min(beyond.maxCoeff(), 0.0);
    EXPECT_NEAR(signedDistance(mesh, {}, frame * point), expected, 1e-4);
  }
}

TEST(Solid, IsClosedByPositionHoweverItIsWritten) {
  expectSolidCube(cubeShape(2, 3).soup(), "soup");
  expectSolidCube(cubeShape(2).reversed(), "inside out");
  expectSolidCube(cubeWithLooseTop(0), "T-junctions");
  expectSolidCube(cubeWithLooseTop(5e-5).reversed(), "hairline crack");

  Random random(12);
  Shape jittered = cubeShape(2, 4).soup();
  for (Vec3& vertex : jittered.vertices) vertex += random.point(1e-6);
  expectSolidCube(jittered, "no two corners equal");

  Shape miswound = cubeShape(2, 3);
  for (const int t : {0, 1, 17, 50}) std::swap(miswound.triangles[t][0], miswound.triangles[t][1]);
  expectSolidCube(miswound, "a few faces reversed");
  EXPECT_EQ(miswound.mesh().report().reversedTriangles, 4u);

  Shape littered = cubeShape(2);
  littered.addTriangle({1, 1, 1}, {1, 1, 0}, {1, 1, -1})
      .addTriangle({1, 1, 1}, {1, 1, 1}, {1, 1, -1});
  littered.vertices.emplace_back(1e20, 0, 0);
  expectSolidCube(littered, "zero-area triangles and an unused vertex");
  EXPECT_EQ(littered.mesh().report().degenerateTriangles, 2u);
  EXPECT_EQ(littered.mesh().bounds().max(), Vec3::Ones());
}

TEST(Solid, OpenSurfacesHoldNothing) {
  Shape openBox = cubeShape(2);
  openBox.triangles.resize(10);
  EXPECT_EQ(openBox.mesh().report().openEdges, 4u);
  const Shape slanted = sheet({-1, -1, -1}, {2, 0, 0.3}, {0, 2, 0.1});
  const Shape ribbon =
      sheet({0, 0, 1}, {1e5, 0, 0}, {0, 1, 0}).add(sheet({0, 0, 1}, {0, 0, 1}, {1e5, 0, 0}));
  for (const Shape& shape :
       {openBox, cubeWithLooseTop(0.01), slanted.reversed().add(slanted), ribbon}) {
    const Mesh mesh = shape.mesh();
    EXPECT_FALSE(mesh.report().closed);
    EXPECT_FALSE(contains(mesh, {}, Vec3::Zero()));
    EXPECT_FALSE(collide(cubeShape(0.1).mesh(), {}, mesh, {}));
    EXPECT_EQ(massProperties(mesh).volume, 0);
  }
}

TEST(Solid, ACavityIsEmptyAndAnIslandInItIsNot) {
  const Shape nested = cubeShape(6).add(cubeShape(4).reversed()).add(cubeShape(1));
  // The second of the pair is mirrored, cavity and all.
  const Mesh mesh = nested.reversed().moved(at(10, 0, 0)).add(nested).mesh();
  EXPECT_EQ(mesh.report().shells, 6u);
  EXPECT_NEAR(massProperties(mesh).volume, 2 * (216 - 64 + 1), 1e-10);
  const Mesh pebble = cubeShape(0.1).mesh();
  for (const double x : {0, 10}) {
    EXPECT_TRUE(collide(pebble, at(x, 2.5, 0), mesh, {}));
    EXPECT_NEAR(distance(pebble, at(x, 1.5, 0), mesh, {}).value, 0.45, 1e-14);
    EXPECT_TRUE(collide(pebble, at(x, 0, 0), mesh, {}));
  }
}

TEST(Solid, OverlappingShellsAreAUnionAndAnyHeldShellCollides) {
  const Mesh overlapping = cubeShape(2).add(cubeShape(2).moved(at(0.5, 0.3, 0.1))).mesh();
  EXPECT_TRUE(contains(overlapping, {}, {0.2, 0.1, 0}));
  const Mesh scattered = cubeShape(0.1).moved(at(50, 0, 0)).add(cubeShape(0.1)).mesh();
  EXPECT_TRUE(collide(scattered, {}, overlapping, {}));
  EXPECT_FALSE(collide(scattered, at(-20, 0, 0), overlapping, {}));
}

TEST(Solid, OneHeldShellAmongManyIsFound) {
  Shape gravel;
  for (int x = 0; x < 20; ++x) {
    for (int y = 0; y < 20; y += 2) gravel.add(cubeShape(0.1).moved(at(x, y, 0)));
  }
  const Mesh mesh = gravel.mesh();
  const Mesh cube = cubeShape(0.4).mesh();
  Random random(14);
  for (int i = 0; i < 20; ++i) {
    const Pose world = random.pose(5);
    const Pose onStone = world * at(i, i % 10 * 2, 0) * random.pose(0.05);
    EXPECT_TRUE(collide(mesh, world, cube, onStone));
    EXPECT_EQ(freeTravel(cube, onStone, Vec3::UnitZ(), mesh, world), 0);
    EXPECT_FALSE(collide(mesh, world, cube, world * at(i, 1, 0)));
  }
}

TEST(Solid, ContainsItsSurfaceExactly) {
  const Mesh cube = cubeShape(2, 2).mesh();
  for (const Vec3& point : {Vec3(1, 0.3, 0.2), Vec3(1, 1, 0), Vec3(1, 1, 1)}) {
    EXPECT_TRUE(contains(cube, {}, point));
    EXPECT_FALSE(contains(cube, {}, {std::nextafter(1.0, 2.0), point.y(), point.z()}));
  }
}

TEST(Mass, FindsThePrincipalFrameOfATurnedBox) {
  Random random(13);
  const Pose frame = random.pose(1e4);
  const MassProperties mass =
      massProperties(boxShape({-1, -0.5, -1.5}, {1, 0.5, 1.5}).moved(frame).mesh(), 2);
  EXPECT_NEAR(mass.mass, 12, 1e-9);
  EXPECT_NEAR(mass.area, 22, 1e-9);
  EXPECT_LT((mass.frame.position - frame.position).norm(), 1e-9);
  EXPECT_NEAR(mass.frame.rotation.determinant(), 1, 1e-12);
  const Mat3 axes = frame.rotation.transpose() * mass.frame.rotation;
  const Mat3 tensor = axes * mass.inertia.asDiagonal() * axes.transpose();
  EXPECT_LT((tensor - Mat3(Vec3(10, 13, 5).asDiagonal())).norm(), 1e-9);
}

TEST(Mass, AnOpenSurfaceIsAThinShell) {
  const MassProperties mass = massProperties(sheet({0, 0, 0}, {2, 0, 0}, {0, 1, 0}).mesh(), 6);
  EXPECT_NEAR(mass.mass, 12, 1e-13);
  EXPECT_LT((mass.inertia - Vec3(1, 4, 5)).norm(), 1e-13);
}

}  // namespace
}  // namespace octobb::test
