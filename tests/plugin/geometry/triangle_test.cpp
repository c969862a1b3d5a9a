#include "geometry/triangle.h"

#include <gtest/gtest.h>

#include "geometry/welding.h"
#include "support/integer_geometry.h"

namespace octobb::test {
namespace {

using geometry::Corners;

double gapToTriangle(const Vec3& point, const Corners& t) {
  return (geometry::closestOnTriangle(point, t) - point).norm();
}

// Two points of convex sets are the nearest exactly if the planes through them part the sets.
void expectNearest(const Corners& a, const Corners& b, const geometry::PointPair& pair) {
  const Vec3 line = pair.b - pair.a;
  for (int i = 0; i < 3; ++i) {
    EXPECT_LT(line.dot(a[i] - pair.a), 1e-12);
    EXPECT_GT(line.dot(b[i] - pair.b), -1e-12);
  }
  EXPECT_LT(gapToTriangle(pair.a, a) + gapToTriangle(pair.b, b), 1e-13);
}

TEST(Triangle, NearestPointsPartTheTrianglesAndCommonPointsLieOnBoth) {
  Random random(4);
  for (int trial = 0; trial < 20000 && !HasFailure(); ++trial) {
    const Corners wholeA = gridTriangle(random, 2);
    const Corners wholeB = gridTriangle(random, 2);
    const Pose frame = trial % 2 == 0 ? Pose{} : random.pose(1);
    const Corners a = frame * wholeA;
    const Corners b = frame * wholeB;
    expectNearest({a[0], a[0], a[0]}, b, {a[0], geometry::closestOnTriangle(a[0], b)});
    if (exactlyMeet(wholeA, wholeB)) {
      const Vec3 point = geometry::commonPoint(a, b);
      EXPECT_LT(gapToTriangle(point, a) + gapToTriangle(point, b), 1e-13);
    } else {
      expectNearest(a, b, geometry::closestOfTriangles(a, b));
    }
  }
}

TEST(Triangle, NearlyParallelSegmentsKeepTheirPrecision) {
  const auto pair =
      geometry::closestOfSegments({-1, 0, 0}, {3, 0, 0}, {-1, -1e-9, 1e-12}, {2, 2e-9, 1e-12});
  EXPECT_NEAR((pair.a - pair.b).norm(), 1e-12, 1e-18);
}

TEST(Welding, MergesEqualPositionsOnly) {
  const std::vector<Vec3> vertices = {
      {1, 2, 3}, {0, 0, 0}, {1, 2, 3}, {-0.0, 0, 0}, {1e-300, 0, 0}};
  EXPECT_EQ(geometry::weldVertices(vertices), (std::vector<std::uint32_t>{0, 1, 0, 1, 4}));
}

}  // namespace
}  // namespace octobb::test
