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
    auto* algorithm = dynamic_cast<PairAlgorithm*>(pairs[i].m_algorithm);
    if (algorithm != nullptr && dispatcher->needsCollision(&a, &b)) {
      algorithm->gatherAhead(wholeOf(a), wholeOf(b), info, jobs_);
    }
  }
  if (!jobs_.empty()) compute();
}

void AheadPass::compute() {
  const std::size_t mostTasks = lastWork_ < kWorthSharing ? 1 : kTasksPerThread * threadCount();
  const std::size_t tasks = std::min(jobs_.size(), mostTasks);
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

}  // namespace octobb::adapter
