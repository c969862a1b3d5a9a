#include "contact/meshes/shielding.h"

#include <algorithm>

#include "contact/motion/shield.h"
#include "contact/surface/near_leaves.h"

namespace octobb::contact {
namespace {

// One mesh that comes down on the other, the ground. All is in the ground's frame.
class Lander {
 public:
  Lander(const MeshPair& pair, const Window& window, bool isA)
      : step_(pair.step),
        window_(window),
        view_(isA ? pair.step.ofA : pair.ofB),
        own_(isA ? pair.a : pair.b),
        ground_(isA ? pair.b : pair.a),
        isA_(isA) {}

  void dropShielded(std::vector<Contact>& candidates) const {
    thread_local std::vector<Landing> landings;
    landings.clear();
    for (const Contact& contact : candidates) {
      const ContactName name(contact.id);
      if (!isOwnTip(name) || !contact.holdsToEnd) continue;
      landings.emplace_back(name.first, name.second, contact, step_.size);
    }
    const std::optional<Shield> shield =
        findShield(ground_, step_.slop, landings,
                   [&](const Shield& plane, const std::vector<std::uint32_t>& landed) {
                     return isWorthProving(plane, candidates) && !anyTipEscapes(plane, landed);
                   });
    if (!shield) return;
    const auto isHidden = [&](const Contact& contact) { return hides(*shield, contact); };
    candidates.erase(std::remove_if(candidates.begin(), candidates.end(), isHidden),
                     candidates.end());
  }

 private:
  bool isOwnTip(const ContactName& name) const {
    return name.kind == (isA_ ? ContactKind::kTipOfA : ContactKind::kTipOfB);
  }

  bool hides(const Shield& shield, const Contact& contact) const {
    const ContactName name(contact.id);
    if (name.kind == ContactKind::kOther) return false;
    if (name.kind == ContactKind::kEdges) return shield.hidesEdge(isA_ ? name.second : name.first);
    return isOwnTip(name) ? shield.hidesFace(name.second) : shield.hidesVertex(name.first);
  }

  // In a fit, the candidates alone show that the mesh reaches through the plane.
  bool isWorthProving(const Shield& shield, const std::vector<Contact>& candidates) const {
    const double lowest = -window_.bound - view_.mover.coasting.turn.norm() * own_.size;
    const auto isThrough = [&](const Contact& contact) {
      return shield.heightOf(isA_ ? contact.onA : view_.place * contact.onB) < lowest;
    };
    const auto isHidden = [&](const Contact& contact) { return hides(shield, contact); };
    return std::none_of(candidates.begin(), candidates.end(), isThrough) &&
           std::any_of(candidates.begin(), candidates.end(), isHidden);
  }

  // Whether a tip that a whole plane would stop has no contact that does.
  bool anyTipEscapes(const Shield& shield, const std::vector<std::uint32_t>& landed) const {
    const Vec3 ownUp = view_.place.rotation.transpose() * shield.up();
    const auto escapes = [&](std::uint32_t id, const Surface::Vertex& tip) {
      const Vec3 point = view_.place * tip.position;
      const double now = shield.heightOf(point), last = now + shield.up().dot(view_.chordAt(point));
      return std::min(now, last) <= window_.reach &&
             own_.leads(tip, -ownUp, window_.leewayAt(now)) &&
             !std::binary_search(landed.begin(), landed.end(), id);
    };
    const double travel = view_.velocity.mostWithin(view_.place * own_.centre, own_.size);
    const double level = window_.reach + travel - shield.heightOf(view_.place.position);
    return anyTipNearOrBelow(own_, ownUp, level, escapes);
  }

  const Step& step_;
  const Window& window_;
  const View& view_;
  const Surface &own_, &ground_;
  bool isA_;
};

}  // namespace

void dropShieldedContacts(const MeshPair& pair, const Window& window,
                          std::vector<Contact>& candidates) {
  // What moves by less only grazes, and the graze rule is enough.
  if (pair.step.ofA.velocity.mostWithin(pair.step.middle, pair.step.size) <= pair.step.slop) return;
  for (const bool isA : {true, false}) Lander(pair, window, isA).dropShielded(candidates);
}

}  // namespace octobb::contact
