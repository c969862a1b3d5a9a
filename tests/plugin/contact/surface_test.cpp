#include "placed_pair.h"
#include "scenes/parts/parts.h"

namespace octobb::test {
namespace {

using contact::MeshSurface;
using contact::Surface;

TEST(Surface, OnlyTheCornersAndTrueEdgesOfACutUpCubeAreFeatures) {
  const Mesh cube = cubeShape(2, 5).soup().mesh();
  const Surface& surface = *MeshSurface(cube).surface;
  EXPECT_TRUE(surface.isSolid);
  EXPECT_EQ(surface.tree.tips.size(), 8u);
  EXPECT_EQ(surface.edges.size(), 12u * 5);
  EXPECT_NEAR(surface.wall, 2.0 * 8 / 24, 1e-12);
}

TEST(Surface, TheInnerCornersOfAnLAreNotchesAndNotTips) {
  const Mesh angle = parts::extrude({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 1);
  for (const Surface::Vertex& vertex : MeshSurface(angle).surface->vertices) {
    const bool isInner = vertex.position.head<2>() == Eigen::Vector2d(1, 1);
    EXPECT_EQ(vertex.isTip, !isInner);
    EXPECT_EQ(vertex.notch, isInner ? 1 : 0);
  }
}

TEST(Surface, AnInsideOutSolidFacesOutwards) {
  const Mesh cube = cubeShape(2).reversed().mesh();
  const Surface& surface = *MeshSurface(cube).surface;
  for (std::uint32_t f = 0; f < surface.faces.size(); ++f) {
    EXPECT_NEAR(surface.faces[f].normal.dot(surface.corners(f)[0]), 1, 1e-12);
  }
}

TEST(Surface, AnOpenMeshHasBothSidesAndKnifeEdges) {
  const Mesh square = sheet({0, 0, 0}, {1, 0, 0}, {0, 1, 0}, 3).mesh();
  const Surface& surface = *MeshSurface(square).surface;
  EXPECT_FALSE(surface.isSolid);
  ASSERT_EQ(surface.faces.size(), 36u);
  EXPECT_EQ(surface.faces[0].normal, -surface.faces[18].normal);
  EXPECT_EQ(surface.edges.size(), 2u * 12);
  EXPECT_EQ(surface.tree.tips.size(), 2u * 4);
}

TEST(Surface, TheTreeHoldsEachFeatureOnce) {
  const Mesh bolt = parts::bolt({}, 0.008);
  const Surface& surface = *MeshSurface(bolt).surface;
  std::vector<int> faces(surface.faces.size()), edges(surface.edges.size());
  for (const simd::FaceBlock& block : surface.tree.faceBlocks) {
    for (std::uint32_t lane = 0; lane < block.count; ++lane) ++faces[block.id[lane]];
  }
  for (const simd::EdgeBlock& block : surface.tree.edgeBlocks) {
    for (std::uint32_t lane = 0; lane < block.count; ++lane) ++edges[block.id[lane]];
  }
  for (std::size_t f = 0; f < faces.size(); ++f) {
    EXPECT_EQ(faces[f], surface.faces[f].normal.isZero(0) ? 0 : 1);
  }
  EXPECT_EQ(edges, std::vector<int>(edges.size(), 1));
}

}  // namespace
}  // namespace octobb::test
