#include <octobb/whiskers.h>

#include <deque>

#include "assembly/scene/neighbours.h"
#include "query/whiskers/whisker_cast.h"

namespace octobb {

WhiskerReport castWhiskers(const Scene& scene, PartId part, const Whiskers& whiskers,
                           const WhiskerOptions& options, bool swapRoles) {
  const WhiskerOptions settled = query::resolved(options, whiskers.mesh());
  const double reach = settled.length + settled.tolerance;
  std::deque<Whiskers> grown;
  std::vector<query::WhiskerTarget> targets;
  for (const PartId other : assembly::neighboursIn(scene, part, scene.bounds(part), reach)) {
    const Mesh& mesh = scene.mesh(other);
    targets.push_back(
        {&mesh, scene.pose(other), other, swapRoles ? &grown.emplace_back(mesh) : nullptr});
  }
  return query::castAt(whiskers, scene.pose(part), targets, settled);
}

}  // namespace octobb
