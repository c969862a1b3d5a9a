#include "scenes/parts/solids.h"

#include <algorithm>
#include <map>

namespace octobb::parts {
namespace {

using Cell = std::array<int, 3>;

Outline anticlockwise(Outline outline) {
  double area = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2& next = outline[(i + 1) % outline.size()];
    area += outline[i].x() * next.y() - outline[i].y() * next.x();
  }
  if (area < 0) std::reverse(outline.begin(), outline.end());
  return outline;
}

void addClosedWalls(Part& part, const std::vector<Ring>& rings) {
  for (std::size_t i = 0; i < rings.size(); ++i) {
    part.addWall(rings[i], rings[(i + 1) % rings.size()]);
  }
}

// The corners of a cell's face on the low (0) or high (1) side of an axis, seen from outside.
std::array<Cell, 4> cellFace(Cell cell, int axis, int high) {
  cell[axis] += high;
  std::array<Cell, 4> corners{cell, cell, cell, cell};
  for (const int i : {1, 2}) ++corners[i][(axis + 2 - high) % 3];
  for (const int i : {2, 3}) ++corners[i][(axis + 1 + high) % 3];
  return corners;
}

}  // namespace

Part box(const Vec3& size, const std::array<int, 3>& cells) {
  std::array<std::vector<double>, 3> cuts;
  for (int axis = 0; axis < 3; ++axis) {
    for (int i = 0; i <= cells[axis]; ++i) {
      cuts[axis].push_back(size[axis] * (double(i) / cells[axis] - 0.5));
    }
  }
  return cellSolid(cuts, [](int, int, int) { return true; });
}

Part cellSolid(const std::array<std::vector<double>, 3>& cuts,
               const std::function<bool(int, int, int)>& filled) {
  const Cell count{int(cuts[0].size()) - 1, int(cuts[1].size()) - 1, int(cuts[2].size()) - 1};
  Part part;
  std::map<Cell, std::uint32_t> indices;
  const auto vertex = [&](const Cell& at) {
    const auto [entry, added] = indices.emplace(at, std::uint32_t(part.vertices.size()));
    if (added) part.addVertex({cuts[0][at[0]], cuts[1][at[1]], cuts[2][at[2]]});
    return entry->second;
  };
  for (int i = 0; i < count[0] * count[1] * count[2]; ++i) {
    const Cell cell{i % count[0], i / count[0] % count[1], i / count[0] / count[1]};
    if (!filled(cell[0], cell[1], cell[2])) continue;
    for (int face = 0; face < 6; ++face) {
      const int axis = face / 2;
      Cell next = cell;
      next[axis] += face % 2 == 1 ? 1 : -1;
      if (next[axis] >= 0 && next[axis] < count[axis] && filled(next[0], next[1], next[2]))
        continue;
      const auto [a, b, c, d] = cellFace(cell, axis, face % 2);
      part.triangles.push_back({vertex(a), vertex(b), vertex(c)});
      part.triangles.push_back({vertex(a), vertex(c), vertex(d)});
    }
  }
  return part;
}

Part extrude(const Outline& outline, double height, const std::vector<Outline>& holes) {
  Part part;
  const Ring bottom = part.addRing(anticlockwise(outline), 0);
  const Ring top = part.addRing(anticlockwise(outline), height);
  part.addWall(bottom, top);
  std::vector<Ring> bottomHoles;
  std::vector<Ring> topHoles;
  for (const Outline& hole : holes) {
    bottomHoles.push_back(part.addRing(anticlockwise(hole), 0));
    topHoles.push_back(part.addRing(anticlockwise(hole), height));
    part.addWall(topHoles.back(), bottomHoles.back());
  }
  part.addFace(reversed(bottom), bottomHoles);
  part.addFace(top, topHoles);
  return part;
}

Part revolve(const Outline& profile, int segments) {
  Part part;
  std::vector<Ring> rings;
  for (const Vec2& point : anticlockwise(profile)) {
    rings.push_back(part.addRing(circle(point.x(), point.x() == 0 ? 1 : segments), point.y()));
  }
  addClosedWalls(part, rings);
  return part;
}

Part cylinder(double radius, double height, int segments) {
  return revolve({{0, 0}, {radius, 0}, {radius, height}, {0, height}}, segments);
}

Part washer(double bore, double diameter, double thickness, int segments) {
  return revolve(
      {{bore / 2, 0}, {diameter / 2, 0}, {diameter / 2, thickness}, {bore / 2, thickness}},
      segments);
}

Part sphere(double radius, int segments) {
  Outline profile;
  appendArc(profile, Vec2::Zero(), radius, -kPi / 2, kPi / 2, segments);
  profile.front().x() = 0;
  profile.back().x() = 0;
  return revolve(profile, segments);
}

Part torus(double radius, double wireRadius, int segments) {
  return revolve(circle(wireRadius, std::max(4, segments / 2), {radius, 0}), segments);
}

Part chainLink(double straight, double radius, double wireRadius, int segments) {
  if (straight == 0) return torus(radius, wireRadius, segments);
  Part part;
  std::vector<Ring> rings;
  for (const Vec2& point : circle(wireRadius, std::max(4, segments / 2), {radius, 0})) {
    Outline oval;
    appendArc(oval, {straight / 2, 0}, point.x(), -kPi / 2, kPi / 2, segments);
    appendArc(oval, {-straight / 2, 0}, point.x(), kPi / 2, 3 * kPi / 2, segments);
    rings.push_back(part.addRing(oval, point.y()));
  }
  addClosedWalls(part, rings);
  return part;
}

Part bin(const Vec3& inside, double wall, double flare) {
  Part part;
  const auto ring = [&](double out, double z) {
    return part.addRing(rectangle(inside.x() + 2 * out, inside.y() + 2 * out), z);
  };
  const Ring base = ring(wall, -wall);
  const Ring outerRim = ring(wall + flare, inside.z());
  const Ring innerRim = ring(flare, inside.z());
  const Ring floor = ring(0, 0);
  part.addFace(reversed(base));
  part.addWall(base, outerRim);
  part.addWall(outerRim, innerRim);
  part.addWall(innerRim, floor);
  part.addFace(floor);
  return part;
}

}  // namespace octobb::parts
