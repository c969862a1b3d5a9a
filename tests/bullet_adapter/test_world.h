// A world on stock Bullet or with the two lines changed, that owns all that is put in it. Z is up.
#pragma once

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/Gimpact/btGImpactCollisionAlgorithm.h>
#include <btBulletDynamicsCommon.h>
#include <gtest/gtest.h>
#include <octobb/bullet.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "support/test_meshes.h"

namespace octobb::test {

enum class Engine { kStock, kOctobb };
/// The kinds of shape in which a program may hold triangles.
enum class Form { kMesh, kGImpact, kBvh, kScaledBvh, kHeightfield };

constexpr double kGravity = 9.81;
constexpr double kStep = 1.0 / 60;

inline Pose turned(double degrees, const Vec3& axis, const Vec3& position = Vec3::Zero()) {
  return {Eigen::AngleAxisd(degrees * kPi / 180, axis.normalized()).toRotationMatrix(), position};
}
inline btVector3 bt(double x, double y, double z) { return toBtVector({x, y, z}); }
inline Vec3 placeOf(const btCollisionObject& o) {
  return toOctobb(o.getWorldTransform().getOrigin());
}
inline double heightOf(const btCollisionObject& object) { return placeOf(object).z(); }

/// A level square about the origin.
inline Shape floorShape(double side, std::uint32_t cells, double height = 0) {
  return sheet({-side / 2, -side / 2, height}, {side, 0, 0}, {0, side, 0}, cells);
}

template <class Dynamics = btDiscreteDynamicsWorld,
          class Solver = btSequentialImpulseConstraintSolver,
          class Configuration = btDefaultCollisionConfiguration>
class BasicWorld {
 public:
  explicit BasicWorld(Engine engine = Engine::kOctobb, btBroadphaseInterface* own = nullptr)
      : broadphase(own != nullptr ? own : newBroadphase(engine)),
        world(&dispatcher, broadphase.get(), &solver, &configuration) {
    if (engine == Engine::kOctobb) {
      registerAlgorithms(dispatcher);
    } else {
      btGImpactCollisionAlgorithm::registerAlgorithm(&dispatcher);
    }
    world.setGravity(bt(0, 0, -kGravity));
  }

  template <class T, class... Arguments>
  T* make(Arguments&&... arguments) {
    // With the class's own operator new, which aligns.
    owned_.emplace_back(std::shared_ptr<T>(new T(std::forward<Arguments>(arguments)...)));
    return static_cast<T*>(owned_.back().get());
  }

  btTriangleMesh* trianglesOf(const Shape& shape) {
    auto* mesh = make<btTriangleMesh>();
    for (const Triangle& t : shape.triangles) {
      mesh->addTriangle(toBtVector(shape.vertices[t[0]]), toBtVector(shape.vertices[t[1]]),
                        toBtVector(shape.vertices[t[2]]));
    }
    return mesh;
  }

  /// In any form but a heightfield.
  btCollisionShape* shapeOf(const Shape& shape, Form form = Form::kMesh) {
    if (form == Form::kMesh) return make<MeshShape>(shape.mesh());
    if (form == Form::kBvh) return make<btBvhTriangleMeshShape>(trianglesOf(shape), true);
    if (form == Form::kScaledBvh) {
      auto* half = make<btBvhTriangleMeshShape>(trianglesOf(shape.moved({}, 0.5)), true);
      return make<btScaledBvhTriangleMeshShape>(half, bt(2, 2, 2));
    }
    auto* gimpact = make<btGImpactMeshShape>(trianglesOf(shape));
    gimpact->updateBound();
    return gimpact;
  }

  /// Heights, all zero at first, may be set within one unit of that.
  btCollisionShape* heightfield(double side, int cells, std::vector<float>** heights = nullptr) {
    auto* data = make<std::vector<float>>((cells + 1) * (cells + 1));
    if (heights != nullptr) *heights = data;
    auto* field = make<btHeightfieldTerrainShape>(cells + 1, cells + 1, data->data(), btScalar(-1),
                                                  btScalar(1), 2, false);
    field->setLocalScaling(bt(side / cells, side / cells, 1));
    return field;
  }

  btRigidBody& addFloor(Form form, double side = 8, int cells = 8) {
    return add(form == Form::kHeightfield ? heightfield(side, cells)
                                          : shapeOf(floorShape(side, cells), form));
  }

  btRigidBody& add(btCollisionShape* shape, double mass = 0, const Pose& pose = {}) {
    btVector3 inertia(0, 0, 0);
    if (mass > 0) shape->calculateLocalInertia(btScalar(mass), inertia);
    auto* body = make<btRigidBody>(btScalar(mass), nullptr, shape, inertia);
    body->setCenterOfMassTransform(toBtTransform(pose));
    if (mass > 0) body->setActivationState(DISABLE_DEACTIVATION);
    world.addRigidBody(body);
    return *body;
  }

  btRigidBody& addKinematic(btCollisionShape* shape, const Pose& pose = {}) {
    btRigidBody& body = add(shape, 0, pose);
    world.removeRigidBody(&body);
    body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    world.addRigidBody(&body);
    body.forceActivationState(DISABLE_DEACTIVATION);
    return body;
  }

  /// At Bullet's defaults: 60 Hz and ten iterations.
  void run(double seconds, const std::function<void()>& afterStep = {}) {
    for (long i = 0; i < std::lround(seconds / kStep); ++i) {
      world.stepSimulation(btScalar(kStep), 0);
      if (afterStep) afterStep();
    }
  }

 private:
  static btBroadphaseInterface* newBroadphase(Engine engine) {
    if (engine == Engine::kOctobb) return new OctreeBroadphase;
    return new btDbvtBroadphase;
  }

  std::vector<std::shared_ptr<void>> owned_;

 public:
  Configuration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  std::unique_ptr<btBroadphaseInterface> broadphase;
  Solver solver;
  Dynamics world;
};

using World = BasicWorld<>;

/// Runs the test with each form of mesh, and first on stock Bullet with a BVH.
inline void onStockAndEachForm(const std::function<void(Engine, Form)>& test,
                               bool heightfieldToo = true) {
  {
    SCOPED_TRACE("stock");
    test(Engine::kStock, Form::kBvh);
  }
  for (int form = 0; form < (heightfieldToo ? 5 : 4); ++form) {
    SCOPED_TRACE("form " + std::to_string(form));
    test(Engine::kOctobb, static_cast<Form>(form));
  }
}

}  // namespace octobb::test
