#include "contact/meshes/overlap.h"

#include "contact/depth/intrusion.h"
#include "contact/motion/moment.h"
#include "contact/surface/near_leaves.h"
#include "geometry/disjoint_sets.h"
#include "tree/walk.h"

namespace octobb::contact {
namespace {

using geometry::edgeOf;
using geometry::nextCorner;

// Count. Suspects come in crowds of like depth, so a few stand for all.
constexpr std::size_t kSoundings = 6;
// Share of a distance. Faces that meet at the nearest point tie for it within this.
constexpr double kTie = 1e-6;
// Share of the square of a patch's depth. A smaller area has no direction that can be trusted.
constexpr double kLeastPatchArea = 0.01;

// Count, for each mesh, of the faces that are tested for lying inside the other.
constexpr std::size_t kProbedFaces = 16;

using Cut = std::array<Vec3, 2>;

// The segment in which a triangle passes through a plane, running along `line`.
std::optional<Cut> cutBy(const Corners& triangle, const Vec3& normal, const Vec3& origin,
                         const Vec3& line) {
  const Vec3 height(normal.dot(triangle[0] - origin), normal.dot(triangle[1] - origin),
                    normal.dot(triangle[2] - origin));
  if (height.minCoeff() >= 0 || height.maxCoeff() < 0) return std::nullopt;
  Cut cut;
  for (int k = 0; k < 3; ++k) {
    const double here = height[k], next = height[nextCorner(k)];
    if ((here < 0) == (next < 0)) continue;
    cut[here < 0 ? 0 : 1] = triangle[k] + edgeOf(triangle, k) * (here / (here - next));
  }
  if (line.dot(cut[1] - cut[0]) < 0) std::swap(cut[0], cut[1]);
  return cut;
}

struct Patch {
  Box box;
  Vec3 area = Vec3::Zero();
  double depth = 0;
  bool bare = false;
};

// Joins the crossings that share a face.
void joinCrossings(const std::vector<Crossing>& contour, geometry::DisjointSets& joined) {
  joined.reset(contour.size());
  thread_local std::vector<std::pair<std::uint32_t, std::uint32_t>> byFace;
  for (const auto face : {&Crossing::faceA, &Crossing::faceB}) {
    byFace.clear();
    for (std::uint32_t i = 0; i < contour.size(); ++i) byFace.emplace_back(contour[i].*face, i);
    std::sort(byFace.begin(), byFace.end());
    for (std::size_t i = 1; i < byFace.size(); ++i) {
      if (byFace[i].first == byFace[i - 1].first)
        joined.join(byFace[i].second, byFace[i - 1].second);
    }
  }
}

Vec3 sweptArea(const Crossing& crossing, const Vec3& origin) {
  return (crossing.to - origin).cross(crossing.from - origin);
}

}  // namespace

double traceContour(const MeshPair& pair, const std::vector<simd::IdPair>& faces,
                    std::vector<Crossing>& contour) {
  const Pose& place = pair.step.ofA.place;
  double overlap = 0;
  contour.clear();
  for (const auto [faceA, faceB] : faces) {
    const Corners a = place * pair.a.corners(faceA), b = pair.b.corners(faceB);
    const Vec3 normalA = place.rotation * pair.a.faces[faceA].normal;
    const Vec3& normalB = pair.b.faces[faceB].normal;
    const Vec3 line = normalA.cross(normalB);
    const std::optional<Cut> cutA = cutBy(a, normalB, b[0], line);
    const std::optional<Cut> cutB = cutA ? cutBy(b, normalA, a[0], line) : std::nullopt;
    if (!cutB) continue;
    const Vec3& from = line.dot((*cutA)[0] - (*cutB)[0]) > 0 ? (*cutA)[0] : (*cutB)[0];
    const Vec3& to = line.dot((*cutA)[1] - (*cutB)[1]) < 0 ? (*cutA)[1] : (*cutB)[1];
    if (line.dot(to - from) < 0) continue;
    const double depth = partingTravel(a, normalA, b, normalB, std::min(overlap, pair.step.slop));
    contour.push_back({faceA, faceB, from, to, depth});
    overlap = std::max(overlap, depth);
  }
  return overlap;
}

Vec3 areaVector(const std::vector<Crossing>& contour) {
  Vec3 area = Vec3::Zero();
  for (const Crossing& crossing : contour) area += sweptArea(crossing, contour[0].from);
  return area / 2;
}

double depthInside(const Mesh& mesh, const Surface& surface, const Vec3& point, double limit) {
  if (!surface.isSolid) return 0;
  double nearest = limit, height = 0;
  tree::visitNear(mesh.data().tree, point, limit, [&](std::uint32_t face) {
    const Vec3& normal = surface.faces[face].normal;
    if (normal.isZero(0)) return limit;
    const Vec3 offset = point - geometry::closestOnTriangle(point, surface.corners(face));
    const double distance = offset.norm(), above = normal.dot(offset);
    // Of faces that tie, the one that the point is most squarely over tells its side.
    if (distance < nearest * (1 - kTie) ||
        (distance < nearest * (1 + kTie) && std::abs(above) > std::abs(height))) {
      nearest = distance;
      height = above;
    }
    return nearest * (1 + kTie);
  });
  return height < 0 ? nearest : 0;
}

double soundSuspects(const MeshPair& pair, std::vector<Suspect>& suspects) {
  std::sort(suspects.begin(), suspects.end(),
            [](const Suspect& x, const Suspect& y) { return x.depth > y.depth; });
  double proven = 0;
  for (std::size_t i = 0; i < suspects.size(); i += 1 + suspects.size() / kSoundings) {
    const Suspect& suspect = suspects[i];
    const double limit = 1.01 * suspect.depth;
    const auto inA = [&](const Vec3& point) {
      return depthInside(pair.meshOfA, pair.a, pair.ofB.place * point, limit);
    };
    const auto inB = [&](const Vec3& point) {
      return depthInside(pair.meshOfB, pair.b, point, limit);
    };
    if (proven >= limit) break;
    proven = std::max(proven, suspect.ofA ? inB(suspect.point) : inA(suspect.point));
    const double first = inA(suspect.inner), second = first > 0 ? inB(suspect.inner) : 0;
    if (second > 0) proven = std::max(proven, first + second);
  }
  return proven;
}

double findHiddenOverlap(const MeshPair& pair, const std::vector<simd::LeafPair>& leaves,
                         std::vector<Crossing>& contour) {
  thread_local std::vector<std::uint32_t> faces;
  double overlap = 0;
  if (pair.hasRoom()) return overlap;
  for (const bool ofA : {true, false}) {
    const Surface &guest = ofA ? pair.a : pair.b, &host = ofA ? pair.b : pair.a;
    if (!host.isSolid || guest.whiskerFaces.empty()) continue;
    faces.assign(1, guest.whiskerFaces[0]);
    for (const simd::LeafPair& both : leaves) {
      if (!both.overlapping) continue;
      forEachId(guest.tree.faceBlocks, guest.tree.leaves[ofA ? both.a : both.b].faceBlocks,
                [](std::uint32_t face) { faces.push_back(face); });
    }
    std::sort(faces.begin(), faces.end());
    faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
    for (std::size_t i = 0; i < faces.size(); i += 1 + faces.size() / kProbedFaces) {
      const std::optional<Intrusion> found =
          intrusionOf((ofA ? pair.meshOfA : pair.meshOfB).data(), guest.triangleOf(faces[i]),
                      (ofA ? pair.step.ofA : pair.ofB).place,
                      (ofA ? pair.meshOfB : pair.meshOfA).data(), 4 * pair.step.slop);
      if (!found || found->depth <= pair.step.slop) continue;
      const Vec3 point = ofA ? found->point : pair.step.ofA.place * found->point;
      contour.push_back({ofA ? faces[i] : found->hostTriangle, ofA ? found->hostTriangle : faces[i],
                         point, point, found->depth});
      overlap = std::max(overlap, found->depth);
    }
  }
  return overlap;
}

Contact pushAt(const MeshPair& pair, const Crossing& crossing, const Vec3& normal, double depth) {
  Contact contact = planeContact(pair.step.ofA, crossing.from, normal, -depth);
  contact.triangleA = pair.a.triangleOf(crossing.faceA);
  contact.triangleB = pair.b.triangleOf(crossing.faceB);
  return contact;
}

bool pushBarePatches(const MeshPair& pair, const std::vector<Crossing>& contour, double bound,
                     std::vector<Contact>& contacts) {
  if (!pair.a.isSolid || !pair.b.isSolid) return false;
  thread_local geometry::DisjointSets joined;
  thread_local std::vector<Patch> patches;
  joinCrossings(contour, joined);
  patches.assign(contour.size(), {});
  for (std::uint32_t i = 0; i < contour.size(); ++i) {
    Patch& patch = patches[joined.find(i)];
    patch.box.extend(contour[i].from).extend(contour[i].to);
    patch.area += sweptArea(contour[i], contour[joined.find(i)].from);
    patch.depth = std::max(patch.depth, contour[i].depth);
  }
  for (Patch& patch : patches) {
    const auto explains = [&](const Contact& contact) {
      return contact.distance < -patch.depth / 2 && patch.box.exteriorDistance(contact.onB) < bound;
    };
    patch.bare = patch.depth > pair.step.slop &&
                 patch.area.norm() > kLeastPatchArea * patch.depth * patch.depth &&
                 std::none_of(contacts.begin(), contacts.end(), explains);
  }
  const std::size_t before = contacts.size();
  for (std::uint32_t i = 0; i < contour.size(); ++i) {
    const Patch& patch = patches[joined.find(i)];
    if (patch.bare)
      contacts.push_back(pushAt(pair, contour[i], patch.area.normalized(), patch.depth));
  }
  return contacts.size() > before;
}

}  // namespace octobb::contact
