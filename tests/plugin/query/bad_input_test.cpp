#include <gtest/gtest.h>
#include <octobb/octobb.h>

#include <functional>
#include <string>

#include "support/test_meshes.h"

namespace octobb::test {
namespace {

void expectRefusal(const std::string& words, const std::function<void()>& call) {
  try {
    call();
    ADD_FAILURE() << "accepted, instead of: " << words;
  } catch (const std::invalid_argument& error) {
    EXPECT_NE(std::string(error.what()).find(words), std::string::npos) << error.what();
  }
}

TEST(BadInput, AMeshNamesItsFault) {
  const auto build = [](const Vec3& last, std::uint32_t index) {
    return Mesh({{0, 0, 0}, {1, 0, 0}, last}, {{0, 1, 2}, {0, 1, index}});
  };
  expectRefusal("no triangles", [] { Shape().mesh(); });
  expectRefusal("vertex 2 is not finite", [&] { build({0, NAN, 0}, 2); });
  expectRefusal("vertex 2 is not finite", [&] { build({0, 0, INFINITY}, 2); });
  expectRefusal("vertex 2 lies beyond 1e30", [&] { build({1e31, 0, 0}, 2); });
  expectRefusal("triangle 1 uses vertex 3", [&] { build({0, 1, 0}, 3); });
}

TEST(BadInput, AQueryNamesItsFault) {
  const Mesh cube = cubeShape(1).mesh();
  expectRefusal("poseA is not finite", [&] { collide(cube, at(NAN, 0, 0), cube, {}); });
  expectRefusal("poseB is not finite", [&] { distance(cube, {}, cube, turnedAboutZ(NAN)); });
  expectRefusal("poseB is not rigid",
                [&] { intersectingTriangles(cube, {}, cube, {2 * Mat3::Identity()}); });
  expectRefusal("direction is zero", [&] { freeTravel(cube, {}, Vec3::Zero(), cube, {}); });
  expectRefusal("direction is not finite", [&] { castRay(cube, {}, {Vec3::Zero(), {NAN, 1, 0}}); });
  expectRefusal("clearance is negative", [&] { closerThan(cube, {}, cube, {}, -1); });
  expectRefusal("limit is negative or NaN", [&] { distanceWithin(cube, {}, cube, {}, NAN); });
  expectRefusal("point is not finite", [&] { contains(cube, {}, {0, NAN, 0}); });
  expectRefusal("density", [&] { massProperties(cube, -1); });
}

TEST(OddInput, ExtremesOfTheRangeWork) {
  const Mesh dot = Shape().addTriangle({0, 0, 0}, {0, 0, 0}, {0, 0, 0}).mesh();
  const Mesh giant = cubeShape(1e30).mesh();
  EXPECT_TRUE(collide(dot, {}, dot, {}));
  EXPECT_TRUE(collide(dot, {}, giant, {}));
  EXPECT_DOUBLE_EQ(distance(dot, at(3, 4, 0), dot, {}).value, 5);
  EXPECT_DOUBLE_EQ(distance(dot, at(1e30, 0, 0), giant, {}).value, 5e29);
  EXPECT_DOUBLE_EQ(closestPoint(dot, {}, {1e30, 0, 0}).distance, 1e30);
  EXPECT_DOUBLE_EQ(freeTravel(dot, at(7, 0, 0), {-1e-300, 0, 0}, dot, {}), 7);
  EXPECT_DOUBLE_EQ(
      castRay(cubeShape(1).mesh(), {}, {{-1e30, 0, 0}, {1e300, 0, 0}}).value().distance, 1e30);
}

TEST(OddInput, ARotationTypedToFourDecimalsMissesNothing) {
  Pose rough = turnedAboutZ(45, {5, 0, 0});
  rough.rotation = (1e4 * rough.rotation).array().ceil() / 1e4;
  const Shape cube = cubeShape(1, 3);
  const Mesh wall =
      boxShape({cube.moved(rough).mesh().bounds().max().x() - 1e-9, -9, -9}, {20, 9, 9}).mesh();
  const auto pairs = intersectingTriangles(cube.mesh(), rough, wall, {});
  EXPECT_EQ(pairs.size(), intersectingTriangles(cube.moved(rough).mesh(), {}, wall, {}).size());
  EXPECT_FALSE(pairs.empty());
}

}  // namespace
}  // namespace octobb::test
