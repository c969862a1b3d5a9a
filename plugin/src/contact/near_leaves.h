#pragma once

#include <vector>

#include "contact/surface.h"
#include "contact/tolerances.h"
#include "simd/contact_kernels.h"

namespace octobb::contact {

/// Lists the leaves that come within `margin` of a box, in the mesh's frame, as it travels.
inline void findLeavesNear(const Surface& surface, const Pose& box, const Vec3& half,
                           const Vec3& travel, double margin, std::vector<std::uint32_t>& leaves) {
  const Vec3 centre = box.position - surface.origin;
  simd::Obb floats;
  float way[3];
  Vec3f::Map(floats.centre) = centre.cast<float>();
  Vec3f::Map(floats.half) = half.cast<float>();
  Vec3f::Map(way) = travel.cast<float>();
  for (int k = 0; k < 3; ++k) Vec3f::Map(floats.axis[k]) = box.rotation.col(k).cast<float>();
  const double error = kFloatError * (surface.size + centre.norm() + half.norm());
  simd::findLeaves(surface.tree, floats, way, static_cast<float>(margin + error), leaves);
}

template <class Block, class Visit>
void forEachId(const std::vector<Block>& blocks, simd::Range range, Visit visit) {
  for (std::uint32_t b = range.begin; b < range.end; ++b) {
    for (std::uint32_t lane = 0; lane < blocks[b].count; ++lane) visit(blocks[b].id[lane]);
  }
}

}  // namespace octobb::contact
