#include "contact/shape_pair.h"

#include <octobb/queries.h>

#include <limits>

#include "contact/convex/convex_search.h"
#include "contact/meshes/mesh_search.h"

namespace octobb::contact {

Extent extentOf(const Shape& shape) {
  if (const auto* mesh = std::get_if<MeshSurface>(&shape)) return extentOf(*mesh->surface);
  if (const auto* convex = std::get_if<const Convex*>(&shape)) return (*convex)->extent();
  constexpr double kEndless = std::numeric_limits<double>::infinity();
  return {Vec3::Zero(), kEndless, kEndless, kEndless};
}

void ShapePair::findStrikes(const Step& step, std::vector<Contact>& found) const {
  const auto* convex = std::get_if<const Convex*>(&a);
  if (convex == nullptr) return search(step, found);
  // Its centre alone is followed: once that is through, no overlap shows. It is given a little
  // body, so that it has struck deeply by the time that it reaches a face.
  constexpr double kCentreRadius = 1.5 * kDeepOverlap;
  thread_local PointHull centre;
  centre.points.assign(1, (*convex)->centre);
  centre.measure();
  centre.rounding = std::max((*convex)->rounding, kCentreRadius * step.size);
  ShapePair{&centre, b}.search(step, found);
}

void ShapePair::findOverlaps(const Step& step, std::vector<Contact>& found) const {
  const auto* convex = std::get_if<const Convex*>(&a);
  if (convex == nullptr) return search(step, found);
  found.clear();
  searchConvexIfSunk(step, **convex, b, found);
}

double ShapePair::gap(const Step& step) const {
  double least = step.settings.reach;
  if (const auto* mesh = std::get_if<MeshSurface>(&a)) {
    const Pose place = MeshPair(step, *mesh, b).rigidPlace();
    const std::optional<Distance> apart = distanceWithin(*mesh->mesh, place, *b.mesh, {}, least);
    return apart ? apart->value : least;
  }
  thread_local std::vector<Contact> found;
  search(step, found);
  for (const Contact& contact : found) least = std::min(least, contact.distance);
  return least;
}

void ShapePair::search(const Step& step, std::vector<Contact>& found) const {
  found.clear();
  if (const auto* mesh = std::get_if<MeshSurface>(&a)) {
    MeshSearch::runAfresh(step, *mesh, b, found);
  } else if (const auto* ground = std::get_if<HalfSpace>(&a)) {
    searchHalfSpace(step, *ground, b, found);
  } else {
    searchConvex(step, *std::get<const Convex*>(a), b, false, found);
  }
}

}  // namespace octobb::contact
