#pragma once

#include <octobb/scene.h>

#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "assembly/scene/scene_index.h"

namespace octobb {
namespace assembly {

struct ScenePart {
  PartId id;
  Mesh mesh;
  Pose pose;
  std::set<PartId> excluded;
};

/// A world box that holds the placed mesh. Throws std::invalid_argument for a bad pose.
Box placedBounds(const Mesh& mesh, const Pose& pose);

}  // namespace assembly

/// Parts lie in slots, which unlike their public numbers are used again.
struct Scene::State {
  explicit State(const OctreeOptions& options) : index(options) {}

  /// Throws std::invalid_argument if there is no such part.
  assembly::Slot slotOf(PartId part) const;
  assembly::ScenePart& at(assembly::Slot slot) { return *slots[slot]; }
  const assembly::ScenePart& at(assembly::Slot slot) const { return *slots[slot]; }

  // What the first stage leaves, without excluded pairs, in the order of the parts' numbers.
  std::vector<std::pair<assembly::Slot, assembly::Slot>> nearPairs(double clearance) const;
  std::vector<assembly::Slot> nearPart(const assembly::ScenePart& part, const Pose& pose,
                                       double clearance) const;

  std::vector<std::optional<assembly::ScenePart>> slots;
  std::vector<assembly::Slot> freeSlots;
  std::unordered_map<PartId, assembly::Slot> slotsById;
  assembly::SceneIndex index;
  PartId nextId = 0;
};

}  // namespace octobb
