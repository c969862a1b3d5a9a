#pragma once

#include <BulletCollision/BroadphaseCollision/btBroadphaseProxy.h>
#include <BulletCollision/BroadphaseCollision/btOverlappingPairCache.h>

#include <chrono>
#include <vector>

namespace octobb::adapter {

class ContactAlgorithm;

/// Computes the contacts of all mesh pairs on all cores, just before the dispatcher's own pass,
/// which then only writes them out, in Bullet's order. Results do not depend on the threads.
class AheadPass {
 public:
  void run(btBroadphasePairArray& pairs, btDispatcher* dispatcher, const btDispatcherInfo& info);

 private:
  void compute();
  void passOnBlows();

  std::vector<ContactAlgorithm*> jobs_;
  std::vector<double> jolts_;  // by the objects' places in the world
  std::chrono::steady_clock::duration lastWork_{};
};

}  // namespace octobb::adapter
