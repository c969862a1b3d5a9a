// Keeping a scene's parts. Its queries are in scene_queries.cpp.
#include <octobb/scene.h>

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>

#include "assembly/scene/scene_state.h"
#include "query/checks.h"

namespace octobb {

Box assembly::placedBounds(const Mesh& mesh, const Pose& pose) {
  const double skew = query::checkPose(pose, "the part's pose");
  const Box& own = mesh.bounds();
  // The queries work in one part's frame, so what they see differs from this placing by rounding,
  // and by as much as the rotation's transpose is not its inverse. The box allows for both.
  constexpr double kRounding = 32 * std::numeric_limits<double>::epsilon();
  const double reach = own.min().cwiseAbs().cwiseMax(own.max().cwiseAbs()).norm();
  const Vec3 half = pose.rotation.cwiseAbs() * own.sizes() / 2 +
                    Vec3::Constant((kRounding + 4 * skew) * reach) +
                    kRounding * pose.position.cwiseAbs();
  const Vec3 centre = pose * Vec3(own.center());
  return {centre - half, centre + half};
}

assembly::Slot Scene::State::slotOf(PartId part) const {
  const auto found = slotsById.find(part);
  if (found != slotsById.end()) return found->second;
  throw std::invalid_argument("the scene has no part " + std::to_string(part) +
                              (part < nextId ? ": it has been removed" : ""));
}

Scene::Scene(const OctreeOptions& options) : state_(std::make_unique<State>(options)) {}
Scene::Scene(const Scene& other) : state_(std::make_unique<State>(*other.state_)) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Scene& Scene::operator=(Scene other) noexcept {
  state_.swap(other.state_);
  return *this;
}

PartId Scene::add(Mesh mesh, const Pose& pose) {
  State& state = *state_;
  if (size() == kMaxParts) {
    throw std::length_error("a scene holds at most " + std::to_string(kMaxParts) + " parts");
  }
  if (state.nextId == std::numeric_limits<PartId>::max()) {
    throw std::length_error("the scene has used up its part numbers");
  }
  const Box box = assembly::placedBounds(mesh, pose);
  // Made first, because `pose` may be that of another part, which moves when the slots grow.
  assembly::ScenePart part{state.nextId, std::move(mesh), pose, {}};
  if (state.freeSlots.empty()) {
    state.freeSlots.push_back(assembly::Slot(state.slots.size()));
    state.slots.emplace_back();
  }
  const assembly::Slot slot = state.freeSlots.back();
  state.freeSlots.pop_back();
  state.slots[slot] = std::move(part);
  state.slotsById.emplace(state.nextId, slot);
  state.index.place(slot, box);
  return state.nextId++;
}

void Scene::move(PartId part, const Pose& pose) {
  const assembly::Slot slot = state_->slotOf(part);
  state_->index.place(slot, assembly::placedBounds(state_->at(slot).mesh, pose));
  state_->at(slot).pose = pose;
}

void Scene::remove(PartId part) {
  State& state = *state_;
  const assembly::Slot slot = state.slotOf(part);
  for (const PartId other : state.at(slot).excluded) {
    state.at(state.slotOf(other)).excluded.erase(part);
  }
  state.index.place(slot, Box());
  state.slots[slot].reset();
  state.slotsById.erase(part);
  state.freeSlots.push_back(slot);
}

void Scene::exclude(PartId a, PartId b) {
  assembly::ScenePart& first = state_->at(state_->slotOf(a));
  assembly::ScenePart& second = state_->at(state_->slotOf(b));
  if (a == b) return;  // a part is never checked against itself
  first.excluded.insert(b);
  second.excluded.insert(a);
}

void Scene::include(PartId a, PartId b) {
  if (!isExcluded(a, b)) return;
  state_->at(state_->slotOf(a)).excluded.erase(b);
  state_->at(state_->slotOf(b)).excluded.erase(a);
}

bool Scene::isExcluded(PartId a, PartId b) const {
  const assembly::ScenePart& first = state_->at(state_->slotOf(a));
  const assembly::ScenePart& second = state_->at(state_->slotOf(b));
  return first.excluded.count(second.id) > 0;
}

std::size_t Scene::size() const { return state_->slotsById.size(); }

bool Scene::contains(PartId part) const { return state_->slotsById.count(part) > 0; }

std::vector<PartId> Scene::parts() const {
  std::vector<PartId> ids;
  ids.reserve(size());
  for (const auto& entry : state_->slotsById) ids.push_back(entry.first);
  std::sort(ids.begin(), ids.end());
  return ids;
}

const Mesh& Scene::mesh(PartId part) const { return state_->at(state_->slotOf(part)).mesh; }

const Pose& Scene::pose(PartId part) const { return state_->at(state_->slotOf(part)).pose; }

const Box& Scene::bounds(PartId part) const { return state_->index.box(state_->slotOf(part)); }

}  // namespace octobb
