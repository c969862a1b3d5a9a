#include "benchmarks/sections/step_scenes.h"

#include <btBulletDynamicsCommon.h>
#include <octobb/bullet.h>

#include "benchmarks/measure/report.h"
#include "benchmarks/peers/convex_pieces.h"
#include "scenes/drop.h"
#include "scenes/nut_and_bolt.h"

namespace octobb::benchmarks {
namespace {

using scenes::NutAndBolt;

constexpr double kHullMargin = 2e-3;  // of a tool's diagonal, as GImpact has it
constexpr double kPileSeconds = 1;

std::string countInBin(const StepScene& scene, const scenes::Simulation& simulation) {
  const std::size_t count = scene.items.size() - 1;
  const Box& bin = scene.items.back().mesh.bounds();
  std::size_t inside = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (bin.contains(simulation.pose(i) * scene.items[i].mesh.bounds().center())) ++inside;
  }
  return format("%zu of %zu in the bin", inside, count);
}

StepScene pileOf(const std::string& name, const std::vector<viewer::Item>& items,
                 const std::vector<Engine>& peers) {
  const scenes::Drop drop(items, 1);
  const double step = drop.simulation().timeStep();
  return {
      name,  drop.simulation().draw().items, step,      int(std::lround(kPileSeconds / step)), 0.5,
      peers, [](scenes::Simulation&) {},     countInBin};
}

void turnNut(scenes::Simulation& simulation) { NutAndBolt::turn(simulation.body(0)); }

std::string descentOfNut(const StepScene& /*scene*/, const scenes::Simulation& simulation) {
  return format("sank %.2f mm",
                (NutAndBolt::kStartHeight - simulation.pose(0).position.z()) / parts::kMm);
}

}  // namespace

StepScene pileOfTools(std::size_t count) {
  std::vector<viewer::Item> tools;
  for (const viewer::Item& tool : scenes::workshopTools(2 * count)) {
    const bool isRound = tool.name.rfind("bolt", 0) == 0 || tool.name.rfind("chain", 0) == 0;
    if (!isRound && tools.size() < count) tools.push_back(tool);
  }
  return pileOf(format("pile of %zu tools", count), tools, {Engine::kGimpact, Engine::kCompounds});
}

StepScene pileOfCopies(const NamedPart& file) {
  constexpr double kHandSize = 0.1;  // metres
  const Mesh mesh = file.part.scaled(kHandSize / sizeOf(file.part));
  return pileOf("10 of " + file.name, std::vector<viewer::Item>(10, {file.name, mesh, {}}),
                {Engine::kGimpact});
}

StepScene runningNut(int segments) {
  const Workload pair = nutOnBolt(segments);
  return {pair.name,
          {{"nut", pair.a, parts::nutPose({}, NutAndBolt::kStartHeight)}, {"bolt", pair.b, {}}},
          NutAndBolt::kTimeStep,
          400,
          NutAndBolt::kFriction,
          {Engine::kGimpact},
          turnNut,
          descentOfNut};
}

struct StagedScene::Compound {
  std::vector<std::unique_ptr<btConvexHullShape>> hulls;
  btCompoundShape shape;
};

StagedScene::StagedScene(const StepScene& scene, Engine engine)
    : simulation_(scene.timeStep, {engine != Engine::kOctobb, engine != Engine::kOctobb}) {
  for (const viewer::Item& item : scene.items) {
    simulation_.add(item, &item == &scene.items.back() ? 0 : parts::kSteelDensity, scene.friction);
  }
  if (engine == Engine::kCompounds) replaceByCompounds(scene);
}

StagedScene::~StagedScene() = default;

void StagedScene::replaceByCompounds(const StepScene& scene) {
  for (std::size_t i = 0; i < scene.items.size(); ++i) {
    btRigidBody& body = simulation_.body(i);
    const Mesh& mesh = scene.items[i].mesh;
    const bool isBin = body.isStaticObject();
    const Pose meshInBody = toOctobb(body.getWorldTransform()).inverse() * simulation_.pose(i);
    Compound& compound = *compounds_.emplace_back(std::make_unique<Compound>());
    for (const Piece& piece : isBin ? binPieces(mesh) : extrusionPieces(mesh)) {
      // About its own centre and in the mesh's axes, so that its box is tight.
      Vec3 centre = Vec3::Zero();
      for (const Vec3& corner : piece) centre += corner / double(piece.size());
      btConvexHullShape& hull = *compound.hulls.emplace_back(std::make_unique<btConvexHullShape>());
      hull.setMargin(btScalar(isBin ? 0 : kHullMargin * sizeOf(mesh)));
      for (const Vec3& corner : piece) hull.addPoint(toBtVector(corner - centre));
      compound.shape.addChildShape(toBtTransform(meshInBody * parts::placed(centre)), &hull);
    }
    simulation_.world().removeRigidBody(&body);
    body.setCollisionShape(&compound.shape);
    simulation_.world().addRigidBody(&body);
  }
}

}  // namespace octobb::benchmarks
