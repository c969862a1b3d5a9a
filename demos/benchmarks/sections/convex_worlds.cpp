// Whole steps of ordinary convex worlds: stock Bullet against the same program with two lines
// changed. Bodies are kept awake, so that both do the same work.
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletDynamicsCommon.h>
#include <octobb/bullet.h>

#include <functional>
#include <memory>
#include <random>

#include "benchmarks/measure/report.h"
#include "benchmarks/sections/sections.h"
#include "support/stopwatch.h"

namespace octobb::benchmarks {
namespace {

// Z is up. It owns all that is made for it.
class ConvexWorld {
 public:
  explicit ConvexWorld(bool switched) : isSwitched(switched) {
    auto* configuration = make<btDefaultCollisionConfiguration>();
    auto* dispatcher = make<btCollisionDispatcher>(configuration);
    btBroadphaseInterface* broadphase = nullptr;
    if (switched) {
      broadphase = make<OctreeBroadphase>();
      registerAlgorithms(*dispatcher);
    } else {
      broadphase = make<btDbvtBroadphase>();
    }
    world = std::make_unique<btDiscreteDynamicsWorld>(
        dispatcher, broadphase, make<btSequentialImpulseConstraintSolver>(), configuration);
    world->setGravity({0, 0, -10});
  }

  template <class T, class... Arguments>
  T* make(Arguments&&... arguments) {
    owned_.emplace_back(std::shared_ptr<T>(new T(std::forward<Arguments>(arguments)...)));
    return static_cast<T*>(owned_.back().get());
  }

  btRigidBody& add(btCollisionShape* shape, btScalar mass, const btVector3& place,
                   const btQuaternion& turn = btQuaternion::getIdentity()) {
    btVector3 inertia(0, 0, 0);
    if (mass > 0) shape->calculateLocalInertia(mass, inertia);
    auto* body = make<btRigidBody>(mass, nullptr, shape, inertia);
    body->setCenterOfMassTransform(btTransform(turn, place));
    if (mass > 0) body->setActivationState(DISABLE_DEACTIVATION);
    world->addRigidBody(body);
    return *body;
  }

  btScalar random(btScalar reach) { return reach * (btScalar(engine_() % 2001) / 1000 - 1); }
  btVector3 randomVector(btScalar reach) { return {random(reach), random(reach), random(reach)}; }

  double timeStep() {
    const support::Stopwatch watch;
    world->stepSimulation(btScalar(1) / 60, 0);
    for (int i = 0; i < rays; ++i) {
      const btVector3 from(random(40), random(40), 15), to(random(40), random(40), -5);
      btCollisionWorld::ClosestRayResultCallback hit(from, to);
      world->rayTest(from, to, hit);
    }
    return watch.seconds();
  }

 private:
  std::vector<std::shared_ptr<void>> owned_;
  std::mt19937 engine_{1};

 public:
  const bool isSwitched;
  std::unique_ptr<btDiscreteDynamicsWorld> world;
  int rays = 0;  // cast after each step
};

btVector3 gridPlace(int index, int side, btScalar spacing, btScalar height) {
  const int row = index / side;
  return {spacing * btScalar(index % side - side / 2.0), spacing * btScalar(row - side / 2.0),
          height};
}

void addSlab(ConvexWorld& w) { w.add(w.make<btBoxShape>(btVector3(100, 100, 1)), 0, {0, 0, -1}); }

void addStacks(ConvexWorld& w) {
  auto* box = w.make<btBoxShape>(btVector3(0.5, 0.5, 0.5));
  for (int stack = 0; stack < 100; ++stack) {
    for (int level = 0; level < 5; ++level) {
      w.add(box, 1, gridPlace(stack, 10, 3, btScalar(0.5) + btScalar(level)));
    }
  }
}

// A trunk with a head and four limbs of two capsules each.
void addRagdolls(ConvexWorld& w) {
  auto* trunk = w.make<btCapsuleShapeZ>(btScalar(0.15), btScalar(0.4));
  auto* limb = w.make<btCapsuleShapeZ>(btScalar(0.06), btScalar(0.3));
  const auto hang = [&](btRigidBody & parent, const btVector3& pivot, btScalar rise) -> auto& {
    const btVector3 arm(0, 0, rise);
    btRigidBody& child = w.add(limb, 1, parent.getWorldTransform()(pivot) + arm);
    const btQuaternion upright(btVector3(0, 1, 0), SIMD_HALF_PI);
    auto* joint = w.make<btConeTwistConstraint>(parent, child, btTransform(upright, pivot),
                                                btTransform(upright, -arm));
    joint->setLimit(1, 1, btScalar(0.5));
    w.world->addConstraint(joint, true);
    return child;
  };
  for (int i = 0; i < 49; ++i) {
    btRigidBody& body = w.add(trunk, 4, gridPlace(i, 7, 2, 4 + w.random(1)));
    body.setAngularVelocity(w.randomVector(3));
    hang(body, toBtVector({0, 0, 0.35}), btScalar(0.2));
    for (const Vec3& pivot :
         {Vec3(0.25, 0, 0.3), Vec3(-0.25, 0, 0.3), Vec3(0.1, 0, -0.35), Vec3(-0.1, 0, -0.35)}) {
      hang(hang(body, toBtVector(pivot), btScalar(-0.2)), toBtVector({0, 0, -0.22}),
           btScalar(-0.2));
    }
  }
}

void addAssortedBodies(ConvexWorld& w) {
  auto* hull = w.make<btConvexHullShape>();
  for (int i = 0; i < 24; ++i) hull->addPoint(w.randomVector(1).normalized() * btScalar(0.6));
  btCollisionShape* const shapes[] = {w.make<btBoxShape>(toBtVector({0.5, 0.4, 0.3})),
                                      w.make<btSphereShape>(btScalar(0.5)),
                                      w.make<btCapsuleShape>(btScalar(0.3), btScalar(0.8)),
                                      w.make<btCylinderShape>(toBtVector({0.4, 0.5, 0.4})), hull};
  for (int i = 0; i < 400; ++i) {
    w.add(shapes[i % 5], 1, gridPlace(i, 20, 4, 3 + w.random(1)) + w.randomVector(0.5),
          btQuaternion(w.random(3), w.random(3), w.random(3)));
  }
}

enum class Land { kBvh, kHeightfield, kMeshShapeIfSwitched };

// Rolling hills, of 2 * cells * cells triangles.
void addLandscape(ConvexWorld& w, Land land, int cells, double cellSize) {
  auto& heights = *w.make<std::vector<float>>();
  auto& vertices = *w.make<std::vector<Vec3>>();
  auto& triangles = *w.make<std::vector<Triangle>>();
  const auto next = static_cast<std::uint32_t>(cells + 1);
  for (std::uint32_t i = 0; i < next * next; ++i) {
    const std::uint32_t column = i % next, row = i / next;
    const double x = cellSize * (column - cells / 2.0), y = cellSize * (row - cells / 2.0);
    heights.push_back(float(std::sin(x / 4) * std::cos(y / 5) + 0.1 * std::sin(x + 1.3 * y)));
    vertices.emplace_back(x, y, heights.back());
    if (column + 1 == next || row + 1 == next) continue;
    triangles.insert(triangles.end(), {{i, i + 1, i + next}, {i + 1, i + next + 1, i + next}});
  }
  btCollisionShape* shape = nullptr;
  if (land == Land::kHeightfield) {
    shape = w.make<btHeightfieldTerrainShape>(cells + 1, cells + 1, heights.data(), btScalar(-2),
                                              btScalar(2), 2, false);
    shape->setLocalScaling(toBtVector({cellSize, cellSize, 1}));
  } else if (land == Land::kMeshShapeIfSwitched && w.isSwitched) {
    shape = w.make<MeshShape>(Mesh(vertices, triangles));
  } else {
    auto& coordinates = *w.make<std::vector<btVector3>>();
    for (const Vec3& vertex : vertices) coordinates.push_back(toBtVector(vertex));
    auto* arrays = w.make<btTriangleIndexVertexArray>(
        int(triangles.size()), reinterpret_cast<int*>(triangles.data()), int(sizeof(Triangle)),
        int(coordinates.size()), &coordinates[0][0], int(sizeof(btVector3)));
    shape = w.make<btBvhTriangleMeshShape>(arrays, true);
  }
  w.add(shape, 0, {0, 0, 0});
}

struct Recipe {
  std::string name;
  std::function<void(ConvexWorld&)> ground, bodies;
  int rays = 0;
};

std::vector<Recipe> recipes() {
  const auto small = [](Land land) {
    return [land](ConvexWorld& w) { addLandscape(w, land, 100, 1); };
  };
  const auto large = [](Land land) {
    return [land](ConvexWorld& w) { addLandscape(w, land, 708, 0.5); };
  };
  const auto none = [](ConvexWorld& /*w*/) {};
  return {
      {"box stacks", addSlab, addStacks},
      {"ragdolls", addSlab, addRagdolls},
      {"ragdolls on a BVH of 20k", small(Land::kBvh), addRagdolls},
      {"convex bodies on a BVH of 20k", small(Land::kBvh), addAssortedBodies},
      {"convex bodies on a heightfield of 20k", small(Land::kHeightfield), addAssortedBodies},
      {"convex bodies on a BVH of 1M", large(Land::kBvh), addAssortedBodies},
      {"convex bodies on a heightfield of 1M", large(Land::kHeightfield), addAssortedBodies},
      {"rays among box stacks", addSlab, addStacks, 1000},
      {"rays on MeshShape against BVH, 20k", small(Land::kMeshShapeIfSwitched), none, 300},
      {"rays on MeshShape against BVH, 1M", large(Land::kMeshShapeIfSwitched), none, 300},
  };
}

// Mean seconds a step, the first step included.
struct ConvexWorldTimes {
  double stock = 0, octobb = 0;
};

// Steps the two worlds by turns, so that a busy machine slows both. A turn is many steps, so that
// each world has the caches to itself as it would alone.
ConvexWorldTimes playByTurns(const Recipe& recipe) {
  constexpr int kTurn = 30, kSteps = 300;
  ConvexWorld stock(false), switched(true);
  for (ConvexWorld* w : {&stock, &switched}) {
    recipe.ground(*w);
    recipe.bodies(*w);
    w->rays = recipe.rays;
  }
  ConvexWorldTimes times;
  for (int done = 0; done < kSteps; done += kTurn) {
    for (int i = 0; i < kTurn; ++i) times.stock += stock.timeStep() / kSteps;
    for (int i = 0; i < kTurn; ++i) times.octobb += switched.timeStep() / kSteps;
  }
  return times;
}

ConvexWorldTimes timeConvexWorld(const Recipe& recipe) {
  constexpr int kPasses = 3;
  ConvexWorldTimes least = playByTurns(recipe);
  for (int pass = 1; pass < kPasses; ++pass) {
    const ConvexWorldTimes times = playByTurns(recipe);
    least = {std::min(least.stock, times.stock), std::min(least.octobb, times.octobb)};
  }
  return least;
}

}  // namespace

void raceConvexWorlds() {
  printHeading("Convex worlds against stock Bullet",
               "The mean step of the same program with two lines changed, by turns: the least of "
               "three passes.");
  Table table{{"world", "octobb", "stock", "gain", "on two threads"}};
  for (const Recipe& recipe : recipes()) {
    const auto [stock, ours] = timeConvexWorld(recipe);
    setThreadCount(2);
    const auto [stockAgain, oursOnTwo] = timeConvexWorld(recipe);
    setThreadCount(1);
    table.push_back({recipe.name, formatTime(ours), formatTime(stock), formatGain(stock, ours),
                     formatGain(stockAgain, oursOnTwo)});
  }
  printMarkdown(table);
}

}  // namespace octobb::benchmarks
