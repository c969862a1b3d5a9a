#include "contact/convex/convex_search.h"

#include <limits>

#include "contact/convex/convex_pair.h"
#include "contact/motion/shield.h"
#include "contact/surface/near_leaves.h"
#include "geometry/prefetch.h"
#include "query/local.h"
#include "simd/convex_filters.h"

namespace octobb::contact {
namespace {

// A face whose plane the shape stands through.
struct Sunken {
  std::uint32_t face;
  double depth;
  Vec3 lowest;
};

void findFeaturesNear(const ConvexPair& pair, simd::ConvexFeatures& found) {
  thread_local std::vector<std::uint32_t> leaves;
  const Convex& shape = pair.convex.shape;
  const Pose box{pair.convex.place.rotation, pair.convex.place * shape.bounds.center()};
  const Vec3 half = shape.bounds.sizes() / 2;
  const double reach = pair.window.reach + pair.swing;
  findLeavesNear(pair.surface, box, half, pair.travel, shape.rounding + reach, leaves);

  simd::ConvexProbe probe;
  probe.box = floatBox(pair.surface, box, half);
  Vec3f::Map(probe.inner) = (pair.convex.centre - pair.surface.origin).cast<float>();
  Vec3f::Map(probe.travel) = pair.travel.cast<float>();
  probe.radius = static_cast<float>(shape.radius);
  probe.rounding = static_cast<float>(shape.rounding);
  probe.reach = static_cast<float>(reach);
  probe.error = static_cast<float>(pair.step.slop + floatError(pair.surface, box, half));
  probe.coneSine = static_cast<float>(kConeSine);
  probe.mostSine = static_cast<float>(pair.window.mostSine);
  simd::filterForConvex(pair.surface.tree, leaves, probe, found);
}

void prefetchFeatures(const Surface& surface, const simd::ConvexFeatures& features) {
  for (const std::uint32_t face : features.faces) prefetch(&surface.faces[face]);
  for (const std::uint32_t edge : features.edges) prefetch(&surface.edges[edge]);
  for (const std::uint32_t face : features.faces) {
    for (const std::uint32_t vertex : surface.faces[face].vertex) {
      prefetch(&surface.vertices[vertex]);
    }
  }
  for (const std::uint32_t edge : features.edges) {
    for (const std::uint32_t vertex : surface.edges[edge].vertex) {
      prefetch(&surface.vertices[vertex]);
    }
  }
}

class ConvexSearch {
 public:
  explicit ConvexSearch(ConvexPair& pair) : pair_(pair) {}

  // Finds the features within reach, and returns how deeply the shape stands in them.
  double gather() {
    findFeaturesNear(pair_, near_);
    prefetchFeatures(pair_.surface, near_);
    faces_.clear();
    sunken_.clear();
    for (const std::uint32_t face : near_.faces) gatherFace(face);
    measureOverlap();
    return overlap_;
  }

  Findings makeContacts() {
    const bool isClear = faces_.empty() && near_.edges.empty();
    pair_.window.bound += kDepthFactor * overlap_;
    landings_.clear();
    for (const std::uint32_t face : faces_) standOn(face);
    dropShielded(near_.edges);
    leanOnEdges(pair_, near_.edges);
    pushUnexplainedOverlap();
    return {pair_.window.reach, overlap_, isClear ? 0 : pair_.tumble()};
  }

 private:
  // Keeps a face that the shape stands in front of and may reach, and measures their overlap.
  void gatherFace(std::uint32_t face) {
    const Vec3& normal = pair_.surface.faces[face].normal;
    const Corners corners = pair_.surface.corners(face);
    if (!standsBefore(face, corners[0])) return;
    const double height = pair_.heightOver(normal, corners[0]);
    if (pair_.staysAbove(normal, height)) return;
    faces_.push_back(face);
    if (-height > pair_.step.slop) sunken_.push_back({face, -height, pair_.lowestPoint()});
  }

  // A point that has gone straight through a face shows its depth at no cost, so those come first.
  void measureOverlap() {
    const Vec3& centre = pair_.convex.centre;
    for (const Sunken& sunken : sunken_) {
      if (sunken.depth <= overlap_) continue;
      const Vec3& normal = pair_.surface.faces[sunken.face].normal;
      const Corners corners = pair_.surface.corners(sunken.face);
      const Vec3 way = centre - sunken.lowest;
      const Vec3 entry = sunken.lowest + sunken.depth / normal.dot(way) * way;
      if (geometry::liesOver(sunken.lowest, corners) && geometry::liesOver(entry, corners)) {
        noteOverlap(sunken.face, sunken.depth, sunken.lowest + sunken.depth * normal);
      }
    }
    for (const Sunken& sunken : sunken_) {
      const double known = std::max(pair_.step.slop, overlap_);
      const Corners corners = pair_.surface.corners(sunken.face);
      if (sunken.depth <= known || !mayCutDeeper(pair_.convex, corners, known)) continue;
      const Vec3 underCentre = geometry::closestOnTriangle(centre, corners);
      if ((underCentre - centre).norm() <= pair_.step.slop) {
        noteOverlap(sunken.face, sunken.depth, underCentre);
      } else if (const auto cut =
                     separate(pair_.convex, corners.data(), 3, -known, pair_.step.slop);
                 cut && -cut->gap > known) {
        noteOverlap(sunken.face, std::min(-cut->gap, sunken.depth), cut->point);
      }
    }
  }

  void noteOverlap(std::uint32_t face, double depth, const Vec3& point) {
    overlap_ = depth;
    deepestFace_ = face;
    deepestPoint_ = point;
  }

  // A shape whose centre lies in a sheet takes the side that bears it, or else the front.
  bool standsBefore(std::uint32_t face, const Vec3& origin) const {
    const Vec3& normal = pair_.surface.faces[face].normal;
    const double height = normal.dot(pair_.convex.centre - origin);
    if (std::abs(height) > pair_.step.rim) return height > 0;
    const double lift = normal.dot(pair_.step.ofA.push.at(pair_.convex.centre));
    return pair_.surface.isSolid
               ? !normal.isZero(0)
               : lift < 0 ||
                     (lift == 0 && pair_.surface.triangleOf(face) == face && !normal.isZero(0));
  }

  void standOn(std::uint32_t face) {
    const Vec3& normal = pair_.surface.faces[face].normal;
    const Corners corners = pair_.surface.corners(face);
    const Box around = Box(corners[0]).extend(corners[1]).extend(corners[2]);
    const double near =
        2 * (pair_.window.reach + pair_.window.bound + pair_.swing) + pair_.travel.norm();
    const Feet& feet = pair_.feetOn(normal);
    for (std::size_t i = 0; i < feet.points.size(); ++i) {
      if (around.squaredExteriorDistance(feet.points[i].point) > near * near) continue;
      const FaceApproach approach(pair_.step, pair_.window, pair_.step.ofA, pair_.surface, face,
                                  feet.points[i]);
      if (!approach.moment() || approach.gap() < -pair_.window.bound) continue;
      const auto skims = [&](const Vec3& otherNormal, const Vec3& origin) {
        const double height =
            pair_.convex.heightOver(otherNormal, origin - approach.passingTravel());
        return approach.graze(pair_.step.slop).onlyClips(otherNormal, height);
      };
      if (!approach.passesOverFace() || approach.anyFaceRoundTheCorner(skims)) continue;
      pair_.add(approach.contact(), contactId(ContactKind::kTipOfA, feet.names[i], face), face);
      const Contact& added = pair_.candidates.back();
      if (added.holdsToEnd) landings_.emplace_back(feet.names[i], face, added, pair_.step.size);
    }
  }

  // Finds a plane on which every foot lands, and drops the contacts and edges that it hides.
  void dropShielded(std::vector<std::uint32_t>& edges) {
    const auto catchesAll = [this](const Shield& plane, const std::vector<std::uint32_t>& landed) {
      const std::vector<std::uint32_t>& feet = pair_.feetOn(plane.up()).names;
      return std::all_of(feet.begin(), feet.end(), [&landed](std::uint32_t foot) {
        return std::binary_search(landed.begin(), landed.end(), foot);
      });
    };
    const std::optional<Shield> shield =
        findShield(pair_.surface, pair_.step.slop, landings_, catchesAll);
    if (!shield) return;
    const auto isHidden = [&shield](const Contact& contact) {
      return shield->hidesFace(ContactName(contact.id).second);
    };
    std::vector<Contact>& all = pair_.candidates;
    all.erase(std::remove_if(all.begin(), all.end(), isHidden), all.end());
    const auto hides = [&shield](std::uint32_t edge) { return shield->hidesEdge(edge); };
    edges.erase(std::remove_if(edges.begin(), edges.end(), hides), edges.end());
  }

  // A shape that is run through at a slant has no foot under the faces that it crosses.
  void pushUnexplainedOverlap() {
    const auto explains = [this](const Contact& c) { return c.distance < -overlap_ / 2; };
    if (deepestFace_ == kNone ||
        std::any_of(pair_.candidates.begin(), pair_.candidates.end(), explains)) {
      return;
    }
    const Vec3& normal = pair_.surface.faces[deepestFace_].normal;
    pair_.add(planeContact(pair_.step.ofA, deepestPoint_ - overlap_ * normal, normal, -overlap_),
              Contact::kUnnamed, deepestFace_);
  }

  static inline thread_local simd::ConvexFeatures near_;
  static inline thread_local std::vector<std::uint32_t> faces_;
  static inline thread_local std::vector<Landing> landings_;
  static inline thread_local std::vector<Sunken> sunken_;

  ConvexPair& pair_;
  double overlap_ = 0;
  std::uint32_t deepestFace_ = kNone;
  Vec3 deepestPoint_ = Vec3::Zero();
};

// The push that takes a shape out through the nearest face, if its centre is inside the solid.
std::optional<Contact> pushOutOfSolid(const Step& step, const Convex& convex,
                                      const MeshSurface& mesh) {
  const PlacedConvex placed(convex, step.ofA.place);
  const MeshData& data = mesh.mesh->data();
  if (!mesh.surface->isSolid || !query::holdsPoint(data, placed.centre)) return std::nullopt;
  const SurfacePoint exit =
      *query::nearestPoint(data, placed.centre, std::numeric_limits<double>::infinity());
  const Vec3 normal =
      exit.distance > step.rim ? (exit.point - placed.centre).normalized() : exit.normal;
  if (normal.isZero(0)) return std::nullopt;
  double depth = -placed.heightOver(normal, exit.point);
  if (step.settings.lookAhead) depth = std::min(depth, kGentleDepth * step.size);
  Contact contact = planeContact(step.ofA, exit.point - depth * normal, normal, -depth);
  contact.triangleB = exit.triangle;
  return contact;
}

}  // namespace

Findings searchConvex(const Step& step, const Convex& convex, const MeshSurface& mesh,
                      bool unwatched, std::vector<Contact>& candidates) {
  if (const auto push = unwatched ? pushOutOfSolid(step, convex, mesh) : std::nullopt) {
    candidates.push_back(*push);
    return {step.wantedReach(), step.size, 0, true};
  }
  ConvexPair pair(step, convex, *mesh.surface, candidates);
  ConvexSearch search(pair);
  search.gather();
  return search.makeContacts();
}

void searchConvexIfSunk(const Step& step, const Convex& convex, const MeshSurface& mesh,
                        std::vector<Contact>& candidates) {
  ConvexPair pair(step, convex, *mesh.surface, candidates);
  ConvexSearch search(pair);
  if (search.gather() > 0) search.makeContacts();
}

}  // namespace octobb::contact
