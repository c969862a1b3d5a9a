#include <octobb/whiskers.h>

#include <deque>

#include "query/whiskers/whisker_cast.h"

namespace octobb {

WhiskerReport castWhiskers(const Scene& scene, PartId part, const Whiskers& whiskers,
                           const WhiskerOptions& options, bool swapRoles) {
  const WhiskerOptions settled = query::resolved(options, whiskers.mesh());
  const Vec3 reach = Vec3::Constant(settled.length + settled.tolerance);
  const Box& bounds = scene.bounds(part);
  std::deque<Whiskers> grown;
  std::vector<query::WhiskerTarget> targets;
  for (const PartId other : scene.partsInBox({bounds.min() - reach, bounds.max() + reach})) {
    if (other == part || scene.isExcluded(part, other)) continue;
    const Mesh& mesh = scene.mesh(other);
    targets.push_back(
        {&mesh, scene.pose(other), other, swapRoles ? &grown.emplace_back(mesh) : nullptr});
  }
  return query::castAt(whiskers, scene.pose(part), targets, settled);
}

}  // namespace octobb
