#include "contact/surface/surface.h"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "contact/tolerances.h"
#include "geometry/angles.h"
#include "geometry/disjoint_sets.h"
#include "geometry/edges.h"
#include "geometry/welding.h"
#include "query/mesh/mesh_data.h"

namespace octobb::contact {
namespace {

using geometry::edgeOf;
using geometry::EdgeUse;

// Any edge between faces, or open.
struct Link {
  std::uint32_t vertex[2], face[2];
  float turn;
};

simd::Spoke spokeAlong(const Vec3& way) {
  const double inverse = 1 / way.norm();
  const Vec3f direction = (way * inverse).cast<float>();
  return {{direction.x(), direction.y(), direction.z()}, static_cast<float>(inverse)};
}

void addFaces(const MeshData& mesh, const std::vector<Triangle>& welded, bool backs,
              Surface& surface) {
  const double leastHeight = kLeastFaceHeight * mesh.tree.bounds.diagonal().norm();
  std::vector<std::uint32_t> renamed(mesh.vertices.size(), kNone);
  for (std::uint32_t i = 0; i < welded.size(); ++i) {
    Surface::Face& face = surface.faces.emplace_back();
    Triangle triangle = welded[i];
    if (mesh.solid().isReversed(i) != backs) std::swap(triangle[1], triangle[2]);
    const Corners corners = geometry::cornersOf(mesh.vertices, triangle);
    const Vec3 area = geometry::areaNormal(corners);
    const double length[3] = {edgeOf(corners, 0).norm(), edgeOf(corners, 1).norm(),
                              edgeOf(corners, 2).norm()};
    if (area.norm() <= leastHeight * std::max({length[0], length[1], length[2]})) continue;

    face.normal = area.normalized();
    for (int k = 0; k < 3; ++k) {
      std::uint32_t& name = renamed[triangle[k]];
      if (name == kNone) {
        name = static_cast<std::uint32_t>(surface.vertices.size());
        surface.vertices.emplace_back().position = corners[k];
        surface.vertices.back().face = static_cast<std::uint32_t>(surface.faces.size() - 1);
      }
      face.vertex[k] = name;
      const double cosine = -edgeOf(corners, k).dot(edgeOf(corners, (k + 2) % 3));
      const float angle = std::atan2(static_cast<float>(area.norm() / (length[k] * length[k])),
                                     static_cast<float>(cosine / (length[k] * length[k])));
      surface.vertices[name].outward += angle * face.normal.cast<float>();
    }
  }
}

// From the edge, at right angles across its face, to the height of the opposite corner.
Vec3 wingOf(const Surface& surface, const EdgeUse& use) {
  const Corners corners = surface.corners(use.triangle);
  const Vec3 inward = surface.faces[use.triangle].normal.cross(edgeOf(corners, use.corner));
  const Vec3 toApex = corners[(use.corner + 2) % 3] - corners[use.corner];
  return inward * (inward.dot(toApex) / inward.squaredNorm());
}

// Joins two uses of an edge, or leaves one open if they are the same.
Link join(std::uint32_t low, const EdgeUse& first, const EdgeUse& second, Surface& surface) {
  const bool open = &first == &second;
  const Vec3 &n0 = surface.faces[first.triangle].normal,
             &n1 = surface.faces[second.triangle].normal;
  const simd::Spoke wing[2] = {spokeAlong(wingOf(surface, first)),
                               spokeAlong(wingOf(surface, second))};
  const Vec3f across[2] = {Vec3f(wing[0].direction), Vec3f(wing[1].direction)};
  double turn = std::atan2(-n0.cast<float>().dot(across[1]), static_cast<float>(n0.dot(n1)));
  // Faces that fold right back are a blade, whichever way rounding leans.
  if (open || turn < kFlatAngle - kHalfTurn) turn = kHalfTurn;

  const Link link{{low, first.high},
                  {first.triangle, open ? kNone : second.triangle},
                  static_cast<float>(turn)};
  surface.faces[first.triangle].turn[first.corner] = link.turn;
  surface.faces[second.triangle].turn[second.corner] = link.turn;
  if (turn > kFlatAngle) {
    const Vec3f outward = ((n0 + n1).cast<float>() - across[0] - across[1]).normalized();
    surface.edges.push_back(
        {{low, first.high}, {link.face[0], link.face[1]}, outward, {wing[0], wing[1]}});
    for (int end = 0; end < 2 && open; ++end) surface.vertices[link.vertex[end]].outward += outward;
  }
  return link;
}

// Where two solids abut, each must keep its own edge. Their two walls would make a blade, which
// has no top for a sliding body to skim.
void avoidBlade(const Surface& surface, const EdgeUse* falling, EdgeUse* rising) {
  const auto cosine = [&](int i, int j) {
    return surface.faces[falling[i].triangle].normal.dot(surface.faces[rising[j].triangle].normal);
  };
  if (std::min(cosine(0, 1), cosine(1, 0)) > std::min(cosine(0, 0), cosine(1, 1))) {
    std::swap(rising[0], rising[1]);
  }
}

std::vector<Link> linkFaces(Surface& surface) {
  std::vector<Triangle> usable;
  usable.reserve(surface.faces.size());
  for (const Surface::Face& face : surface.faces) usable.push_back(face.vertex);
  std::vector<Link> links;
  links.reserve(3 * usable.size() / 2);
  // Uses that fall are joined in order to those that rise, and the rest stay open.
  const auto linkUses = [&](std::uint32_t low, EdgeUse* first, EdgeUse* last) {
    EdgeUse* const rising = std::find_if(first, last, [](EdgeUse use) { return use.rising != 0; });
    const std::ptrdiff_t pairs = std::min(rising - first, last - rising);
    if (pairs == 2) avoidBlade(surface, first, rising);
    for (const EdgeUse* use = first; use != last; ++use) {
      if (use >= rising && use < rising + pairs) continue;
      links.push_back(join(low, *use, use < first + pairs ? rising[use - first] : *use, surface));
    }
  };
  geometry::forEachEdge(usable, surface.vertices.size(), linkUses);
  return links;
}

// Turns each range's `end`, which holds a count, into an empty range with that much room.
std::uint32_t makeRoom(Surface& surface, simd::Range Surface::Vertex::*range) {
  std::uint32_t total = 0;
  for (Surface::Vertex& vertex : surface.vertices) {
    const std::uint32_t count = (vertex.*range).end;
    vertex.*range = {total, total};
    total += count;
  }
  return total;
}

void addSpokes(std::vector<Link>& links, Surface& surface) {
  const auto isSharp = [](const Link& link) {
    return link.turn > kSharpAngle && link.face[1] != kNone;
  };
  std::stable_partition(links.begin(), links.end(),
                        [](const Link& link) { return link.turn > kFlatAngle; });
  for (const Link& link : links) {
    for (const std::uint32_t v : link.vertex) {
      surface.vertices[v].spokes.end += 1;
      surface.vertices[v].sharpFaces.end += isSharp(link) ? 2 : 0;
    }
  }
  surface.tree.spokes.resize(makeRoom(surface, &Surface::Vertex::spokes));
  surface.sharpFaces.resize(makeRoom(surface, &Surface::Vertex::sharpFaces));
  for (const Link& link : links) {
    for (int end = 0; end < 2; ++end) {
      Surface::Vertex& vertex = surface.vertices[link.vertex[end]];
      surface.tree.spokes[vertex.spokes.end++] =
          spokeAlong(surface.vertices[link.vertex[1 - end]].position - vertex.position);
      if (link.turn < -kFlatAngle) {
        vertex.notch = std::max(vertex.notch, link.turn < -1.5f ? 1 : std::sin(-link.turn));
      }
      for (int k = 0; k < 2 && isSharp(link); ++k) {
        surface.sharpFaces[vertex.sharpFaces.end++] = link.face[k];
      }
    }
  }
}

// A point stands out only where three convex edges meet, or where a convex edge bends or ends
// with no hollow beside it. Elsewhere the edges themselves make every contact.
void markTips(Surface& surface) {
  std::vector<std::uint32_t> convexEdges(surface.vertices.size());
  for (const Surface::Edge& edge : surface.edges) {
    for (const std::uint32_t v : edge.vertex) {
      ++convexEdges[v];
      surface.vertices[v].face = edge.face[0];
    }
  }
  for (std::size_t v = 0; v < surface.vertices.size(); ++v) {
    Surface::Vertex& vertex = surface.vertices[v];
    const simd::Spoke* spokes = &surface.tree.spokes[vertex.spokes.begin];
    vertex.outward.normalize();
    vertex.isStraight =
        convexEdges[v] == 2 &&
        (Vec3f(spokes[0].direction) + Vec3f(spokes[1].direction)).norm() < kFlatAngle;
    vertex.isTip =
        convexEdges[v] >= 3 || (convexEdges[v] > 0 && !vertex.isStraight && vertex.notch == 0);
  }
}

void spreadWhiskers(const MeshData& mesh, Surface& surface) {
  std::vector<std::pair<std::uint32_t, double>> areaUpTo;
  double total = 0;
  for (std::uint32_t side = 0; side < surface.faces.size(); side += surface.triangleCount) {
    for (const std::uint32_t triangle : mesh.tree.order) {
      if (surface.faces[side + triangle].normal.isZero(0)) continue;
      total += geometry::areaNormal(surface.corners(side + triangle)).norm();
      areaUpTo.emplace_back(side + triangle, total);
    }
  }
  const double spacing = total / kWhiskerCount;
  for (const auto& [face, area] : areaUpTo) {
    const double due = spacing * (static_cast<double>(surface.whiskerFaces.size()) + 0.5);
    if (area > due) surface.whiskerFaces.push_back(face);
  }
}

// Twice the volume over the area.
double meanWall(const Surface& surface, const Vec3& origin) {
  double volume = 0, area = 0;
  for (std::uint32_t face = 0; face < surface.faces.size(); ++face) {
    if (surface.faces[face].normal.isZero(0)) continue;
    const Corners corners = surface.corners(face);
    const Vec3 twiceArea = geometry::areaNormal(corners);
    volume += twiceArea.dot(corners[0] - origin) / 6;
    area += twiceArea.norm() / 2;
  }
  return area > 0 ? 2 * std::abs(volume) / area : 0;
}

std::vector<std::uint32_t> smoothPatches(const std::vector<Link>& links, const Surface& surface) {
  geometry::DisjointSets patches(surface.triangleCount);
  for (const Link& link : links) {
    if (std::abs(link.turn) >= kCreaseAngle) continue;
    patches.join(surface.triangleOf(link.face[0]), surface.triangleOf(link.face[1]));
  }
  std::vector<std::uint32_t> patchOf(surface.triangleCount);
  for (std::uint32_t i = 0; i < surface.triangleCount; ++i) patchOf[i] = patches.find(i);
  return patchOf;
}

std::atomic<std::uint64_t> lastSerial{0};

}  // namespace

Surface::Surface(const MeshData& mesh, bool twoSided)
    : serial(++lastSerial),
      isSolid(!twoSided),
      triangleCount(static_cast<std::uint32_t>(mesh.triangles.size())) {
  const std::vector<Triangle> welded = geometry::weldTriangles(mesh.vertices, mesh.triangles);
  faces.reserve((twoSided ? 2 : 1) * welded.size());
  vertices.reserve((twoSided ? 2 : 1) * std::min(mesh.vertices.size(), 3 * welded.size()));
  addFaces(mesh, welded, false, *this);
  if (twoSided) addFaces(mesh, welded, true, *this);
  std::vector<Link> links = linkFaces(*this);
  addSpokes(links, *this);
  markTips(*this);
  spreadWhiskers(mesh, *this);
  if (isSolid) wall = meanWall(*this, mesh.tree.origin);
  buildFeatureTree(mesh, smoothPatches(links, *this), *this);
}

bool Surface::leads(const Vertex& vertex, const Vec3& direction, const Leeway& leeway) const {
  const Vec3f d = direction.cast<float>();
  const simd::Spoke* spokes = tree.spokes.data();
  return vertex.outward.dot(d) > 0 &&
         std::all_of(spokes + vertex.spokes.begin, spokes + vertex.spokes.end,
                     [&](const simd::Spoke& spoke) { return leeway.admits(spoke, d); });
}

bool Surface::grazes(const Vertex& vertex, const Vec3& direction, const Leeway& leeway) const {
  Vertex twoFaced = vertex;
  if (!isSolid) twoFaced.outward = direction.cast<float>();
  return leads(twoFaced, direction, leeway);
}

MeshSurface::MeshSurface(const Mesh& source)
    : mesh(&source), surface(&source.data().contactSurface([&source] {
        return std::make_shared<const Surface>(source.data(), !source.report().closed);
      })) {}

MeshSurface MeshSurface::hollow() const {
  MeshSurface result = *this;
  if (surface->isSolid) {
    result.surface = &surface->hollow.get(
        [this] { return std::make_shared<const Surface>(mesh->data(), true); });
  }
  return result;
}

}  // namespace octobb::contact
