// Copies of the triangles of Bullet's own concave shapes, and fingerprints that tell whether a
// copy is still true.
#pragma once

#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <octobb/mesh.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "shapes/bvh_witness.h"
#include "shapes/height_witness.h"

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

/// The triangles of a shape that meet a region. Those that are not finite are left out.
struct Gathering {
  Gathering(const btConcaveShape& shape, const Box& box);

  Box region;
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;
  std::vector<TriangleName> names;
  Fingerprint fingerprint = 0;
};

/// Gathered triangles as a mesh, with what it takes to tell whether the shape still has them.
class TriangleCopy {
 public:
  TriangleCopy(const btConcaveShape& shape, Gathering gathered);

  /// Nothing if there were no triangles.
  const std::optional<Mesh>& mesh() const { return mesh_; }
  const TriangleName& nameOf(std::uint32_t triangle) const { return names_[triangle]; }
  std::size_t size() const { return names_.size(); }
  const Box& region() const { return region_; }
  /// No two copies that live at one time have the same.
  int serial() const { return serial_; }

  /// A quick proof, where there is one, that the copy is still true in a box within the region.
  bool isConfirmed(const btConcaveShape& shape, const Box& box) const {
    return bvh_.confirms(shape, box) || heights_.confirms(shape, box);
  }
  /// What fingerprintOf() gave when the copy was made, for a box within the region.
  Fingerprint fingerprint(const Box& box) const;

 private:
  std::optional<Mesh> mesh_;
  std::vector<TriangleName> names_;
  BvhWitness bvh_;
  HeightWitness heights_;
  Box region_;
  int serial_;
};

}  // namespace octobb::adapter
