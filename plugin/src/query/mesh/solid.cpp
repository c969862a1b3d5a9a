#include "query/mesh/solid.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "geometry/disjoint_sets.h"
#include "geometry/edges.h"
#include "geometry/predicates.h"
#include "geometry/welding.h"
#include "query/mesh/mesh_data.h"
#include "query/mesh/seams.h"
#include "query/mesh/winding.h"
#include "tree/precision.h"
#include "tree/walk.h"

namespace octobb::query {
namespace {

// The widest crack, as a share of the mesh's diagonal. Six decimals of a metre, as exporters write
// them, open cracks of this width in a part of a centimetre.
constexpr double kMaxCrackWidth = 1e-4;
// The largest share of the area that cracks may have. A narrow ribbon is all crack, and no solid.
constexpr double kMaxCrackArea = 0.1;

// The triangles by position, with neighbours wound alike if that is all it takes to close them.
struct WeldedSurface {
  std::vector<Triangle> triangles;
  std::vector<bool> rewound;
  Seams seams;
};

WeldedSurface weldSurface(const MeshData& mesh) {
  const double maxWidth = kMaxCrackWidth * mesh.tree.bounds.diagonal().norm();
  WeldedSurface surface{geometry::weldTriangles(mesh.vertices, mesh.triangles),
                        std::vector<bool>(mesh.triangles.size()),
                        {}};
  surface.seams = findSeams(mesh.vertices, surface.triangles, maxWidth);
  if (surface.seams.openEdges == 0) return surface;

  std::vector<bool> miswound = geometry::miswoundTriangles(surface.triangles, mesh.vertices.size());
  if (miswound == surface.rewound) return surface;
  for (std::size_t t = 0; t < miswound.size(); ++t) {
    if (miswound[t]) std::swap(surface.triangles[t][1], surface.triangles[t][2]);
  }
  surface.rewound = std::move(miswound);
  surface.seams = findSeams(mesh.vertices, surface.triangles, maxWidth);
  return surface;
}

struct Shell {
  ShellExtremes extremes;
  Vec3 anchor;  // volumes are measured from here
  Box bounds;
  double area = 0;
  double volume = 0;  // negative if it faces inwards

  Shell(std::uint32_t vertex, const Vec3& position) : anchor(position), bounds(position) {
    extremes.fill(vertex);
  }

  void addVertex(std::uint32_t vertex, const Vec3& position) {
    for (int k = 0; k < 3; ++k) {
      if (position[k] < bounds.min()[k]) extremes[2 * k] = vertex;
      if (position[k] > bounds.max()[k]) extremes[2 * k + 1] = vertex;
    }
    bounds.extend(position);
  }
};

struct Shells {
  std::vector<Shell> all;
  std::vector<std::uint32_t> ofTriangle;
};

Shells findShells(const MeshData& mesh, const WeldedSurface& surface) {
  geometry::DisjointSets pieces(mesh.vertices.size());
  for (const Triangle& triangle : surface.triangles) {
    pieces.join(triangle[0], triangle[1]);
    pieces.join(triangle[0], triangle[2]);
  }
  for (const geometry::DirectedEdge& bridge : surface.seams.bridges)
    pieces.join(bridge.from, bridge.to);

  constexpr std::uint32_t kNoShell = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> shellOfPiece(mesh.vertices.size(), kNoShell);
  Shells shells;
  shells.ofTriangle.reserve(surface.triangles.size());
  for (const Triangle& triangle : surface.triangles) {
    const geometry::Corners corners = geometry::cornersOf(mesh.vertices, triangle);
    std::uint32_t& index = shellOfPiece[pieces.find(triangle[0])];
    if (index == kNoShell) {
      index = static_cast<std::uint32_t>(shells.all.size());
      shells.all.emplace_back(triangle[0], corners[0]);
    }
    shells.ofTriangle.push_back(index);
    Shell& shell = shells.all[index];
    for (int i = 0; i < 3; ++i) shell.addVertex(triangle[i], corners[i]);
    const Vec3 normal = geometry::areaNormal(corners);
    shell.area += normal.norm() / 2;
    shell.volume += normal.dot(corners[0] - shell.anchor) / 6;
  }
  return shells;
}

bool boundsSolid(const MeshData& mesh, const Seams& seams, const Shells& shells) {
  double area = 0;
  double volume = 0;
  for (const Shell& shell : shells.all) {
    area += shell.area;
    volume += std::abs(shell.volume);
  }
  // A sheet with a face on each side has no rim, but only rounding for a thickness.
  const double rounding = tree::kDoubleError * (mesh.tree.origin.norm() + mesh.tree.radius);
  return seams.openEdges == 0 && seams.crackArea <= kMaxCrackArea * area &&
         volume > rounding * area;
}

// The largest shell that surrounds this one, or else this one.
std::uint32_t outermostShell(const MeshData& mesh, const WeldedSurface& surface,
                             const Shells& shells, std::uint32_t inner) {
  const Vec3& point = shells.all[inner].anchor;
  // Any way out passes all the shells around the point.
  std::vector<std::uint32_t> passed;
  const double endless = std::numeric_limits<double>::infinity();
  tree::visitSegment(mesh.tree, {point, Vec3(0.64, 0.48, 0.6), endless},
                     [&](std::uint32_t triangle) {
                       const std::uint32_t shell = shells.ofTriangle[triangle];
                       if (shells.all[shell].bounds.contains(shells.all[inner].bounds))
                         passed.push_back(shell);
                       return endless;
                     });
  std::sort(passed.begin(), passed.end());
  passed.erase(std::unique(passed.begin(), passed.end()), passed.end());

  std::uint32_t outermost = inner;
  for (const std::uint32_t shell : passed) {
    if (std::abs(shells.all[shell].volume) <= std::abs(shells.all[outermost].volume)) continue;
    const auto weight = [&](std::uint32_t triangle) {
      if (shells.ofTriangle[triangle] != shell) return 0;
      return surface.rewound[triangle] ? -1 : 1;
    };
    if (windsAround(mesh, point, !surface.seams.bridges.empty(), weight)) outermost = shell;
  }
  return outermost;
}

// A shell that faces inwards is a cavity if another surrounds it. Otherwise it is mirrored, and so
// is all that it holds.
std::vector<bool> findMirroredShells(const MeshData& mesh, const WeldedSurface& surface,
                                     const Shells& shells) {
  const auto facesIn = [](const Shell& shell) { return shell.volume < 0; };
  const auto facesOut = [](const Shell& shell) { return shell.volume > 0; };
  const bool anyFacesIn = std::any_of(shells.all.begin(), shells.all.end(), facesIn);
  std::vector<bool> mirrored(shells.all.size(), anyFacesIn);
  if (!anyFacesIn || std::none_of(shells.all.begin(), shells.all.end(), facesOut)) return mirrored;
  for (std::uint32_t shell = 0; shell < shells.all.size(); ++shell) {
    mirrored[shell] = facesIn(shells.all[outermostShell(mesh, surface, shells, shell)]);
  }
  return mirrored;
}

void orientOutwards(const MeshData& mesh, const WeldedSurface& surface, const Shells& shells,
                    Solid& solid) {
  const std::vector<bool> mirrored = findMirroredShells(mesh, surface, shells);
  std::vector<bool> reversed(mesh.triangles.size());
  for (std::size_t t = 0; t < reversed.size(); ++t) {
    if (surface.rewound[t] == mirrored[shells.ofTriangle[t]]) continue;
    reversed[t] = true;
    ++solid.report.reversedTriangles;
  }
  solid.report.insideOut = 2 * solid.report.reversedTriangles > reversed.size();
  if (solid.report.reversedTriangles > 0) solid.reversed = std::move(reversed);
}

std::optional<tree::ObbTree> buildShellTree(const MeshData& mesh,
                                            const std::vector<ShellExtremes>& shells) {
  // Up to here, looking at each shell is as fast as a walk.
  constexpr std::size_t kFewShells = 32;
  if (shells.size() <= kFewShells) return std::nullopt;
  std::vector<Triangle> spans;
  spans.reserve(2 * shells.size());
  for (const ShellExtremes& shell : shells) {
    spans.push_back({shell[0], shell[1], shell[2]});
    spans.push_back({shell[3], shell[4], shell[5]});
  }
  return tree::buildTree(mesh.vertices, spans, TreeSplit::kDynamic);
}

}  // namespace

Solid analyseSolid(const MeshData& mesh) {
  const WeldedSurface surface = weldSurface(mesh);
  const Shells shells = findShells(mesh, surface);
  Solid solid;
  MeshReport& report = solid.report;
  report.closed = boundsSolid(mesh, surface.seams, shells);
  report.openEdges = surface.seams.openEdges;
  report.crackedEdges = surface.seams.bridges.size();
  for (const Triangle& t : mesh.triangles) {
    if (geometry::areCollinear(mesh.vertices[t[0]], mesh.vertices[t[1]], mesh.vertices[t[2]]))
      ++report.degenerateTriangles;
  }
  solid.shells.reserve(shells.all.size());
  for (const Shell& shell : shells.all) {
    solid.shells.push_back(shell.extremes);
    if (shell.area > 0) ++report.shells;
  }
  solid.shellTree = buildShellTree(mesh, solid.shells);
  if (report.closed) orientOutwards(mesh, surface, shells, solid);
  return solid;
}

}  // namespace octobb::query
