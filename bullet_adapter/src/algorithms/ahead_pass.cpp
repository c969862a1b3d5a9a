#include "algorithms/ahead_pass.h"

#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <octobb/parallel.h>

#include <atomic>

#include "algorithms/contact_algorithm.h"

namespace octobb::adapter {
namespace {

using Clock = std::chrono::steady_clock;

// Less work than this is done before another thread has woken up.
constexpr std::chrono::microseconds kWorthSharing(100);
// Count. Few enough for tasks to cost nothing, and enough to even out unequal pairs.
constexpr std::size_t kTasksPerThread = 16;

bool mayBeOurs(const btCollisionObject& object) {
  const btCollisionShape& shape = *object.getCollisionShape();
  return shape.isConcave() || shape.isCompound();
}

btCollisionObjectWrapper wholeOf(const btCollisionObject& object) {
  return {nullptr, object.getCollisionShape(), &object, object.getWorldTransform(), -1, -1};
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
  const bool isShared = jobs_.size() > 1 && lastWork_ >= kWorthSharing;
  const std::size_t tasks = isShared ? std::min(jobs_.size(), kTasksPerThread * threadCount()) : 1;
  std::atomic<Clock::rep> work{0};
  const auto task = [&](std::size_t index) {
    const Clock::time_point start = Clock::now();
    const std::size_t end = (index + 1) * jobs_.size() / tasks;
    for (std::size_t i = index * jobs_.size() / tasks; i < end; ++i) jobs_[i]->compute();
    work += (Clock::now() - start).count();
  };
  parallelFor(tasks, std::cref(task));
  lastWork_ = Clock::duration(work);
}

// A pair looks only as far as its own bodies move, so a resting part that is struck in this step
// could be driven through a wall that it never looked at.
void AheadPass::passOnBlows() {
  jolts_.clear();
  for (ContactAlgorithm* algorithm : jobs_) {
    const ContactJob& job = algorithm->job();
    const double blow = job.generator().blow();
    for (int side = 0; side < 2 && blow > job.generator().slop(); ++side) {
      const int index = job.object(side).getWorldArrayIndex();
      if (index < 0 || job.object(side).isStaticOrKinematicObject()) continue;
      jolts_.resize(std::max(jolts_.size(), static_cast<std::size_t>(index) + 1));
      jolts_[index] = std::max(jolts_[index], blow);
    }
  }
  if (jolts_.empty()) return;
  const auto joltOf = [this](const btCollisionObject& object) {
    const auto index = static_cast<std::size_t>(object.getWorldArrayIndex());
    return index < jolts_.size() ? jolts_[index] : 0;
  };
  for (ContactAlgorithm* algorithm : jobs_) {
    ContactJob& job = algorithm->job();
    const double jolt = std::max(joltOf(job.object(0)), joltOf(job.object(1)));
    const bool isUnseen = jolt > job.generator().safeJolt() && jolt > job.generator().blow();
    if (isUnseen && job.looksAhead()) job.allowForJolt(jolt);
  }
}

}  // namespace octobb::adapter
