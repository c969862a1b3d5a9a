#include <gtest/gtest.h>
#include <octobb/octobb.h>

#include <algorithm>

#include "query/mesh/mesh_data.h"
#include "support/test_meshes.h"
#include "tree/split.h"

namespace octobb::test {
namespace {

// Expects each box to hold the triangles below it, and returns their places in the tree's order.
std::vector<std::uint32_t> checkBoxes(const MeshData& mesh, const simd::Node& node) {
  const tree::ObbTree& tree = mesh.tree;
  std::vector<std::uint32_t> all;
  for (int lane = 0; lane < simd::kLanes && simd::isUsed(node, lane); ++lane) {
    const simd::Ref child = node.child[lane];
    std::vector<std::uint32_t> below;
    for (std::uint32_t i = 0; child.isLeaf() && i < child.count(); ++i) {
      below.push_back(child.first() + i);
    }
    if (!child.isLeaf()) below = checkBoxes(mesh, tree.nodes[child.index()]);
    const simd::Obb box = simd::boxOf(node, lane);
    const Mat3 axes = Eigen::Map<const Eigen::Matrix3f>(box.axis[0]).cast<double>();
    EXPECT_LT((axes.transpose() * axes - Mat3::Identity()).cwiseAbs().maxCoeff(), 6e-7);
    const Vec3 centre(box.centre[0], box.centre[1], box.centre[2]);
    const Vec3 half(box.half[0], box.half[1], box.half[2]);
    double excess = 0;
    for (const std::uint32_t place : below) {
      for (const Vec3& corner : mesh.corners(tree.order[place])) {
        const Vec3 local = axes.transpose() * ((corner - tree.origin) * tree.scale - centre);
        excess = std::max(excess, (local.cwiseAbs() - half).maxCoeff());
      }
    }
    EXPECT_LT(excess, 7e-7);
    all.insert(all.end(), below.begin(), below.end());
  }
  return all;
}

class TreeBuild : public testing::TestWithParam<TreeSplit> {
 protected:
  static int checkedDepth(const Shape& shape) {
    const Mesh mesh = shape.mesh(GetParam());
    std::vector<std::uint32_t> seen(shape.triangles.size());
    for (const std::uint32_t place : checkBoxes(mesh.data(), mesh.data().tree.top)) {
      ++seen[mesh.data().tree.order[place]];
    }
    EXPECT_EQ(seen, std::vector<std::uint32_t>(seen.size(), 1));
    return treeStats(mesh).depth;
  }
};

TEST_P(TreeBuild, BoxesHoldEachTriangleOnce) {
  Random random(1);
  for (const int count : {1, 2, 8, 9, 20, 500})
    checkedDepth(scatteredTriangles(count, 0.2, random));
  checkedDepth(torusShape(1, 0.3, 70).moved(random.pose(1e6)));
  checkedDepth(cubeShape(1e-9, 8));
}

TEST_P(TreeBuild, DepthStaysLowWhereNoPlaneParts) {
  Random random(2);
  Shape copies, points, star, needles;
  for (int i = 0; i < 4000; ++i) {
    copies.addTriangle({0, 0, 0}, {1, 0, 0}, {0, 1, 0});
    points.addTriangle({3, 3, 3}, {3, 3, 3}, {3, 3, 3});
    const Vec3 a = random.direction();
    const Vec3 b = random.direction();
    star.addTriangle(a, b, -a - b);
    needles.addTriangle(a, -a, a + 1e-9 * b);
  }
  for (const Shape& shape : {copies, points, star, needles}) EXPECT_LE(checkedDepth(shape), 24);
}

TEST_P(TreeBuild, DepthIsBoundedWhereEveryCutIsLopsided) {
  Shape shrinking;
  for (int i = 0; i < 3000; ++i) {
    const double size = std::pow(0.95, i) * (i % 2 == 0 ? 1 : -1);
    shrinking.addTriangle({size, 0, 0}, {size, size / 9, 0}, {size, 0, size / 9});
  }
  EXPECT_LE(checkedDepth(shrinking), tree::kMaxDepth);
}

TEST_P(TreeBuild, IsTheSameOnEveryTargetAndThreadCount) {
  const Shape shape = torusShape(1, 0.3, 50);
  const Mesh first = shape.mesh(GetParam());
  const tree::ObbTree& expected = first.data().tree;
  int threads = 0;
  for (const std::string& target : simdTargets()) {
    setSimdTarget(target);
    setThreadCount(threads++ % 2 + 1);
    EXPECT_EQ(simdTarget(), target);
    const Mesh again = shape.mesh(GetParam());
    const tree::ObbTree& tree = again.data().tree;
    EXPECT_EQ(tree.order, expected.order) << target;
    const auto sameHalves = [](const simd::Node& a, const simd::Node& b) {
      return std::equal(a.half[0], a.half[0] + simd::kLanes, b.half[0]);
    };
    EXPECT_TRUE(std::equal(tree.nodes.begin(), tree.nodes.end(), expected.nodes.begin(),
                           expected.nodes.end(), sameHalves));
  }
  setSimdTarget("");
  setThreadCount(0);
}

INSTANTIATE_TEST_SUITE_P(Splits, TreeBuild,
                         testing::Values(TreeSplit::kDynamic, TreeSplit::kPaper,
                                         TreeSplit::kBinary));

TEST(SplitRules, FollowThePaper) {
  EXPECT_EQ(tree::planeCount(10, 2, 0.1f), 1);
  EXPECT_EQ(tree::planeCount(20, 5, 1), 2);
  EXPECT_EQ(tree::planeCount(2, 1.5f, 1), 3);
  EXPECT_EQ(tree::planeCount(4, 2, 1), 2);
  EXPECT_EQ(tree::planeCount(5, 2, 1), 1);
  EXPECT_EQ(tree::planeCount(3, 1, 1), 1);
}

TEST(TreeView, ShowsTheChildrenThatEachSettingMakes) {
  const Shape plate = sheet({0, 0, 0}, {3, 0, 0}, {0, 2, 0}, 24);
  EXPECT_EQ(treeBoxes(plate.mesh(TreeSplit::kBinary), 1).size(), 2u);
  EXPECT_EQ(treeBoxes(plate.mesh(TreeSplit::kPaper), 1).size(), 4u);
  const Mesh mesh = plate.mesh();
  EXPECT_EQ(treeBoxes(mesh, 1).size(), 8u);
  EXPECT_EQ(treeBoxes(mesh, 99).size(), treeStats(mesh).leaves);
  const OrientedBox root = treeBoxes(mesh, 0).at(0);
  EXPECT_LT((root.frame.position - Vec3(1.5, 1, 0)).norm(), 1e-5);
  EXPECT_NEAR(root.halfSides.sum(), 2.5, 1e-5);
}

TEST(TreeView, AMeshTakesUnder150BytesATriangle) {
  for (const std::uint32_t steps : {20, 33, 47, 70}) {
    const Mesh mesh = torusShape(1, 0.3, steps).mesh();
    EXPECT_LT(treeStats(mesh).bytes, 150 * mesh.triangles().size());
  }
}

TEST(SimdTarget, AnUnknownNameIsRefused) {
  EXPECT_THROW(setSimdTarget("MMX"), std::invalid_argument);
}

}  // namespace
}  // namespace octobb::test
