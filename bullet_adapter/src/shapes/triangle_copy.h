// Copies of the triangles of Bullet's own concave shapes, and fingerprints that tell whether a
// copy is still true.
#pragma once

#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <octobb/mesh.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "shapes/bvh_witness.h"

namespace octobb::adapter {

/// How Bullet's callbacks name a triangle.
struct TriangleName {
  int part, index;
};

/// The sum of the hashes of some triangles, names and corners alike, in any order.
using Fingerprint = std::uint64_t;

/// All of space, as far as Bullet's shapes can be asked about it.
Box everywhere();

/// That of the shape's triangles that meet `box`, as they are now.
Fingerprint fingerprintOf(const btConcaveShape& shape, const Box& box);

/// The triangles of a shape that meet a region. It owns its data. Triangles that are not
/// finite are left out.
class TriangleCopy {
 public:
  TriangleCopy(const btConcaveShape& shape, const Box& region);

  /// Nothing if there were no triangles.
  const std::optional<Mesh>& mesh() const { return mesh_; }
  const TriangleName& nameOf(std::uint32_t triangle) const { return names_[triangle]; }
  std::size_t size() const { return names_.size(); }
  const Box& region() const { return region_; }
  /// No two copies that live at one time have the same.
  int serial() const { return serial_; }

  const BvhWitness& witness() const { return witness_; }
  /// What fingerprintOf() gave when the copy was made, for a box within the region.
  Fingerprint fingerprint(const Box& box) const;

 private:
  std::optional<Mesh> mesh_;
  std::vector<TriangleName> names_;
  std::vector<Fingerprint> hashes_;
  BvhWitness witness_;
  Box region_;
  int serial_;
};

}  // namespace octobb::adapter
