// What readers do with the geometry that they find.
#pragma once

#include "io/contents.h"

namespace octobb::io {

/// Triangulates a face of any outline. Lines and points are passed over. Throws a Fault if a
/// corner is not a vertex of the shape.
void addPolygon(Shape& shape, const std::vector<std::uint32_t>& corners);

/// Merges vertices at one position, and drops those that no triangle uses.
void weld(Shape& shape);

/// A run of faces, up to the next group's first. `key` is its own place in the list, or that of
/// an earlier group that it continues.
struct Group {
  std::string name;
  std::size_t key = 0;
  std::size_t firstFace = 0;
};

/// A part for each group. But exporters also write each face of a solid as a group, so open groups
/// that meet along their rims are one part. `firstTriangles` has an entry for each group.
Contents partsOfGroups(Shape all, const std::vector<Group>& groups,
                       const std::vector<std::size_t>& firstTriangles);

}  // namespace octobb::io
