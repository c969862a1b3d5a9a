#include "contact/convex_search.h"

#include <limits>

#include "contact/near_leaves.h"
#include "contact/separation.h"
#include "query/local.h"

namespace octobb::contact {
namespace {

// Count. Each advance lands on the tangent plane of the last, which soon reaches the true touch.
constexpr int kMostAdvances = 8;
// Count. Pairs of feet are tried against an edge, so a finely cut hull must not bring them all.
constexpr std::size_t kMostClippedFeet = 16;
// Share of the distance to an edge by which a foot may lie beside it and still be over it.
constexpr double kOverEdge = 0.02;

// Share of a round foot's radius by which it may too. Its curve is a parabola that far.
constexpr double kOverEdgeIfRound = 0.3;
// Share of the girth. A shape that travels further in a step gets a keel: a foot under its centre.
constexpr double kHardBlow = 0.5;
// Share of the way from the centre to the lowest point at which the keel lies.
constexpr double kKeelDepth = 0.35;
constexpr std::uint32_t kKeelName = (1u << 31) - 1;

// What tells the contacts of one edge or vertex apart from those of feet.
enum class EdgePart : std::uint32_t { kNearest, kFirstEnd, kSecondEnd };

// The stretch of an edge that lies under a convex shape's flat: where along it, and how far below.
struct Shadow {
  Eigen::Vector2d first{std::numeric_limits<double>::infinity(), 0};
  Eigen::Vector2d last{-std::numeric_limits<double>::infinity(), 0};

  void add(const Vec3& local) {
    if (local.x() < first.x()) first = {local.x(), local.z()};
    if (local.x() > last.x()) last = {local.x(), local.z()};
  }
  double heightAt(double along) const {
    return first.y() + (last.y() - first.y()) * (along - first.x()) / (last.x() - first.x());
  }
};

struct Landing {
  std::uint32_t foot, face;
  double lateness;  // the time at which it strikes, or more than one
};

class ConvexSearch {
 public:
  ConvexSearch(const Step& step, const Convex& convex, const Surface& surface,
               std::vector<Contact>& candidates)
      : step_(step),
        view_(step.ofA),
        convex_(convex, view_.place),
        surface_(surface),
        travel_(view_.chordAt(convex_.centre)),
        coreSize_(convex.bounds.diagonal().norm() / 2),
        swing_(view_.velocity.turn.norm() * coreSize_),
        window_{step.wantedReach(), step.slop, 0},
        candidates_(candidates) {
    window_.mostSine = step.mostSine(window_.reach);
  }

  Findings run() {
    thread_local std::vector<std::uint32_t> leaves, faces;
    const Box& core = convex_.shape.bounds;
    const Pose box{view_.place.rotation, view_.place * core.center()};
    findLeavesNear(surface_, box, core.sizes() / 2, travel_,
                   convex_.shape.rounding + window_.reach + swing_, leaves);
    faces.clear();
    for (const std::uint32_t leaf : leaves) {
      forEachId(surface_.tree.faceBlocks, surface_.tree.leaves[leaf].faceBlocks,
                [&](std::uint32_t face) { gatherFace(face, faces); });
    }
    window_.bound += kDepthFactor * overlap_;
    landings_.clear();
    for (const std::uint32_t face : faces) standOn(face);
    shield_ = findShield();
    dropShieldedWalls();
    for (const std::uint32_t leaf : leaves) {
      forEachId(surface_.tree.edgeBlocks, surface_.tree.leaves[leaf].edgeBlocks,
                [this](std::uint32_t edge) { leanOn(edge); });
    }
    pushUnexplainedOverlap();
    return {window_.reach, overlap_};
  }

 private:
  // Keeps a face that the shape stands in front of and may reach, and measures their overlap.
  void gatherFace(std::uint32_t face, std::vector<std::uint32_t>& faces) {
    const Vec3& normal = surface_.faces[face].normal;
    const Corners corners = surface_.corners(face);
    if (!standsBefore(face, corners[0]) || !mayReach(corners.data(), 3)) return;
    const double height = heightOver(normal, corners[0]);
    if (height + std::min(0.0, normal.dot(travel_)) - swing_ > window_.reach) return;
    faces.push_back(face);
    if (-height <= std::max(step_.slop, overlap_)) return;
    const Vec3 underCentre = geometry::closestOnTriangle(convex_.centre, corners);
    const std::optional<Separation> separation =
        (underCentre - convex_.centre).norm() <= step_.slop
            ? Separation{normal, underCentre, height}
            : separate(convex_, corners.data(), 3, -step_.slop, step_.slop);
    if (!separation || -separation->gap <= overlap_) return;
    overlap_ = std::min(-separation->gap, -height);
    deepestFace_ = face;
    deepestPoint_ = separation->point;
  }

  // A shape whose centre lies in a sheet takes the side that bears it, or else the front.
  bool standsBefore(std::uint32_t face, const Vec3& origin) const {
    const Vec3& normal = surface_.faces[face].normal;
    const double height = normal.dot(convex_.centre - origin);
    if (std::abs(height) > step_.rim) return height > 0;
    const double lift = normal.dot(view_.push.at(convex_.centre));
    return surface_.isSolid
               ? !normal.isZero(0)
               : lift < 0 || (lift == 0 && surface_.triangleOf(face) == face && !normal.isZero(0));
  }

  // Whether any of the corners' hull lies in the shape's box, grown by all that the step may add.
  bool mayReach(const Vec3* corners, int count) const {
    const Mat3& axes = view_.place.rotation;
    Box local;
    for (int k = 0; k < count; ++k) {
      local.extend(Vec3(axes.transpose() * (corners[k] - view_.place.position)));
    }
    const Vec3 travel = axes.transpose() * travel_;
    const double margin = convex_.shape.rounding + window_.reach + swing_;
    const Box& core = convex_.shape.bounds;
    return (local.min() - core.max() - travel.cwiseMax(0)).maxCoeff() <= margin &&
           (core.min() + travel.cwiseMin(0) - local.max()).maxCoeff() <= margin;
  }

  // The faces of a flat floor all ask for the same feet.
  void findFeet(const Vec3& normal) {
    if (normal == footing_) return;
    footing_ = normal;
    feet_.clear();
    names_.clear();
    convex_.shape.feet(-(view_.place.rotation.transpose() * normal),
                       window_.reach + swing_ + window_.bound, feet_, names_);
    for (Probe& foot : feet_) {
      foot = {view_.place * foot.point - convex_.shape.rounding * normal,
              view_.place * foot.carrier};
    }
    // A hard blow on the feet may be answered by more spin than a step turns. A point below the
    // centre has no such way out.
    if (coreSize_ > 0 && travel_.norm() > kHardBlow * step_.girth) {
      const double height = -heightOver(normal, convex_.centre);
      feet_.push_back({convex_.centre - kKeelDepth * height * normal, convex_.centre});
      names_.push_back(kKeelName);
    }
  }

  double heightOver(const Vec3& normal, const Vec3& origin) {
    if (normal != measured_) {
      measured_ = normal;
      lowest_ = convex_.lowest(normal);
    }
    return normal.dot(lowest_ - origin) - convex_.shape.rounding;
  }

  void standOn(std::uint32_t face) {
    const Vec3& normal = surface_.faces[face].normal;
    const Corners corners = surface_.corners(face);
    const Box around = Box(corners[0]).extend(corners[1]).extend(corners[2]);
    const double near = 2 * (window_.reach + window_.bound + swing_) + travel_.norm();
    findFeet(normal);
    for (std::size_t i = 0; i < feet_.size(); ++i) {
      if (around.squaredExteriorDistance(feet_[i].point) > near * near) continue;
      const FaceApproach approach(step_, window_, view_, surface_, face, feet_[i]);
      if (!approach.moment() || approach.gap() < -window_.bound) continue;
      const auto skims = [&](const Vec3& otherNormal, const Vec3& origin) {
        const double height = convex_.heightOver(otherNormal, origin - approach.passingTravel());
        return onlyClips(height, approach.gap(), step_.slop);
      };
      if (!approach.passesOverFace() || approach.anyFaceRoundTheCorner(skims)) continue;
      add(approach.contact(), contactId(ContactKind::kTipOfA, names_[i], face), face);
      const Contact& added = candidates_.back();
      if (approach.moment()->struck || added.distance <= approach.gap() + step_.slop) {
        const Moment& moment = *approach.moment();
        landings_.push_back(
            {names_[i], face, moment.struck ? moment.time : 1 + moment.gap / step_.size});
      }
    }
  }

  // A plane on which every foot lands keeps the shape from all that lies below it, such as the
  // edges of cracks and tiles. Returns one of its faces.
  std::uint32_t findShield() {
    if (landings_.empty()) return kNone;
    const std::uint32_t face =
        std::min_element(landings_.begin(), landings_.end(), [](const auto& x, const auto& y) {
          return x.lateness < y.lateness;
        })->face;
    const Vec3& normal = surface_.faces[face].normal;
    const Corners corners = surface_.corners(face);
    const auto isElsewhere = [&](const Landing& landing) {
      return landing.face != face &&
             ((surface_.faces[landing.face].normal - normal).norm() > kFlatAngle ||
              std::abs(normal.dot(surface_.corners(landing.face)[0] - corners[0])) > step_.slop);
    };
    landings_.erase(std::remove_if(landings_.begin(), landings_.end(), isElsewhere),
                    landings_.end());
    findFeet(normal);
    const auto lands = [](std::uint32_t name) {
      return std::any_of(landings_.begin(), landings_.end(),
                         [name](const Landing& landing) { return landing.foot == name; });
    };
    return std::all_of(names_.begin(), names_.end(), lands) ? face : kNone;
  }

  template <std::size_t N>
  bool isShielded(const std::array<Vec3, N>& points) const {
    if (shield_ == kNone) return false;
    const Vec3& normal = surface_.faces[shield_].normal;
    const double top = normal.dot(surface_.corners(shield_)[0]) + step_.slop;
    return std::all_of(points.begin(), points.end(),
                       [&](const Vec3& point) { return normal.dot(point) < top; });
  }

  // The solver would take a wall between two tiles to rise above the floor.
  void dropShieldedWalls() {
    if (shield_ == kNone) return;
    const auto isHidden = [this](const Contact& contact) {
      return contact.normal.dot(surface_.faces[shield_].normal) < kSameFaceCosine &&
             isShielded(surface_.corners(contact.triangleB));
    };
    candidates_.erase(std::remove_if(candidates_.begin(), candidates_.end(), isHidden),
                      candidates_.end());
  }

  // The plane on which the shape first touches the edge as it coasts, or else passes it.
  std::optional<Separation> firstTouch(const std::array<Vec3, 2>& ends, double& time) const {
    PlacedConvex moved = convex_;
    double reach = window_.reach + swing_ + travel_.norm();
    std::optional<Separation> touch = separate(moved, ends.data(), 2, reach, step_.slop);
    for (int i = 0; touch && i < kMostAdvances; ++i) {
      const double closing = -touch->normal.dot(travel_);
      if (touch->gap < step_.rim || touch->gap >= (1 - time) * closing) break;
      time += touch->gap / closing;
      moved.place.position = convex_.place.position + time * travel_;
      moved.centre = convex_.centre + time * travel_;
      const Separation before = *touch;
      touch = separate(moved, ends.data(), 2, reach, step_.slop);
      if (touch && touch->normal.dot(travel_) > 0) {
        time = 0;
        return passingPlane(ends, before, *touch);
      }
    }
    return touch;
  }

  // The shape has gone by. Of the planes between two on either side, one lies along its path.
  std::optional<Separation> passingPlane(const std::array<Vec3, 2>& ends, const Separation& before,
                                         const Separation& after) const {
    const double share = before.normal.dot(travel_) / (before.normal - after.normal).dot(travel_);
    const Vec3 normal = (before.normal + share * (after.normal - before.normal)).normalized();
    const double gap = convex_.heightOver(normal, ends[normal.dot(ends[1] - ends[0]) > 0 ? 1 : 0]);
    if (!(gap > step_.slop)) return std::nullopt;
    return Separation{normal, before.point + share * (after.point - before.point), gap};
  }

  bool leadsAt(const Surface::Edge& edge, const std::array<Vec3, 2>& ends,
               const Separation& touch) const {
    const Leeway leeway = window_.leewayAt(touch.gap);
    for (int end = 0; end < 2; ++end) {
      if (touch.point != ends[end]) continue;
      return surface_.leads(surface_.vertices[edge.vertex[end]], touch.normal, leeway);
    }
    return Surface::leads(edge, touch.normal, leeway);
  }

  // Whether the shape only skims a face of the edge. One that it has yet to come over takes it.
  bool skimsEdge(const Surface::Edge& edge, const Separation& touch, double time) const {
    const auto skims = [&](const Vec3& normal) {
      const double cosine = normal.dot(touch.normal);
      if (cosine >= kSameFaceCosine && (time == 0 || cosine > 1 - kFlatAngle)) return false;
      const double height = convex_.heightOver(normal, touch.point - time * travel_);
      return onlyClips(height, touch.gap, step_.slop);
    };
    return skims(surface_.normalBeside(edge, 0)) || skims(surface_.normalBeside(edge, 1));
  }

  void leanOn(std::uint32_t id) {
    const Surface::Edge& edge = surface_.edges[id];
    const std::array<Vec3, 2> ends{surface_.vertices[edge.vertex[0]].position,
                                   surface_.vertices[edge.vertex[1]].position};
    if (isShielded(ends) || !mayReach(ends.data(), 2)) return;
    double time = 0;
    const std::optional<Separation> touch = firstTouch(ends, time);
    if (!touch || touch->gap < -window_.bound || !leadsAt(edge, ends, *touch)) return;
    const double gap = touch->gap - time * touch->normal.dot(travel_);
    if (gap + std::min(0.0, touch->normal.dot(travel_)) - swing_ > window_.reach) return;
    if (skimsEdge(edge, *touch, time)) return;
    addAtEdge(id, EdgePart::kNearest, touch->point, touch->normal, gap, time);
    if (coreSize_ > 0) addEndsUnderFlat(id, ends, *touch, gap, time);
  }

  // An edge that lies along a flat of the shape carries it at both ends of their overlap.
  void addEndsUnderFlat(std::uint32_t id, const std::array<Vec3, 2>& ends, const Separation& touch,
                        double gap, double time) {
    const Vec3 way = ends[1] - ends[0], beside = touch.normal.cross(way);
    const double length = beside.norm(), rise = touch.normal.dot(way);
    if (std::abs(rise) > std::min(window_.mostSine, kGrazeSine) * length) return;
    Mat3 toLocal;
    toLocal << beside.cross(touch.normal).transpose() / length, beside.transpose() / length,
        touch.normal.transpose();
    findFeet(touch.normal);

    std::array<Vec3, kMostClippedFeet> local;
    const std::size_t stride = 1 + (feet_.size() - 1) / kMostClippedFeet;
    const double width = step_.rim + kOverEdge * std::abs(touch.gap);
    Shadow shadow;
    for (std::size_t i = 0; i * stride < feet_.size(); ++i) {
      const Probe& foot = feet_[i * stride];
      local[i] = toLocal * (foot.point + time * travel_ - ends[0]);
      const double radius = std::max(step_.rim, touch.normal.dot(foot.carrier - foot.point));
      if (const double aside = std::abs(local[i].y()); aside <= width + kOverEdgeIfRound * radius) {
        shadow.add(local[i] + Vec3::UnitZ() * aside * std::min(aside / (2 * radius), 1.0));
      }
      for (std::size_t j = 0; j < i; ++j) {
        const double here = local[i].y(), there = local[j].y();
        if (here * there < 0) shadow.add(local[i] + (local[j] - local[i]) * here / (here - there));
      }
    }
    const double from = std::max(0.0, shadow.first.x()), to = std::min(length, shadow.last.x());
    if (to - from <= step_.slop) return;
    for (const auto& [part, along] :
         {std::pair(EdgePart::kFirstEnd, from), std::pair(EdgePart::kSecondEnd, to)}) {
      const double share = along / length;
      const double height =
          shadow.heightAt(along) - share * rise - time * touch.normal.dot(travel_);
      addAtEdge(id, part, ends[0] + share * way, touch.normal, std::max(gap, height), time);
    }
  }

  void addAtEdge(std::uint32_t id, EdgePart part, const Vec3& point, const Vec3& normal, double gap,
                 double time) {
    // The shape's own point is the one that will have come to the edge at that time.
    const Vec3 slide = time * (travel_ - normal * normal.dot(travel_));
    Contact contact = planeContact(view_, point + gap * normal - slide, normal, gap);
    if (!view_.fixed.coasting.turn.isZero(0)) contact.onB = point;
    add(contact, contactId(ContactKind::kEdges, static_cast<std::uint32_t>(part), id),
        surface_.edges[id].face[0]);
  }

  // A shape that is run through at a slant has no foot under the faces that it crosses.
  void pushUnexplainedOverlap() {
    const auto explains = [this](const Contact& c) { return c.distance < -overlap_ / 2; };
    if (deepestFace_ == kNone || std::any_of(candidates_.begin(), candidates_.end(), explains)) {
      return;
    }
    const Vec3& normal = surface_.faces[deepestFace_].normal;
    add(planeContact(view_, deepestPoint_ - overlap_ * normal, normal, -overlap_),
        Contact::kUnnamed, deepestFace_);
  }

  void add(Contact contact, std::uint64_t id, std::uint32_t face) {
    contact.id = id;
    contact.triangleA = kNone;
    contact.triangleB = surface_.triangleOf(face);
    candidates_.push_back(contact);
  }

  static thread_local std::vector<Landing> landings_;
  static thread_local std::vector<Probe> feet_;
  static thread_local std::vector<std::uint32_t> names_;

  const Step& step_;
  const View& view_;
  const PlacedConvex convex_;
  const Surface& surface_;
  const Vec3 travel_;
  const double coreSize_, swing_;
  Window window_;
  std::vector<Contact>& candidates_;
  Vec3 footing_ = Vec3::Zero(), measured_ = Vec3::Zero(), lowest_ = Vec3::Zero();
  double overlap_ = 0;
  std::uint32_t deepestFace_ = kNone, shield_ = kNone;
  Vec3 deepestPoint_ = Vec3::Zero();
};

thread_local std::vector<Landing> ConvexSearch::landings_;
thread_local std::vector<Probe> ConvexSearch::feet_;
thread_local std::vector<std::uint32_t> ConvexSearch::names_;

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
    return {step.wantedReach(), step.size};
  }
  return ConvexSearch(step, convex, *mesh.surface, candidates).run();
}

}  // namespace octobb::contact
