#include "tree/walk.h"

#include <gtest/gtest.h>

#include <set>

#include "geometry/intersection.h"
#include "query/mesh/mesh_data.h"
#include "support/every_target.h"
#include "support/test_meshes.h"

namespace octobb::test {
namespace {

TEST(Walk, ABoxGetsEveryTriangleWithAPointInItAndNoneThatIsClear) {
  Random random(5);
  const Mesh mesh = scatteredTriangles(500, 0.2, random).moved(at(1e4, 0, 0)).mesh();
  onEveryTarget([&] {
    for (int trial = 0; trial < 40; ++trial) {
      // A corner of the box lies exactly on a vertex.
      Box box(mesh.vertices()[random.integer(0, 1499)]);
      box.extend(box.min() + random.point(trial % 8 == 0 ? 1e30 : 0.4));
      std::multiset<std::uint32_t> visited;
      tree::visitBox(mesh.data().tree, box, [&](std::uint32_t t) { visited.insert(t); });
      for (std::uint32_t t = 0; t < 500; ++t) {
        const geometry::Corners c = mesh.data().corners(t);
        const bool inside =
            box.contains(c[0]) || box.contains(c[1]) || box.contains((c[1] + c[2]) / 2);
        const bool near = box.exteriorDistance(Box(c[0]).extend(c[1]).extend(c[2])) < 1e-4;
        EXPECT_GE(visited.count(t), inside ? 1u : 0u);
        EXPECT_LE(visited.count(t), near ? 1u : 0u);
      }
    }
  });
}

TEST(Walk, AFatSegmentGetsEveryTriangleThatItsEdgesCut) {
  Random random(6);
  const Mesh mesh = scatteredTriangles(300, 0.2, random).mesh();
  onEveryTarget([&] {
    std::size_t visits = 0;
    for (int trial = 0; trial < 40; ++trial) {
      const tree::Segment segment{random.point(1.5), random.point(1), 2,
                                  random.point(0.1).cwiseAbs()};
      std::set<std::uint32_t> visited;
      tree::visitSegment(mesh.data().tree, segment, [&](std::uint32_t t) {
        visited.insert(t);
        return 9.0;
      });
      visits += visited.size();
      for (int corner = 0; corner < 8; ++corner) {
        const Vec3 from =
            segment.origin +
            Box(-segment.halfExtent, segment.halfExtent).corner(Box::CornerType(corner));
        const geometry::Corners edge = {from, from, from + 2 * segment.direction};
        for (std::uint32_t t = 0; t < 300; ++t) {
          EXPECT_TRUE(visited.count(t) == 1 ||
                      !geometry::trianglesMeet(edge, mesh.data().corners(t)));
        }
      }
    }
    EXPECT_GT(visits, 10u);
    EXPECT_LT(visits, 400u);
  });
}

TEST(Walk, AVisitorCanShortenOrStopTheSegment) {
  Shape layers;
  for (int i = 0; i < 200; ++i)
    layers.addTriangle({-1, -1, i + 1.0}, {2, -1, i + 1.0}, {0, 2, i + 1.0});
  const Mesh mesh = layers.mesh();
  const auto countVisits = [&](double end) {
    int visits = 0;
    tree::visitSegment(mesh.data().tree, {{0, 0, -1000}, {0, 0, 1}, 5000}, [&](std::uint32_t) {
      ++visits;
      return end;
    });
    return visits;
  };
  EXPECT_EQ(countVisits(5000), 200);
  EXPECT_EQ(countVisits(1020.5), 20);
  EXPECT_EQ(countVisits(-1), 1);
}

}  // namespace
}  // namespace octobb::test
