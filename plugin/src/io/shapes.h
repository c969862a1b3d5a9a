// What readers do with the geometry that they find.
#pragma once

#include "io/contents.h"

namespace octobb::io {

/// Triangulates a face of any outline. Lines and points are passed over. Throws a Fault if a
/// corner is not a vertex of the shape.
void addPolygon(Shape& shape, const std::vector<std::uint32_t>& corners);

/// Merges vertices at one position, and drops those that no triangle uses.
void weld(Shape& shape);

Contents singlePart(Shape shape);

/// A run of triangles, up to the next group's first. `key` is its own place in the list, or that of
/// an earlier group that it continues.
struct Group {
  std::string name;
  std::size_t key;
  std::size_t firstTriangle;
};

/// A part for each group. But exporters also write each face of a solid as a group, so open groups
/// that meet along their rims are one part.
Contents partsOfGroups(Shape all, const std::vector<Group>& groups);

}  // namespace octobb::io
