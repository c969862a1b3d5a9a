#pragma once

#include <vector>

#include "contact/surface/surface.h"
#include "contact/tolerances.h"
#include "simd/contact_kernels.h"

namespace octobb::contact {

/// A box in the mesh's frame, as the float filters take it.
inline simd::Obb floatBox(const Surface& surface, const Pose& box, const Vec3& half) {
  simd::Obb floats;
  Vec3f::Map(floats.centre) = (box.position - surface.origin).cast<float>();
  Vec3f::Map(floats.half) = half.cast<float>();
  for (int k = 0; k < 3; ++k) Vec3f::Map(floats.axis[k]) = box.rotation.col(k).cast<float>();
  return floats;
}

/// The most by which they misplace it against the mesh.
inline double floatError(const Surface& surface, const Pose& box, const Vec3& half) {
  return kFloatError * (surface.size + (box.position - surface.origin).norm() + half.norm());
}

/// Lists the leaves that come within `margin` of a box, in the mesh's frame, as it travels.
inline void findLeavesNear(const Surface& surface, const Pose& box, const Vec3& half,
                           const Vec3& travel, double margin, std::vector<std::uint32_t>& leaves) {
  float way[3];
  Vec3f::Map(way) = travel.cast<float>();
  simd::findLeaves(surface.tree, floatBox(surface, box, half), way,
                   static_cast<float>(margin + floatError(surface, box, half)), leaves);
}

/// Whether `test(id, vertex)` holds for a tip of those leaves that reach below up . point = level.
template <class Test>
bool anyTipNearOrBelow(const Surface& surface, const Vec3& up, double level, const Test& test) {
  // A box as large as the mesh stands for the part of the half space that it can touch.
  Pose box;
  box.rotation << up.unitOrthogonal(), up.cross(up.unitOrthogonal()), up;
  box.position = surface.centre - up * std::max(0.0, up.dot(surface.centre) - level + surface.size);
  thread_local std::vector<std::uint32_t> leaves;
  findLeavesNear(surface, box, Vec3::Constant(surface.size), Vec3::Zero(), 0, leaves);
  for (const std::uint32_t leaf : leaves) {
    const simd::Range tips = surface.tree.leaves[leaf].tips;
    for (std::uint32_t t = tips.begin; t < tips.end; ++t) {
      const std::uint32_t id = surface.tree.tips[t].id;
      if (test(id, surface.vertices[id])) return true;
    }
  }
  return false;
}

template <class Block, class Visit>
void forEachId(const std::vector<Block>& blocks, simd::Range range, Visit visit) {
  for (std::uint32_t b = range.begin; b < range.end; ++b) {
    for (std::uint32_t lane = 0; lane < blocks[b].count; ++lane) visit(blocks[b].id[lane]);
  }
}

}  // namespace octobb::contact
