// Shapes that are scaled, changed, vast or broken.
#include <limits>
#include <optional>

#include "bullet_adapter/test_world.h"

namespace octobb::test {
namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

void changeVertices(btStridingMeshInterface& mesh, const std::function<void(btScalar*)>& change) {
  unsigned char *vertices = nullptr, *indices = nullptr;
  int count = 0, stride = 0, indexStride = 0, triangles = 0;
  PHY_ScalarType type{}, indexType{};
  mesh.getLockedVertexIndexBase(&vertices, count, type, stride, &indices, indexStride, triangles,
                                indexType, 0);
  for (int i = 0; i < count; ++i) change(reinterpret_cast<btScalar*>(vertices + i * stride));
}

// A ball and a mesh cube that rest with their origins 0.2 up.
std::array<btRigidBody*, 2> addRiders(World& w) {
  return {&w.add(w.make<btSphereShape>(btScalar(0.2)), 1, at(0.3, 0.4, 0.25)),
          &w.add(w.shapeOf(cubeShape(0.4)), 1, at(-1.3, 0.4, 0.25))};
}

void expectFloorAt(World& w, const std::array<btRigidBody*, 2>& riders, double height) {
  w.run(1);
  for (const btRigidBody* rider : riders) EXPECT_NEAR(heightOf(*rider), height + 0.2, 3e-4);
}

TEST(Shapes, AMirroredCubeIsThePlainOne) {
  World w;
  Shape mirrored = cubeShape(1);
  for (Vec3& vertex : mirrored.vertices) vertex.x() = -vertex.x();
  btCollisionShape* byScaling = w.shapeOf(cubeShape(1));
  byScaling->setLocalScaling(bt(-1, 1, 1));
  w.addFloor(Form::kMesh);
  for (btCollisionShape* shape : {w.shapeOf(mirrored), byScaling}) {
    btRigidBody& cube = w.add(shape, 6, at(0, 0, 0.6));
    btRigidBody& ball = w.add(w.make<btSphereShape>(btScalar(0.1)), 1, at(0.1, 0, 1.3));
    w.run(1);
    EXPECT_LT((toOctobb(cube.getLocalInertia()) - Vec3::Ones()).norm(), 1e-5);
    EXPECT_NEAR(heightOf(cube), 0.5, 2e-4);
    EXPECT_NEAR(heightOf(ball), 1.1, 4e-4);
    for (btRigidBody* body : {&cube, &ball}) w.world.removeRigidBody(body);
  }
}

TEST(Shapes, ScalingChangesBoundsInertiaAndRestHeight) {
  World w;
  w.addFloor(Form::kMesh);
  btCollisionShape* shape = w.shapeOf(cubeShape(1));
  shape->setLocalScaling(bt(2, 1, 3));
  btVector3 low, high;
  shape->getAabb(btTransform::getIdentity(), low, high);
  EXPECT_EQ(toOctobb(high - low), Vec3(2, 1, 3));
  btRigidBody& body = w.add(shape, 12, at(0, 0, 1.6));
  EXPECT_LT((toOctobb(body.getLocalInertia()) - Vec3(10, 13, 5)).norm(), 1e-4);
  w.run(1);
  EXPECT_NEAR(heightOf(body), 1.5, 1e-3);
}

TEST(Shapes, ACubeRestsOnEveryKindOfGroundInEitherOrder) {
  for (int variant = 0; variant < 24; ++variant) {
    World w;
    btCollisionShape* const grounds[] = {w.make<btStaticPlaneShape>(bt(0, 0, 1), btScalar(1)),
                                         w.make<btBoxShape>(bt(1, 1, 1)),
                                         w.shapeOf(floorShape(2, 2, 1), Form::kBvh)};
    btCollisionShape* cube = w.shapeOf(cubeShape(0.1), variant < 12 ? Form::kMesh : Form::kGImpact);
    if ((variant & 1) != 0) {
      auto* compound = w.make<btCompoundShape>();
      compound->addChildShape(toBtTransform({}), cube);
      cube = compound;
    }
    const bool groundFirst = (variant & 2) != 0;
    if (groundFirst) w.add(grounds[variant / 4 % 3], 0, at(0, 0, -1));
    btRigidBody& body = w.add(cube, 1, at(0.1, 0, 0.2));
    if (!groundFirst) w.add(grounds[variant / 4 % 3], 0, at(0, 0, -1));
    w.run(1);
    EXPECT_NEAR(heightOf(body), 0.05, 1e-4) << variant;
  }
}

TEST(NoStaleAnswer, AfterRescaling) {
  for (const Form form : {Form::kMesh, Form::kGImpact, Form::kBvh, Form::kScaledBvh}) {
    SCOPED_TRACE(static_cast<int>(form));
    World w;
    btCollisionShape* shape = w.shapeOf(floorShape(8, 8, -0.1), form);
    w.add(shape);
    const auto riders = addRiders(w);
    expectFloorAt(w, riders, -0.1);
    shape->setLocalScaling(shape->getLocalScaling() * bt(1, 1, 2));
    if (form == Form::kGImpact) static_cast<btGImpactMeshShape*>(shape)->updateBound();
    expectFloorAt(w, riders, -0.2);
  }
}

TEST(NoStaleAnswer, AfterRefittingOrWhileDeforming) {
  for (const Form form : {Form::kGImpact, Form::kBvh, Form::kHeightfield}) {
    SCOPED_TRACE(static_cast<int>(form));
    World w;
    std::vector<float>* heights = nullptr;
    btCollisionShape* shape = form == Form::kHeightfield ? w.heightfield(8, 8, &heights)
                                                         : w.shapeOf(floorShape(8, 8), form);
    w.add(shape);
    const auto moveTo = [&](double height) {
      const auto move = [height](btScalar* vertex) { vertex[2] = btScalar(height); };
      if (form == Form::kHeightfield) {
        std::fill(heights->begin(), heights->end(), float(height));
      } else if (form == Form::kBvh) {
        auto& bvh = static_cast<btBvhTriangleMeshShape&>(*shape);
        changeVertices(*bvh.getMeshInterface(), move);
        bvh.refitTree(bt(-5, -5, -1), bt(5, 5, 1));
      } else {
        auto& gimpact = static_cast<btGImpactMeshShape&>(*shape);
        changeVertices(*gimpact.getMeshInterface(), move);
        gimpact.postUpdate();
        gimpact.updateBound();
      }
    };
    const auto riders = addRiders(w);
    expectFloorAt(w, riders, 0);
    double height = -0.6;
    moveTo(height);
    expectFloorAt(w, riders, height);
    w.run(0.5, [&] { moveTo(height += 0.002); });
    expectFloorAt(w, riders, height);
  }
}

template <class MeshType, class... Arguments>
void remakeAtOneAddress(Arguments... arguments) {
  std::optional<MeshType> shape;
  World w;
  const auto riders = addRiders(w);
  for (const double height : {0.0, -0.05, -0.1}) {
    shape.emplace(w.trianglesOf(floorShape(8, 8, height)), arguments...);
    if constexpr (std::is_same_v<MeshType, btGImpactMeshShape>) shape->updateBound();
    btRigidBody& floor = w.add(&*shape);
    expectFloorAt(w, riders, height);
    w.world.removeRigidBody(&floor);
  }
}

TEST(NoStaleAnswer, AfterAShapeIsRemadeAtItsAddress) {
  remakeAtOneAddress<btGImpactMeshShape>();
  remakeAtOneAddress<btBvhTriangleMeshShape>(true);
  remakeAtOneAddress<btBvhTriangleMeshShape>(false);
}

TEST(Shapes, VastOnesAreCrossedWithoutABump) {
  for (const Form form : {Form::kBvh, Form::kHeightfield}) {
    World w;
    w.addFloor(form, 60, 270);
    const auto riders = addRiders(w);
    expectFloorAt(w, riders, 0);
    for (btRigidBody* rider : riders) {
      rider->setFriction(0);
      rider->setLinearVelocity(bt(8, 6, 0));
    }
    double error = 0;
    w.run(2, [&] {
      for (btRigidBody* rider : riders) error = std::max(error, std::abs(heightOf(*rider) - 0.2));
    });
    EXPECT_LT(error, 3e-4);
    for (btRigidBody* rider : riders) EXPECT_NEAR(rider->getLinearVelocity().length(), 10, 0.01);
  }
}

TEST(Shapes, ANaNHarmsNoOtherBody) {
  World w;
  Shape broken = floorShape(8, 8);
  broken.vertices[0].x() = kNaN;
  btTriangleMesh* triangles = w.trianglesOf(floorShape(8, 8));
  w.add(w.make<btBvhTriangleMeshShape>(triangles, true));
  changeVertices(*triangles,
                 [](btScalar* v) { v[2] = v[0] == 1 && v[1] == 1 ? btScalar(kNaN) : 0; });
  const auto riders = addRiders(w);
  btRigidBody& lost = w.add(w.shapeOf(cubeShape(0.4)), 1, at(-1.3, 0.4, 0.65));
  w.run(0.2);
  lost.getWorldTransform().setOrigin(bt(kNaN, 0, 0));
  riders[0]->getWorldTransform().setOrigin(bt(-0.1, 0.4, 0.2));
  expectFloorAt(w, riders, 0);
  EXPECT_THROW(broken.mesh(), std::invalid_argument);
}

TEST(MakeRigidBody, BalancesAMeshThatLiesOffItsOrigin) {
  const Pose skew = turned(35, {1, 2, 3}, {5, -3, 2});
  const Mesh brick = boxShape({-0.3, -0.2, 0}, {0.3, 0.2, 0.1}).moved(skew).mesh();
  const auto body = makeRigidBody(brick, 500, at(0, 0, 0.1) * skew.inverse());
  const auto floor = makeRigidBody(floorShape(4, 2).mesh(), 0);
  World w;
  w.world.addRigidBody(body.get());
  w.world.addRigidBody(floor.get());
  w.run(1);
  EXPECT_NEAR(body->getMass(), 12, 1e-4);
  EXPECT_TRUE(floor->isStaticObject());
  EXPECT_LT(((body->meshPose() * skew).position).norm(), 1e-3);
  EXPECT_NEAR(heightOf(*body), 0.05, 1e-4);
  EXPECT_THROW(makeRigidBody(brick, -1), std::invalid_argument);
}

}  // namespace
}  // namespace octobb::test
