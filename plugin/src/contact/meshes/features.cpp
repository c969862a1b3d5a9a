#include "contact/meshes/features.h"

#include "contact/motion/face_approach.h"

namespace octobb::contact {
namespace {

// An edge in B's frame.
struct PlacedEdge {
  PlacedEdge(const Surface& owner, std::uint32_t id, const Pose* place)
      : surface(owner),
        edge(owner.edges[id]),
        start(vertex(0).position),
        way(vertex(1).position - start),
        length(way.norm()) {
    if (place == nullptr) return;
    start = *place * start;
    way = place->rotation * way;
  }

  const Surface::Vertex& vertex(int end) const { return surface.vertices[edge.vertex[end]]; }
  Vec3 at(double share) const { return start + std::clamp(share, 0.0, 1.0) * way; }

  const Surface& surface;
  const Surface::Edge& edge;
  Vec3 start, way;
  double length;
};

// Where two lines pass, as shares of their edges. Moving A by d moves them by -gradient . d.
struct Passing {
  double shareA, shareB;
  Vec3 gradientA, gradientB;
};

class FeaturePairer {
 public:
  FeaturePairer(const MeshPair& pair, const Window& window, double suspectDepth,
                std::vector<Contact>& contacts, std::vector<Suspect>& suspects)
      : pair_(pair),
        step_(pair.step),
        place_(pair.step.ofA.place),
        window_(window),
        lowest_(-std::max(suspectDepth, window.bound)),
        contacts_(contacts),
        suspects_(suspects) {}

  void tipOverFace(bool ofA, std::uint32_t v, std::uint32_t f) {
    const View& view = ofA ? step_.ofA : pair_.ofB;
    const Surface &tips = ofA ? pair_.a : pair_.b, &faces = ofA ? pair_.b : pair_.a;
    const Surface::Vertex& tip = tips.vertices[v];
    const Vec3 point = view.place * tip.position;
    const FaceApproach approach(step_, window_, view, faces, f, {point, point});
    const double gap = approach.gap();
    const auto leads = [&](const Vec3& faceNormal, const Leeway& leeway) {
      return tips.leads(tip, -(view.place.rotation.transpose() * faceNormal), leeway);
    };
    const Vec3& normal = faces.faces[f].normal;
    if (!approach.moment() || gap < lowest_ || !leads(normal, window_.leewayAt(gap))) return;
    if (gap < -window_.bound) {
      const Vec3 outward = tip.outward.cast<double>();
      if (ofA) return suspect(true, point, normal, -gap, place_.rotation * outward);
      return suspect(false, tip.position, place_.rotation * normal, -gap, outward);
    }

    const Vec3 passing = point + approach.passingTravel();
    const Graze graze = approach.graze(step_.slop);
    const auto skims = [&](const Vec3& otherNormal, const Vec3& origin) {
      return graze.onlyClips(otherNormal, otherNormal.dot(passing - origin)) &&
             tips.grazes(tip, -(view.place.rotation.transpose() * otherNormal), graze.lean());
    };
    if (!approach.passesOverFace() || approach.anyFaceRoundTheCorner(skims)) return;
    Contact contact = approach.contact();
    contact.id = contactId(ofA ? ContactKind::kTipOfA : ContactKind::kTipOfB, v, f);
    contact.triangleA = tips.triangleOf(tip.face);
    contact.triangleB = faces.triangleOf(f);
    contacts_.push_back(ofA ? contact : reversed(contact, place_));
  }

  void edgeAcrossEdge(std::uint32_t idA, std::uint32_t idB) {
    const PlacedEdge a(pair_.a, idA, &place_), b(pair_.b, idB, nullptr);
    const Vec3 area = a.way.cross(b.way), offset = b.start - a.start;
    const double areaSize = area.norm();
    if (areaSize <= kParallelSine * a.length * b.length) return;
    const double inverse = 1 / areaSize;
    const Vec3 normal = area * std::copysign(inverse, area.dot(b.edge.outward.cast<double>()));
    const double gap = -normal.dot(offset);
    const Leeway leeway = window_.leewayAt(gap);
    if (gap < lowest_ || !Surface::leads(b.edge, normal, leeway) ||
        !Surface::leads(a.edge, -(place_.rotation.transpose() * normal), leeway)) {
      return;
    }

    const Vec3 dual = area * (inverse * inverse);
    Passing passing{0, 0, b.way.cross(dual), a.way.cross(dual)};
    passing.shareA = passing.gradientA.dot(offset);
    passing.shareB = passing.gradientB.dot(offset);
    const View& view = step_.ofA;
    const Vec3 near = a.length < b.length ? a.at(passing.shareA) : b.at(passing.shareB);
    const Vec3 curve = view.curveAt(near), chord = view.velocity.at(near) + curve;
    const Vec3 push = view.push.at(near);
    // As A's edge tilts, the point at which they pass slides to where it has risen or sunk more.
    const double tilt = normal.dot(view.velocity.turn.cross(a.way));
    const double slideA = passing.gradientA.dot(chord), slideB = passing.gradientB.dot(chord);
    const GapPath path{gap, normal.dot(view.velocity.at(a.start + passing.shareA * a.way)),
                       normal.dot(curve) - tilt * slideA};
    const std::optional<Moment> moment = findMoment(
        {path, chord, push, normal.dot(push)}, endsOf(a, b, passing), -window_.bound - step_.slop);
    if (!moment || std::min(gap, moment->gap) > window_.reach) return;
    if (gap < -window_.bound) {
      return suspect(
          true, a.at(passing.shareA), normal, -gap,
          place_.rotation * a.edge.outward.cast<double>() + b.edge.outward.cast<double>());
    }
    if (edgesGraze(a, b, {normal, chord, gap, step_.slop}, moment->passingTime)) return;

    // Nearly parallel edges would swing the normal wildly.
    Vec3 swing = -tilt * passing.gradientA;
    const double mostSwing = 4 * view.velocity.turn.squaredNorm();
    if (swing.squaredNorm() > mostSwing) swing *= std::sqrt(mostSwing / swing.squaredNorm());
    const Meeting meeting{a.at(passing.shareA - moment->time * slideA),
                          b.at(passing.shareB - moment->time * slideB), normal, gap, swing};
    Contact& contact = contacts_.emplace_back(linearise(view, meeting, *moment));
    contact.id = contactId(ContactKind::kEdges, idA, idB);
    contact.triangleA = pair_.a.triangleOf(a.edge.face[0]);
    contact.triangleB = pair_.b.triangleOf(b.edge.face[0]);
  }

 private:
  Border endOf(const PlacedEdge& edge, int end, double share, const Vec3& gradient) const {
    const Surface::Vertex& vertex = edge.vertex(end);
    // A ridge that has sunk into a notch passes beyond the ends of both its edges.
    const double leeway = step_.rim + vertex.notch * window_.bound;
    const double spread = vertex.isStraight || !step_.settings.lookAhead ? 0 : kWidestSpread;
    return {(end == 0 ? share : 1 - share) * edge.length + leeway,
            gradient * (end == 0 ? -edge.length : edge.length), spread};
  }

  std::array<Border, 4> endsOf(const PlacedEdge& a, const PlacedEdge& b, const Passing& at) const {
    return {endOf(a, 0, at.shareA, at.gradientA), endOf(a, 1, at.shareA, at.gradientA),
            endOf(b, 0, at.shareB, at.gradientB), endOf(b, 1, at.shareB, at.gradientB)};
  }

  // Whether the lower end of `edge`, which is of A if `ofA`, skims a face of the other edge.
  bool endSkims(const PlacedEdge& edge, bool ofA, const Vec3& faceNormal, const Vec3& origin,
                const Graze& graze) const {
    const int lower = faceNormal.dot(edge.way) > 0 ? 0 : 1;
    if (!graze.onlyClips(faceNormal, faceNormal.dot(edge.at(lower) - origin))) return false;
    const Vec3 down = ofA ? Vec3(-(place_.rotation.transpose() * faceNormal)) : Vec3(-faceNormal);
    return edge.surface.grazes(edge.vertex(lower), down, graze.lean());
  }

  bool edgesGraze(const PlacedEdge& a, const PlacedEdge& b, const Graze& byA, double time) const {
    const Graze byB{-byA.normal, -byA.travel, byA.gap, byA.slop};
    const Vec3 &normal = byA.normal, travel = time * byA.travel;
    for (int k = 0; k < 2; ++k) {
      const Vec3 ofB = pair_.b.normalBeside(b.edge, k);
      const Vec3 ofA = place_.rotation * pair_.a.normalBeside(a.edge, k);
      if ((ofB.dot(normal) < kSameFaceCosine && endSkims(a, true, ofB, b.start - travel, byA)) ||
          (-ofA.dot(normal) < kSameFaceCosine && endSkims(b, false, ofA, a.start + travel, byB))) {
        return true;
      }
    }
    return false;
  }

  // `up` leads from the point out of the other body.
  void suspect(bool ofA, const Vec3& point, const Vec3& up, double depth, const Vec3& outward) {
    // Between flush walls the point stays on the other's surface however deep it is.
    const Vec3 wall = outward - up * up.dot(outward);
    suspects_.push_back({point, point + depth * (up / 2 - 2 * wall), depth, ofA});
  }

  const MeshPair& pair_;
  const Step& step_;
  const Pose& place_;
  const Window& window_;
  double lowest_;
  std::vector<Contact>& contacts_;
  std::vector<Suspect>& suspects_;
};

}  // namespace

void pairFeatures(const MeshPair& pair, const Window& window, double suspectDepth,
                  const simd::FeaturePairs& features, std::vector<Contact>& contacts,
                  std::vector<Suspect>& suspects) {
  FeaturePairer pairer(pair, window, suspectDepth, contacts, suspects);
  for (const auto [tip, face] : features.tipsOfA) pairer.tipOverFace(true, tip, face);
  for (const auto [tip, face] : features.tipsOfB) pairer.tipOverFace(false, tip, face);
  for (const auto [edgeA, edgeB] : features.edges) pairer.edgeAcrossEdge(edgeA, edgeB);
}

}  // namespace octobb::contact
