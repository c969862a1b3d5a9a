#include "algorithms/ahead_pass.h"

#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>

#include <algorithm>
#include <limits>

#include "algorithms/contact_algorithm.h"

namespace octobb::adapter {
namespace {

// Count of jobs. The solver has pushed their states out of the cache since the last step.
constexpr std::size_t kFetchedAhead = 2;

bool mayBeOurs(const btCollisionObject& object) {
  const btCollisionShape& shape = *object.getCollisionShape();
  return shape.isConcave() || shape.isCompound();
}

btCollisionObjectWrapper wholeOf(const btCollisionObject& object) {
  return {nullptr, object.getCollisionShape(), &object, object.getWorldTransform(), -1, -1};
}

int placeIfMoving(const btCollisionObject& object) {
  return object.isStaticOrKinematicObject() ? -1 : object.getWorldArrayIndex();
}

}  // namespace

void AheadPass::run(btBroadphasePairArray& pairs, btDispatcher* dispatcher,
                    const btDispatcherInfo& info) {
  // A program's own near callback may skip any pair, so its pairs are computed as they come.
  const auto* stock = dynamic_cast<const btCollisionDispatcher*>(dispatcher);
  if (stock == nullptr || stock->getNearCallback() != btCollisionDispatcher::defaultNearCallback ||
      info.m_dispatchFunc != btDispatcherInfo::DISPATCH_DISCRETE) {
    return;
  }
  jobs_.clear();
  for (int i = 0; i < pairs.size(); ++i) {
    const auto& a = *static_cast<const btCollisionObject*>(pairs[i].m_pProxy0->m_clientObject);
    const auto& b = *static_cast<const btCollisionObject*>(pairs[i].m_pProxy1->m_clientObject);
    if (!mayBeOurs(a) && !mayBeOurs(b)) continue;
    btCollisionAlgorithm*& algorithm = pairs[i].m_algorithm;
    const bool isOurs = algorithm != nullptr ? dynamic_cast<PairAlgorithm*>(algorithm) != nullptr
                                             : holdsMesh(*a.getCollisionShape()) ||
                                                   holdsMesh(*b.getCollisionShape());
    if (!isOurs || !dispatcher->needsCollision(&a, &b)) continue;
    const btCollisionObjectWrapper first = wholeOf(a), second = wholeOf(b);
    if (algorithm == nullptr) {
      algorithm = dispatcher->findAlgorithm(&first, &second, nullptr, BT_CONTACT_POINT_ALGORITHMS);
    }
    // A program may have left out registerAlgorithms().
    if (auto* own = dynamic_cast<PairAlgorithm*>(algorithm))
      own->gatherAhead(first, second, info, jobs_);
  }
  if (jobs_.empty()) return;
  compute();
  passOnBlows();
}

void AheadPass::compute() {
  costs_.clear();
  for (ContactAlgorithm* algorithm : jobs_) costs_.push_back(algorithm->lastCost());
  outcomes_.resize(jobs_.size());
  balancer_.run(costs_, [this](std::size_t i) {
    if (i + kFetchedAhead < jobs_.size()) jobs_[i + kFetchedAhead]->prefetchState();
    jobs_[i]->compute();
    const ContactJob& job = jobs_[i]->job();
    const double blow = job.generator().blow();
    outcomes_[i] = {{placeIfMoving(job.object(0)), placeIfMoving(job.object(1))},
                    blow > job.generator().slop() ? blow : 0,
                    job.looksAhead() ? std::max(blow, job.generator().safeJolt())
                                     : std::numeric_limits<double>::infinity()};
  });
  for (std::size_t i = 0; i < jobs_.size(); ++i) jobs_[i]->lastCost() = costs_[i];
}

// A pair looks only as far as its own bodies move, so a resting part that is struck in this step
// could be driven through a wall that it never looked at.
void AheadPass::passOnBlows() {
  jolts_.clear();
  for (const Outcome& outcome : outcomes_) {
    for (const int index : outcome.movers) {
      if (index < 0 || outcome.blow == 0) continue;
      jolts_.resize(std::max(jolts_.size(), static_cast<std::size_t>(index) + 1));
      jolts_[index] = std::max(jolts_[index], outcome.blow);
    }
  }
  if (jolts_.empty()) return;
  const auto joltOf = [this](std::size_t index) {
    return index < jolts_.size() ? jolts_[index] : 0;
  };
  jolted_.clear();
  costs_.clear();
  for (std::size_t i = 0; i < jobs_.size(); ++i) {
    const Outcome& outcome = outcomes_[i];
    const double jolt = std::max(joltOf(outcome.movers[0]), joltOf(outcome.movers[1]));
    if (!(jolt > outcome.foreseen)) continue;
    jolted_.emplace_back(jobs_[i], jolt);
    costs_.push_back(jobs_[i]->lastCost());
  }
  balancer_.run(costs_,
                [this](std::size_t i) { jolted_[i].first->job().allowForJolt(jolted_[i].second); });
}

}  // namespace octobb::adapter
