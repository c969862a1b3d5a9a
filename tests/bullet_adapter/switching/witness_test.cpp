// The quick proofs that a copy is still true, against the triangles that Bullet hands out.
#include "bullet_adapter/test_world.h"
#include "shapes/triangle_copy.h"

namespace octobb::test {
namespace {

template <class Height, class... Scale>
void checkHeightWitness(int upAxis, Scale... scale) {
  constexpr int kColumns = 13, kRows = 9;
  Random random(upAxis);
  std::vector<Height> heights(kColumns * kRows);
  for (Height& height : heights) height = static_cast<Height>(random.between(0, 4));
  btHeightfieldTerrainShape field(kColumns, kRows, heights.data(), scale..., btScalar(0),
                                  btScalar(8), upAxis, false);
  field.setLocalScaling(bt(0.5, 0.7, 1.1));
  const adapter::TriangleCopy copy(field, {field, Box(Vec3::Constant(-5), Vec3::Constant(3))});
  int changesSeen = 0, changesFarAway = 0;
  for (int i = 0; i < 300; ++i) {
    const Vec3 corner = random.point(2.5) - Vec3::Constant(1.5);
    const Box box(corner, corner + Vec3::Constant(random.between(0.1, 2)));
    ASSERT_TRUE(copy.isConfirmed(field, box));
    Height& post = heights[static_cast<std::size_t>(random.between(0, kColumns * kRows))];
    const Height before = std::exchange(post, post + 2);
    if (adapter::fingerprintOf(field, box) != copy.fingerprint(box)) {
      ++changesSeen;
      EXPECT_FALSE(copy.isConfirmed(field, box));
    }
    changesFarAway += int{copy.isConfirmed(field, box)};
    post = before;
  }
  EXPECT_GT(changesSeen, 0);
  EXPECT_GT(changesFarAway, 100);
  field.setUseDiamondSubdivision();
  EXPECT_FALSE(copy.isConfirmed(field, copy.region()));
}

TEST(Witness, NoChangeOfAHeightfieldNearABodyGoesUnseen) {
  for (int upAxis = 0; upAxis < 3; ++upAxis) {
    checkHeightWitness<float>(upAxis);
    checkHeightWitness<double>(upAxis);
    checkHeightWitness<short>(upAxis, btScalar(1));
    checkHeightWitness<unsigned char>(upAxis, btScalar(1));
  }
}

// A partial refit leaves the top nodes as they were, so they no longer hold what is below them.
TEST(Witness, APartlyRefittedFloorIsFollowedUpAndDown) {
  World w;
  const Shape floor = floorShape(8, 32);
  std::vector<btVector3> vertices;
  for (const Vec3& vertex : floor.vertices) vertices.push_back(toBtVector(vertex));
  std::vector<int> indices;
  for (const Triangle& t : floor.triangles) indices.insert(indices.end(), t.begin(), t.end());
  btTriangleIndexVertexArray mesh(int(floor.triangles.size()), indices.data(), 3 * sizeof(int),
                                  int(vertices.size()), vertices[0], sizeof(btVector3));
  btBvhTriangleMeshShape shape(&mesh, true, bt(-9, -9, -9), bt(9, 9, 9));
  btRigidBody& ground = w.add(&shape);
  btRigidBody& ball = w.add(w.make<btSphereShape>(btScalar(0.2)), 1, at(0.1, 0.1, 0.2));
  for (const double height : {0.0, 0.03, 0.0, -0.03}) {
    for (btVector3& vertex : vertices) vertex.setZ(btScalar(height));
    shape.partialRefitTree(bt(-5, -5, -1), bt(5, 5, 1));
    w.run(3);
    EXPECT_NEAR(heightOf(ball), height + 0.2, 1e-3);
  }
  w.world.removeRigidBody(&ground);
}

TEST(Witness, AFingerprintTakesBothZerosAsOne) {
  Shape floor;
  floor.addTriangle({0, 0, 0}, {1, 0, 0}, {0, 1, 0});
  floor.addTriangle({1, -0.0, -0.0}, {1, 1, 0}, {-0.0, 1, -0.0});
  btTriangleMesh triangles;
  for (const Vec3& corner : floor.vertices) triangles.findOrAddVertex(toBtVector(corner), false);
  triangles.addTriangleIndices(0, 1, 2);
  triangles.addTriangleIndices(3, 4, 5);
  const btBvhTriangleMeshShape shape(&triangles, false);
  const adapter::TriangleCopy copy(shape, {shape, adapter::everywhere()});
  const Box box(Vec3::Constant(-1), Vec3::Constant(2));
  EXPECT_EQ(copy.size(), 2u);
  EXPECT_EQ(copy.fingerprint(box), adapter::fingerprintOf(shape, box));
}

}  // namespace
}  // namespace octobb::test
