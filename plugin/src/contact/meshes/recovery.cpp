#include "contact/meshes/recovery.h"

#include <octobb/contacts.h>
#include <octobb/queries.h>

#include "contact/selection/selection.h"

namespace octobb::contact {
namespace {

// Share of a blow that is remembered a step later. It must outlast the solver's response.
constexpr double kBlowMemory = 0.7;
// Count of steps. Contacts that contradict each other for longer will not sort themselves out.
constexpr int kPatience = 10;
// Multiple of a deep overlap. A pair keeps to a longer way out for as long as it crosses at all.
constexpr double kLongEscape = 3;
// Cosine. A contact that pushes against the way back by more than this is on the far side.
constexpr double kOpposedCosine = -0.5;

auto partingTest(const MeshPair& pair) {
  return [&pair, place = pair.rigidPlace()](const Vec3& shift) {
    const Pose moved{place.rotation, place.position + shift};
    return pair.hasRoom() ? intersectingTriangles(pair.meshOfA, moved, pair.meshOfB, {}).empty()
                          : !collide(pair.meshOfA, moved, pair.meshOfB, {});
  };
}

// The likeliest come first.
std::vector<Vec3> likelyWaysOut(const MeshPair& pair, const std::vector<Crossing>& contour,
                                const std::optional<Vec3>& deepestNormal) {
  std::vector<Vec3> directions;
  if (deepestNormal) directions.push_back(*deepestNormal);
  if (const Vec3 area = areaVector(contour); !area.isZero(0)) {
    directions.push_back(area.normalized());
    if (!pair.a.isSolid || !pair.b.isSolid) directions.emplace_back(-area.normalized());
  }
  for (int k = 0; k < 3; ++k) {
    for (const double sign : {1.0, -1.0}) {
      directions.emplace_back(sign * pair.b.axes.col(k));
      directions.emplace_back(pair.step.ofA.place.rotation * (sign * pair.a.axes.col(k)));
    }
  }
  return directions;
}

// The point of the smaller body that comes out last.
Vec3 hindmostPoint(const MeshPair& pair, const Vec3& direction) {
  const bool ofA = pair.a.size < pair.b.size;
  const Pose& place = pair.step.ofA.place;
  const Vec3 behind = ofA ? Vec3(-(place.rotation.transpose() * direction)) : direction;
  const std::vector<Surface::Vertex>& vertices = (ofA ? pair.a : pair.b).vertices;
  const Vec3& point = std::max_element(vertices.begin(), vertices.end(), [&](auto& x, auto& y) {
                        return behind.dot(x.position) < behind.dot(y.position);
                      })->position;
  return ofA ? place * point : point;
}

void pushOut(const MeshPair& pair, const std::vector<Crossing>& contour, const Escape& escape,
             std::vector<Contact>& candidates) {
  const auto hinders = [&](const Contact& contact) {
    return contact.distance + escape.distance * contact.normal.dot(escape.direction) < 0 ||
           (contact.distance < 0 && !pair.step.settings.lookAhead);
  };
  candidates.erase(std::remove_if(candidates.begin(), candidates.end(), hinders), candidates.end());
  // The others only hold. To push as well would spin the pair, and to let go would let one body
  // slide across the way out and into the other.
  for (Contact& contact : candidates) contact.distance = std::max(0.0, contact.distance);
  const double depth = pair.step.settings.lookAhead
                           ? std::min(escape.distance, kGentleDepth * pair.step.size)
                           : tightened(partingTest(pair), escape, pair.step.rim / 4).distance;
  for (const Crossing& crossing : contour) {
    candidates.push_back(pushAt(pair, crossing, escape.direction, depth));
  }
  if (!pair.step.settings.lookAhead) return;
  // Pushed only where it crosses, a panel would pivot there and swing on through.
  Crossing hindmost = contour[0];
  hindmost.from = hindmostPoint(pair, escape.direction);
  candidates.push_back(pushAt(pair, hindmost, escape.direction, depth));
}

}  // namespace

void Recovery::remember(const Step& step, const std::vector<Contact>& held) {
  Vec3 load = Vec3::Zero();
  double blow = 0;
  for (const Contact& contact : held) {
    load += contact.impulse * contact.normal;
    if (contact.id != Contact::kUnnamed) blow = std::max(blow, -slackOf(contact));
  }
  if (!load.isZero(0)) blow += step.ofA.push.at(step.middle).norm();
  blow_ = std::max({kBlowMemory * blow_, blow, step.settings.jolt});
  // A way back that was kept in a body's frame would turn with it, and lead through the wall.
  if (shallow_ && !load.isZero(0)) wayBack_ = heldAxes_ * load.normalized();
  heldAxes_ = step.b.pose.rotation;
}

void Recovery::review(const MeshPair& pair, const std::vector<Crossing>& contour, double overlap,
                      bool hadContacts, std::vector<Contact>& candidates) {
  const Step& step = pair.step;
  const double deep =
      std::max(2 * step.slop, std::min(kDeepOverlap * step.size, kDeepShareOfWall * step.wall));
  // Where a way out leads through small triangles, the measured overlap says too little.
  shallow_ = overlap < (lastEscape_ > kLongEscape * deep ? step.slop : deep);
  if (shallow_) jammedSteps_ = 0;
  const std::optional<Escape> escape =
      shallow_ || contour.empty() ? std::nullopt
                                  : wayOut(pair, contour, overlap, hadContacts, candidates);
  if (escape) pushOut(pair, contour, *escape, candidates);
  lastEscape_ = escape ? escape->distance : 0;
  if (!escape || firstEscape_ == 0) firstEscape_ = lastEscape_;
  easingOut_ = !shallow_ && (easingOut_ || escape || !hadContacts);
}

std::optional<Escape> Recovery::wayOut(const MeshPair& pair, const std::vector<Crossing>& contour,
                                       double overlap, bool hadContacts,
                                       const std::vector<Contact>& candidates) {
  const Step& step = pair.step;
  const auto deepest =
      std::min_element(candidates.begin(), candidates.end(),
                       [](const Contact& x, const Contact& y) { return x.distance < y.distance; });
  const bool explained = deepest != candidates.end() && deepest->distance < -overlap / 2;
  const bool jammed = irreducibleOverlap(step, candidates, overlap / 10) > overlap / 2;
  jammedSteps_ = jammed ? jammedSteps_ + 1 : 0;
  // Deep contacts hold a load that has pressed in. They would wedge and spin a tangled pair.
  const bool tangled = easingOut_ || (!hadContacts && step.settings.lookAhead);
  const bool trusted = explained && !tangled && jammedSteps_ < (hadContacts ? kPatience : 1);

  const Vec3 wayBack = step.b.pose.rotation.transpose() * wayBack_;
  const double travelled = std::max(blow_, lastEscape_);
  const auto isOnFarSide = [&](const Contact& contact) {
    return contact.distance < overlap && contact.normal.dot(wayBack) < kOpposedCosine;
  };
  const bool pierced =
      travelled > overlap && std::any_of(candidates.begin(), candidates.end(), isOnFarSide);
  if (trusted && !pierced && overlap < kTangledOverlap * step.size) return std::nullopt;

  if (!wayBack.isZero(0)) {
    // A way that keeps growing longer leads further in.
    const double longest = 2 * std::max(blow_, firstEscape_);
    if (auto back = findEscape(partingTest(pair), {wayBack}, overlap / 2, longest)) return back;
  }
  if (trusted && step.settings.lookAhead) return std::nullopt;

  if (!step.settings.lookAhead && !pair.hasRoom()) {
    // A query asks for the depth, so the first way out will not do.
    const Penetration least = penetration(pair.meshOfA, pair.rigidPlace(), pair.meshOfB, {});
    if (least.depth > 0) return Escape{least.direction, least.depth + step.rim / 4};
  }

  const auto directions =
      likelyWaysOut(pair, contour, explained ? std::optional(deepest->normal) : std::nullopt);
  auto escape =
      findEscape(partingTest(pair), directions, overlap / 2, 4 * (pair.a.size + pair.b.size));
  if (escape) wayBack_ = step.b.pose.rotation * escape->direction;
  firstEscape_ = 0;
  return escape;
}

}  // namespace octobb::contact
