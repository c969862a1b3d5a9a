// The contacts of a convex shape with the edges and tips of a mesh.
#include <limits>

#include "contact/convex/convex_pair.h"

namespace octobb::contact {
namespace {

// Count. Each advance lands on the tangent plane of the last, which soon reaches the true touch.
constexpr int kMostAdvances = 8;
// Share of a gap by which a look ahead may fall short. It is measured again before it closes.
constexpr double kLookAheadError = 0.03;
// Count. Pairs of feet are tried against an edge, so a finely cut hull must not bring them all.
constexpr std::size_t kMostClippedFeet = 16;
// Share of the distance to an edge by which a foot may lie beside it and still be over it.
constexpr double kOverEdge = 0.02;

// Share of a round foot's radius by which it may too. Its curve is a parabola that far.
constexpr double kOverEdgeIfRound = 0.3;

// What tells the contacts of one edge or vertex apart from those of feet.
enum class EdgePart : std::uint32_t { kNearest, kFirstEnd, kSecondEnd };

// The stretch of an edge that lies under a convex shape's flat: where along it, and how far below.
struct Shadow {
  double steepest;  // a foot that lies further out, but rises more steeply, is beyond the flat
  Eigen::Vector2d first{std::numeric_limits<double>::infinity(), 0};
  Eigen::Vector2d last{-std::numeric_limits<double>::infinity(), 0};

  void add(const Vec3& local) {
    const Eigen::Vector2d point(local.x(), local.z());
    if (point.y() - first.y() < steepest * (first.x() - point.x())) first = point;
    if (point.y() - last.y() < steepest * (point.x() - last.x())) last = point;
  }
  double heightAt(double along) const {
    return first.y() + (last.y() - first.y()) * (along - first.x()) / (last.x() - first.x());
  }
};

class EdgeSearch {
 public:
  explicit EdgeSearch(ConvexPair& pair) : pair_(pair) {}

  void leanOn(std::uint32_t id) {
    const Surface::Edge& edge = pair_.surface.edges[id];
    const std::array<Vec3, 2> ends{pair_.surface.vertices[edge.vertex[0]].position,
                                   pair_.surface.vertices[edge.vertex[1]].position};
    const Vec3 outward = edge.outward.cast<double>();
    const Vec3& higher = ends[outward.dot(ends[1] - ends[0]) > 0 ? 1 : 0];
    if (pair_.staysAbove(outward, pair_.heightOver(outward, higher))) return;
    if (endsInDeadEnd(edge, ends)) return;
    double time = 0;
    const std::optional<Separation> touch = firstTouch(ends, time);
    if (!touch || touch->gap < -pair_.window.bound) return;
    if (!leadsAt(edge, ends, *touch)) return noteDeadEnd(edge, ends, *touch, time);
    const double gap = touch->gap - time * touch->normal.dot(pair_.travel);
    if (pair_.staysAbove(touch->normal, gap) || skimsEdge(edge, *touch, time)) return;
    addAtEdge(id, EdgePart::kNearest, touch->point, touch->normal, gap, time);
    if (pair_.coreSize > 0) addEndsUnderFlat(id, ends, *touch, gap, time);
  }

 private:
  // A vertex that is the nearest point and does not lead is so for all edges that fall away from
  // it.
  void noteDeadEnd(const Surface::Edge& edge, const std::array<Vec3, 2>& ends,
                   const Separation& touch, double time) {
    if (time > 0 || touch.gap < pair_.travel.norm()) return;
    for (int end = 0; end < 2; ++end) {
      if (touch.point != ends[end]) continue;
      deadEnds_[deadEndCount_++ % deadEnds_.size()] = {edge.vertex[end], touch.normal};
    }
  }

  bool endsInDeadEnd(const Surface::Edge& edge, const std::array<Vec3, 2>& ends) const {
    for (std::size_t i = 0; i < std::min(deadEndCount_, deadEnds_.size()); ++i) {
      const auto& [vertex, normal] = deadEnds_[i];
      for (int end = 0; end < 2; ++end) {
        if (edge.vertex[end] == vertex && normal.dot(ends[1 - end] - ends[end]) < 0) return true;
      }
    }
    return false;
  }

  // The plane on which the shape first touches the edge as it coasts, or else passes it.
  std::optional<Separation> firstTouch(const std::array<Vec3, 2>& ends, double& time) const {
    PlacedConvex moved = pair_.convex;
    const double looseness = pair_.step.settings.lookAhead ? kLookAheadError : 0;
    const double reach = pair_.window.reach + pair_.swing + pair_.travel.norm();
    std::optional<Separation> touch =
        separate(moved, ends.data(), 2, reach, pair_.step.slop, looseness);
    for (int i = 0; touch && i < kMostAdvances; ++i) {
      const double closing = -touch->normal.dot(pair_.travel);
      if (touch->gap < pair_.step.rim || touch->gap >= (1 - time) * closing) break;
      time += touch->gap / closing;
      moved.place.position = pair_.convex.place.position + time * pair_.travel;
      moved.centre = pair_.convex.centre + time * pair_.travel;
      const Separation before = *touch;
      touch = separate(moved, ends.data(), 2, reach, pair_.step.slop, looseness);
      if (touch && touch->normal.dot(pair_.travel) > 0) {
        time = 0;
        return passingPlane(ends, before, *touch);
      }
    }
    return touch;
  }

  // The shape has gone by. Of the planes between two on either side, one lies along its path.
  std::optional<Separation> passingPlane(const std::array<Vec3, 2>& ends, const Separation& before,
                                         const Separation& after) const {
    const double share =
        before.normal.dot(pair_.travel) / (before.normal - after.normal).dot(pair_.travel);
    const Vec3 normal = (before.normal + share * (after.normal - before.normal)).normalized();
    const double gap =
        pair_.convex.heightOver(normal, ends[normal.dot(ends[1] - ends[0]) > 0 ? 1 : 0]);
    if (!(gap > pair_.step.slop)) return std::nullopt;
    return Separation{normal, before.point + share * (after.point - before.point), gap};
  }

  bool leadsAt(const Surface::Edge& edge, const std::array<Vec3, 2>& ends,
               const Separation& touch) const {
    const Leeway leeway = pair_.window.leewayAt(touch.gap);
    for (int end = 0; end < 2; ++end) {
      if (touch.point != ends[end]) continue;
      return pair_.surface.leads(pair_.surface.vertices[edge.vertex[end]], touch.normal, leeway);
    }
    return Surface::leads(edge, touch.normal, leeway);
  }

  // Whether the shape only skims a face of the edge. One that it has yet to come over takes it.
  bool skimsEdge(const Surface::Edge& edge, const Separation& touch, double time) const {
    const auto skims = [&](const Vec3& normal) {
      const double cosine = normal.dot(touch.normal);
      if (cosine >= kSameFaceCosine && (time == 0 || cosine > 1 - kFlatAngle)) return false;
      const double height = pair_.convex.heightOver(normal, touch.point - time * pair_.travel);
      return Graze{touch.normal, pair_.travel, touch.gap, pair_.step.slop}.onlyClips(normal,
                                                                                     height);
    };
    return skims(pair_.surface.normalBeside(edge, 0)) || skims(pair_.surface.normalBeside(edge, 1));
  }

  // An edge that lies along a flat of the shape carries it at both ends of their overlap.
  void addEndsUnderFlat(std::uint32_t id, const std::array<Vec3, 2>& ends, const Separation& touch,
                        double gap, double time) {
    const Vec3 way = ends[1] - ends[0], beside = touch.normal.cross(way);
    const double length = beside.norm(), rise = touch.normal.dot(way);
    if (std::abs(rise) > std::min(pair_.window.mostSine, kGrazeSine) * length) return;
    Mat3 toLocal;
    toLocal << beside.cross(touch.normal).transpose() / length, beside.transpose() / length,
        touch.normal.transpose();
    const std::vector<Probe>& feet = pair_.feetOn(touch.normal).points;

    std::array<Vec3, kMostClippedFeet> local;
    const std::size_t stride = 1 + (feet.size() - 1) / kMostClippedFeet;
    const double width = pair_.step.rim + kOverEdge * std::abs(touch.gap);
    Shadow shadow{pair_.window.mostSine};
    for (std::size_t i = 0; i * stride < feet.size(); ++i) {
      const Probe& foot = feet[i * stride];
      local[i] = toLocal * (foot.point + time * pair_.travel - ends[0]);
      const double radius = std::max(pair_.step.rim, touch.normal.dot(foot.carrier - foot.point));
      if (const double aside = std::abs(local[i].y()); aside <= width + kOverEdgeIfRound * radius) {
        shadow.add(local[i] + Vec3::UnitZ() * aside * std::min(aside / (2 * radius), 1.0));
      }
      for (std::size_t j = 0; j < i; ++j) {
        const double here = local[i].y(), there = local[j].y();
        if (here * there < 0) shadow.add(local[i] + (local[j] - local[i]) * here / (here - there));
      }
    }
    const double from = std::max(0.0, shadow.first.x()), to = std::min(length, shadow.last.x());
    if (to - from <= pair_.step.slop) return;
    for (const auto& [part, along] :
         {std::pair(EdgePart::kFirstEnd, from), std::pair(EdgePart::kSecondEnd, to)}) {
      const double share = along / length;
      const double height =
          shadow.heightAt(along) - share * rise - time * touch.normal.dot(pair_.travel);
      addAtEdge(id, part, ends[0] + share * way, touch.normal, std::max(gap, height), time);
    }
  }

  void addAtEdge(std::uint32_t id, EdgePart part, const Vec3& point, const Vec3& normal, double gap,
                 double time) {
    // The shape's own point is the one that will have come to the edge at that time.
    const Vec3 slide = time * (pair_.travel - normal * normal.dot(pair_.travel));
    Contact contact = planeContact(pair_.step.ofA, point + gap * normal - slide, normal, gap);
    if (!pair_.step.ofA.fixed.coasting.turn.isZero(0)) contact.onB = point;
    pair_.add(contact, contactId(ContactKind::kEdges, static_cast<std::uint32_t>(part), id),
              pair_.surface.edges[id].face[0]);
  }

  ConvexPair& pair_;
  std::array<std::pair<std::uint32_t, Vec3>, 8> deadEnds_;
  std::size_t deadEndCount_ = 0;
};

}  // namespace

void leanOnEdges(ConvexPair& pair, const std::vector<std::uint32_t>& edges) {
  EdgeSearch search(pair);
  for (const std::uint32_t edge : edges) search.leanOn(edge);
}

}  // namespace octobb::contact
