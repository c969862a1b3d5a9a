#include "scenes/simulation.h"

#include <BulletCollision/Gimpact/btGImpactCollisionAlgorithm.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <btBulletDynamicsCommon.h>
#include <octobb/bullet.h>

#include "support/terminal.h"
#include "viewer/octree_cells.h"

namespace octobb::scenes {
namespace {

constexpr int kSolverIterations = 50;
// As a share of a part's diagonal. GImpact needs a margin, and its own 10 mm would bury a nut.
constexpr double kGimpactMargin = 2e-3;

std::unique_ptr<btBroadphaseInterface> makeBroadphase(const Rivals& rivals) {
  if (rivals.dbvt) return std::make_unique<btDbvtBroadphase>();
  return std::make_unique<OctreeBroadphase>(
      nullptr, rivals.paperOctree ? OctreeOptions::paper() : OctreeOptions());
}

}  // namespace

class TimedWorld : public btDiscreteDynamicsWorld {
 public:
  using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
  StageTimes times;

  void performDiscreteCollisionDetection() override {
    const support::Stopwatch watch;
    updateAabbs();
    computeOverlappingPairs();
    const double broadPhase = watch.seconds();
    m_dispatcher1->dispatchAllCollisionPairs(getPairCache(), getDispatchInfo(), m_dispatcher1);
    times.broadPhase += broadPhase;
    times.narrowPhase += watch.seconds() - broadPhase;
  }

  void solveConstraints(btContactSolverInfo& info) override {
    const support::Stopwatch watch;
    btDiscreteDynamicsWorld::solveConstraints(info);
    times.solver += watch.seconds();
  }
};

// The same body as stock Bullet would have it.
struct GimpactBody {
  GimpactBody(const MeshBody& model, const Mesh& mesh, const Pose& meshInBody) {
    const auto corner = [&](std::uint32_t i) {
      return toBtVector(meshInBody * mesh.vertices()[i]);
    };
    for (const auto& [a, b, c] : mesh.triangles())
      triangles.addTriangle(corner(a), corner(b), corner(c));
    shape = std::make_unique<btGImpactMeshShape>(&triangles);
    shape->setMargin(model.isStaticObject() ? 0 : kGimpactMargin * mesh.bounds().diagonal().norm());
    shape->updateBound();
    body = std::make_unique<btRigidBody>(model.getMass(), nullptr, shape.get(),
                                         model.getLocalInertia());
    body->setCenterOfMassTransform(model.getWorldTransform());
  }

  btTriangleMesh triangles;
  std::unique_ptr<btGImpactMeshShape> shape;
  std::unique_ptr<btRigidBody> body;
};

// The world comes last, since it uses all the rest as it ends.
struct Simulation::Bullet {
  explicit Bullet(const Rivals& rivals) : broadphase(makeBroadphase(rivals)) {}

  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  std::unique_ptr<btBroadphaseInterface> broadphase;
  btSequentialImpulseConstraintSolver solver;
  std::vector<std::unique_ptr<MeshBody>> meshBodies;
  std::vector<std::unique_ptr<GimpactBody>> gimpactBodies;
  std::vector<btRigidBody*> bodies;
  TimedWorld world{&dispatcher, broadphase.get(), &solver, &configuration};
};

Simulation::Simulation(double timeStep, const Rivals& rivals)
    : timeStep_(timeStep), rivals_(rivals), bullet_(std::make_unique<Bullet>(rivals)) {
  if (rivals.gimpact) {
    btGImpactCollisionAlgorithm::registerAlgorithm(&bullet_->dispatcher);
  } else {
    registerAlgorithms(bullet_->dispatcher);
  }
  world().setGravity({0, 0, btScalar(-kGravity)});
  world().getSolverInfo().m_numIterations = kSolverIterations;
  world().getSolverInfo().m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
}

Simulation::~Simulation() = default;

std::size_t Simulation::add(const viewer::Item& item, double density, double friction) {
  MeshBody& model = *bullet_->meshBodies.emplace_back(makeRigidBody(item.mesh, density, item.pose));
  meshInBody_.push_back(model.shape().placement());
  btRigidBody* body = &model;
  if (rivals_.gimpact) {
    auto rival = std::make_unique<GimpactBody>(model, item.mesh, meshInBody_.back());
    body = bullet_->gimpactBodies.emplace_back(std::move(rival))->body.get();
  }
  body->setFriction(btScalar(std::sqrt(friction)));  // Bullet multiplies the two bodies' values
  if (density > 0) body->setActivationState(DISABLE_DEACTIVATION);
  world().addRigidBody(body);
  bullet_->bodies.push_back(body);
  items_.push_back(item);
  return items_.size() - 1;
}

btRigidBody& Simulation::body(std::size_t index) { return *bullet_->bodies[index]; }

Pose Simulation::pose(std::size_t index) const {
  const Pose frame = toOctobb(bullet_->bodies[index]->getWorldTransform());
  // Floats leave Bullet's rotation a little short of rigid.
  const Mat3 rotation = Eigen::Quaterniond(frame.rotation).normalized().toRotationMatrix();
  return Pose{rotation, frame.position} * meshInBody_[index];
}

void Simulation::place(std::size_t index, const Pose& pose) {
  body(index).setCenterOfMassTransform(toBtTransform(pose * meshInBody_[index].inverse()));
}

btDiscreteDynamicsWorld& Simulation::world() { return bullet_->world; }

const StageTimes& Simulation::times() const { return bullet_->world.times; }

void Simulation::step() {
  const support::Stopwatch watch;
  world().stepSimulation(btScalar(timeStep_), 0);
  bullet_->world.times.total += watch.seconds();
  ++steps_;
}

std::vector<Vec3> Simulation::contactPoints() const {
  std::vector<Vec3> points;
  for (int i = 0; i < bullet_->dispatcher.getNumManifolds(); ++i) {
    const btPersistentManifold& manifold = *bullet_->dispatcher.getManifoldByIndexInternal(i);
    for (int k = 0; k < manifold.getNumContacts(); ++k) {
      const btManifoldPoint& point = manifold.getContactPoint(k);
      if (point.getAppliedImpulse() > 0) points.push_back(toOctobb(point.getPositionWorldOnB()));
    }
  }
  return points;
}

viewer::Drawing Simulation::draw(const viewer::Overlays& overlays) const {
  viewer::Drawing drawing;
  drawing.upright = true;
  drawing.items = items_;
  for (std::size_t i = 0; i < items_.size(); ++i) drawing.items[i].pose = pose(i);
  if (overlays.contacts) {
    for (const Vec3& point : contactPoints()) drawing.dots.push_back({point, viewer::kRed});
  }
  if (overlays.octreeCells && !rivals_.dbvt) {
    viewer::addOctreeCells(static_cast<OctreeBroadphase&>(*bullet_->broadphase), drawing);
  }
  return drawing;
}

std::vector<std::string> Simulation::statistics() const {
  using support::format;
  std::size_t triangles = 0;
  for (const viewer::Item& item : items_) triangles += item.mesh.triangles().size();
  const StageTimes& spent = times();
  const double perStep = 1000 / double(std::max(steps_, 1L));
  return support::tableLines({
      {"bodies", std::to_string(items_.size())},
      {"triangles", std::to_string(triangles)},
      {"contacts", format("%zu under load", contactPoints().size())},
      {"simulated", format("%.2f s in %ld steps", time(), steps_)},
      {"broad phase", format("%.3f ms a step, %s", spent.broadPhase * perStep,
                             rivals_.dbvt          ? "Dbvt"
                             : rivals_.paperOctree ? "paper"
                                                   : "octree")},
      {"narrow phase", format("%.3f ms a step, %s", spent.narrowPhase * perStep,
                              rivals_.gimpact ? "GImpact" : "OBB tree")},
      {"solver", format("%.3f ms a step", spent.solver * perStep)},
      {"whole step", format("%.3f ms", spent.total * perStep)},
      {"speed", format("%.3g times real time", steps_ > 0 ? time() / spent.total : 0)},
      {"SIMD target", simdTarget()},
  });
}

}  // namespace octobb::scenes
