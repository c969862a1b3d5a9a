#include "geometry/predicates.h"

#include <gtest/gtest.h>

#include "geometry/intersection.h"
#include "support/integer_geometry.h"

namespace octobb::test {
namespace {

using geometry::Corners;

TEST(Predicates, SeeOneUnitAmongProductsOfNinetyBits) {
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const Vec3 a = random.gridPoint(1 << 29);
    const Vec3 u = random.gridPoint(1 << 29);
    const Vec3 v = u + Vec3(0, 0, 1);
    const Vec3 b = a + u;
    const Vec3 c = a + v;
    // u x v = (u.y, -u.x, 0)
    const Vec3 step = random.gridPoint(1);
    const double height = u.y() * step.x() - u.x() * step.y();
    const Vec3 point = a + 1000 * u - 77777 * v + step;
    EXPECT_EQ(geometry::Plane(a, b, c).sideOf(point), (height > 0) - (height < 0));
  }
}

TEST(Predicates, SeeOneUlpWhereDifferencesRound) {
  Random random(2);
  const auto onPlane = [&](double reach) {
    Vec3 point = random.point(reach);
    point.y() = point.x();
    return point;
  };
  for (int trial = 0; trial < 2000; ++trial) {
    const Vec3 a = onPlane(1e-9), b = onPlane(1), c = onPlane(1e7);
    const geometry::Plane plane(a, b, c);
    Vec3 point = onPlane(1e-3);
    EXPECT_EQ(plane.sideOf(point), 0);
    EXPECT_EQ(geometry::turnOf(c, b, point, 0, 1), 0);
    point.x() = std::nextafter(point.x(), 1.0);
    EXPECT_EQ(plane.sideOf(point), (b - a).cross(c - a).x() > 0 ? 1 : -1);
    EXPECT_EQ(geometry::turnOf(c, b, point, 0, 1), c.x() > b.x() ? 1 : -1);
  }
}

TEST(TrianglesMeet, AgreesWithIntegerArithmeticInBothOrders) {
  Random random(3);
  int meetings = 0;
  for (int trial = 0; trial < 150000; ++trial) {
    const int reach = trial % 3 == 0 ? 9 : 1 + trial % 2;
    const Corners a = gridTriangle(random, reach);
    const Corners b = gridTriangle(random, reach);
    const bool expected = exactlyMeet(a, b);
    meetings += expected ? 1 : 0;
    ASSERT_EQ(geometry::trianglesMeet(a, b), expected) << trial;
    ASSERT_EQ(geometry::trianglesMeet(b, a), expected) << trial;
  }
  EXPECT_GT(meetings, 20000);
}

}  // namespace
}  // namespace octobb::test
