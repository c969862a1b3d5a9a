#include "contact/rehearsal/rehearsal.h"

#include <algorithm>
#include <iterator>

#include "contact/rehearsal/deflection.h"
#include "contact/rehearsal/path.h"

namespace octobb::contact {
namespace {

// Share of size, and radians. A softer blow and a smaller turn leave too little to look for.
constexpr double kViolentBlow = 0.05;
constexpr double kViolentTumble = 0.05;
// Counts. Each round may send the bodies into something else.
constexpr int kMostRounds = 5;
constexpr std::size_t kAddedInARound = 2;

// A fast turn takes features far from the straight lines that their contacts stand for.
bool loosenIfClear(const Step& step, const ShapePair& shapes, std::vector<Contact>& contacts) {
  const auto travelOf = [&step](const Contact& contact) {
    return contact.closing - contact.normal.dot(step.ofA.push.at(contact.onB));
  };
  double firstStrike = 1;
  for (const Contact& contact : contacts) {
    if (contact.distance <= step.slop) return false;
    if (travelOf(contact) > contact.distance) {
      firstStrike = std::min(firstStrike, contact.distance / travelOf(contact));
    }
  }
  if (firstStrike == 1) return false;
  const double clearance = Path(step, deflected(step, {}), shapes).clearance(firstStrike);
  if (clearance == 0) return false;
  for (Contact& contact : contacts) {
    contact.distance = std::max(contact.distance, travelOf(contact) + clearance / 2);
  }
  return true;
}

// An edge that the bodies only pass stands for a whole plane along their path. Once a blow has
// changed the path, that plane may be in the way where the edge is not.
void turnPassedEdges(const Step& step, const ShapePair& shapes, std::vector<Contact>& contacts) {
  const auto isPassed = [&step](const Contact& contact) {
    return ContactName(contact.id).kind == ContactKind::kEdges && slackOf(contact) > 0 &&
           contact.distance > kDeepOverlap * step.size;
  };
  if (std::none_of(contacts.begin(), contacts.end(), isPassed)) return;
  thread_local std::vector<Contact> others;
  others.clear();
  std::remove_copy_if(contacts.begin(), contacts.end(), std::back_inserter(others), isPassed);
  const std::array<Body, 2> bodies = deflected(step, others);
  if (!isFinite(bodies[0]) || !isFinite(bodies[1])) return;
  const Path path(step, bodies, shapes);
  const auto isInTheWay = [&](const Contact& contact) {
    return isPassed(contact) && path.step().ofA.closingOf(contact) > contact.distance;
  };
  if (std::none_of(contacts.begin(), contacts.end(), isInTheWay)) return;
  shapes.search(path.step(), others);
  for (Contact& contact : contacts) {
    if (!isInTheWay(contact)) continue;
    const auto same = std::find_if(others.begin(), others.end(),
                                   [&](const Contact& other) { return other.id == contact.id; });
    if (same != others.end()) {
      contact = *same;
      contact.closing = step.ofA.closingOf(contact);
    } else {
      contact.distance = path.step().ofA.closingOf(contact) + step.slop;
    }
  }
}

}  // namespace

void rehearse(const Step& step, const ShapePair& shapes, const Findings& findings,
              std::vector<Contact>& contacts) {
  const bool isStruck = blowOf(contacts) > kViolentBlow * step.size;
  const bool tumbles = findings.tumble > kViolentTumble;
  const bool canYield = step.a.inverseMass + step.b.inverseMass > 0;
  if (!(isStruck || tumbles) || !canYield || findings.isTangled) return;
  if (tumbles && loosenIfClear(step, shapes, contacts)) return;
  if (isStruck) turnPassedEdges(step, shapes, contacts);

  thread_local std::vector<Contact> stops;
  for (int round = 0; round < kMostRounds && contacts.size() < kMostContacts; ++round) {
    const std::array<Body, 2> bodies = deflected(step, contacts);
    if (!isFinite(bodies[0]) || !isFinite(bodies[1])) return;
    if (!Path(step, bodies, shapes).findStops(stops)) return;
    std::sort(stops.begin(), stops.end(),
              [](const Contact& x, const Contact& y) { return slackOf(x) < slackOf(y); });
    stops.resize(std::min({stops.size(), kAddedInARound, kMostContacts - contacts.size()}));
    for (Contact& stop : stops) {
      stop.closing = step.ofA.closingOf(stop);
      stop.id = Contact::kUnnamed;
      contacts.push_back(stop);
    }
  }
}

}  // namespace octobb::contact
