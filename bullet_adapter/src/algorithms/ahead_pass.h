#pragma once

#include <BulletCollision/BroadphaseCollision/btBroadphaseProxy.h>
#include <BulletCollision/BroadphaseCollision/btOverlappingPairCache.h>

#include <array>
#include <vector>

#include "parallel/balancer.h"

namespace octobb::adapter {

class ContactAlgorithm;

/// Computes the contacts of all mesh pairs on all cores, just before the dispatcher's own pass,
/// which then only writes them out, in Bullet's order. Results do not depend on the threads.
class AheadPass {
 public:
  void run(btBroadphasePairArray& pairs, btDispatcher* dispatcher, const btDispatcherInfo& info);

 private:
  /// What a job tells the others. It is kept apart from the job, which is in another core's cache.
  struct Outcome {
    std::array<int, 2> movers;  // the places in the world of the bodies that move, or -1
    double blow;                // zero unless it can be felt
    double foreseen;            // the largest jolt that its contacts allow for
  };

  void compute();
  void passOnBlows();

  std::vector<ContactAlgorithm*> jobs_;
  std::vector<float> costs_;
  std::vector<Outcome> outcomes_;
  std::vector<double> jolts_;                                 // by the objects' places in the world
  std::vector<std::pair<ContactAlgorithm*, double>> jolted_;  // with their jolts
  Balancer balancer_;
};

}  // namespace octobb::adapter
