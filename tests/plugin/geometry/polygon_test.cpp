#include <gtest/gtest.h>
#include <octobb/polygon.h>

#include <random>

namespace octobb {
namespace {

// Triangles that all face one way and add up to the polygon's area cover it exactly once.
void expectPolygonCovered(std::vector<Vec3> corners, double area,
                          const std::vector<std::size_t>& holeStarts = {}) {
  for (const double angle : {0.0, 0.7, 2.9}) {
    const Mat3 rotation = Eigen::AngleAxisd(angle, Vec3(1, 2, 3).normalized()).toRotationMatrix();
    std::vector<Vec3> turned = corners;
    for (Vec3& corner : turned) corner = rotation * corner + Vec3(5, 0, -3);
    const std::vector<Triangle> triangles = triangulatePolygon(turned, holeStarts);
    EXPECT_EQ(triangles.size(), corners.size() + 2 * holeStarts.size() - 2);
    double sum = 0;
    for (const auto& [a, b, c] : triangles) {
      sum += (corners[b] - corners[a]).cross(corners[c] - corners[a]).norm() / 2;
      EXPECT_GE((corners[b] - corners[a]).cross(corners[c] - corners[a]).z(), 0);
    }
    EXPECT_NEAR(sum, area, 1e-9 * area);
  }
}

TEST(Polygon, ConcaveFromEveryFirstCorner) {
  std::vector<Vec3> ell{{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {1, 1, 0}, {1, 2, 0}, {0, 2, 0}};
  std::vector<Vec3> dart{{0, 0, 0}, {2, 1, 0}, {0, 2, 0}, {1, 1, 0}};
  for (int i = 0; i < 6; ++i) {
    expectPolygonCovered(ell, 3);
    expectPolygonCovered(dart, 1);
    std::rotate(ell.begin(), ell.begin() + 1, ell.end());
    std::rotate(dart.begin(), dart.begin() + 1, dart.end());
  }
}

TEST(Polygon, CornersInLineGiveNoFlatTriangle) {
  const std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {3, 1, 0}, {3, 9, 0}};
  expectPolygonCovered(corners, 13.5);
  for (const auto& [a, b, c] : triangulatePolygon(corners)) {
    EXPECT_GT((corners[b] - corners[a]).cross(corners[c] - corners[a]).z(), 0);
  }
}

TEST(Polygon, KeyholeAndRepeatedCorner) {
  const std::vector<Vec3> outer{{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {3, 3, 0}, {0, 3, 0}, {0, 0, 0}};
  std::vector<Vec3> keyhole{{1, 1, 0}, {1, 2, 0}, {2, 2, 0}, {2, 1, 0}, {1, 1, 0}};
  keyhole.insert(keyhole.begin(), outer.begin(), outer.end());
  expectPolygonCovered(keyhole, 8);
}

TEST(Polygon, RandomHolesOnAGrid) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<Vec3> corners{{0, 0, 0}, {11, 0, 0}, {11, 11, 0}, {0, 11, 0}};
    std::vector<std::size_t> holeStarts;
    for (int cell = 0; cell < 25; ++cell) {
      if (random() % 2 == 0) continue;
      const int row = cell / 5;
      const Vec3 low(1 + 2 * (cell % 5), 1 + 2 * row, 0);
      holeStarts.push_back(corners.size());
      corners.insert(corners.end(),
                     {low, low + Vec3(1, 0, 0), low + Vec3(1, 1, 0), low + Vec3(0, 1, 0)});
    }
    expectPolygonCovered(corners, 121.0 - double(holeStarts.size()), holeStarts);
  }
}

TEST(Polygon, LongComb) {
  constexpr int kTeeth = 2500;
  std::vector<Vec3> corners{{0, -1, 0}, {2 * kTeeth, -1, 0}};
  for (int x = 2 * kTeeth; x > 0; x -= 2) {
    corners.insert(corners.end(), {Vec3(x, 5, 0), Vec3(x - 1, 5, 0), Vec3(x - 1, 0, 0)});
    corners.emplace_back(x - 2, 0, 0);
  }
  expectPolygonCovered(corners, 7 * kTeeth);
}

TEST(Polygon, RefusesWhatIsNoPolygon) {
  EXPECT_THROW(triangulatePolygon({{0, 0, 0}, {1, 0, 0}}), std::invalid_argument);
  EXPECT_THROW(triangulatePolygon({{0, 0, 0}, {1, 0, 0}, {NAN, 1, 0}}), std::invalid_argument);
}

}  // namespace
}  // namespace octobb
