#include "contact/generator.h"

#include "contact/rehearsal/rehearsal.h"
#include "contact/selection/selection.h"

namespace octobb::contact {

void Generator::update(const Shape& shapeA, const Body& a, const MeshSurface& shapeB, const Body& b,
                       const Settings& settings) {
  forgetIfReplaced(shapeA, shapeB);
  const Step step(a, extentOf(shapeA), b, extentOf(*shapeB.surface), settings);
  // A body that has been lost to NaN must not take its neighbours with it.
  if (!isFinite(a) || !isFinite(b) || !(step.size > 0)) return contacts_.clear();
  slop_ = step.slop;

  thread_local std::vector<Contact> candidates;
  candidates.clear();
  const Findings findings = search(step, shapeA, shapeB, candidates);
  safeJolt_ = std::max(findings.reach, kDeepShareOfWall * step.wall);
  chooseContacts(step, candidates, findings.reach, findings.overlap, contacts_);
  if (!settings.lookAhead) return;
  allowForExcessSpin(step, contacts_);
  rehearse(step, {shapeA, shapeB}, findings, contacts_);
  creep_.track(step, contacts_);
  keepUpHeavyLoad(step, contacts_);
  orderByLoad(contacts_);
}

void Generator::forget() {
  contacts_.clear();
  creep_ = {};
  serialA_ = serialB_ = 0;
}

// Features are named by their place in a surface, so nothing that names them outlasts it.
void Generator::forgetIfReplaced(const Shape& shapeA, const MeshSurface& shapeB) {
  const auto* meshA = std::get_if<MeshSurface>(&shapeA);
  const std::uint64_t serialA = meshA != nullptr ? meshA->surface->serial : 0;
  if (serialA == serialA_ && shapeB.surface->serial == serialB_) return;
  serialA_ = serialA;
  serialB_ = shapeB.surface->serial;
  meshSearch_.forget();
  watchedRadius_ = -1;
  for (Contact& contact : contacts_) contact.id = Contact::kUnnamed;
}

Findings Generator::search(const Step& step, const Shape& shapeA, const MeshSurface& shapeB,
                           std::vector<Contact>& candidates) {
  if (const auto* mesh = std::get_if<MeshSurface>(&shapeA)) {
    return meshSearch_.run(step, *mesh, shapeB, contacts_, candidates);
  }
  if (const auto* ground = std::get_if<HalfSpace>(&shapeA)) {
    return searchHalfSpace(step, *ground, shapeB, candidates);
  }
  const Convex& convex = *std::get<const Convex*>(shapeA);
  const Vec3 centre = step.ofA.place * convex.centre;
  const bool unwatched = (centre - watchedCentre_).norm() > watchedRadius_;
  const Findings findings = searchConvex(step, convex, shapeB, unwatched, candidates);
  watchedCentre_ = centre;
  watchedRadius_ = findings.overlap > kDeepOverlap * step.size ? -1 : 2 * findings.reach;
  return findings;
}

}  // namespace octobb::contact
