#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <octobb/bullet.h>

#include "benchmarks/measure/dice.h"
#include "benchmarks/measure/race.h"
#include "benchmarks/measure/report.h"
#include "benchmarks/sections/sections.h"

namespace octobb::benchmarks {
namespace {

constexpr double kRoomPerBox = 8;   // in volumes of a usual box, which has sides of 1
constexpr double kTopSpeed = 0.05;  // sides a frame
constexpr int kWarmUpFrames = 3;    // Dbvt takes two to find that a box is at rest

struct Crowd {
  const char* name;
  int movingOneIn;
  bool isFlat, hasMixedSizes;
};

constexpr Crowd kCrowds[] = {{"all moving", 1, false, false},
                             {"one in 20 moving", 20, false, false},
                             {"mixed sizes, on a plain", 1, true, true}};

struct DriftingBox {
  btVector3 centre, halfSides, velocity;

  btVector3 low(int frame) const { return centre + btScalar(frame) * velocity - halfSides; }
  btVector3 high(int frame) const { return centre + btScalar(frame) * velocity + halfSides; }
};

std::vector<DriftingBox> scatterBoxes(const Crowd& crowd, int count) {
  const double room = kRoomPerBox * count;
  const Vec3 region = crowd.isFlat ? Vec3(std::sqrt(room / 2), std::sqrt(room / 2), 2)
                                   : Vec3::Constant(std::cbrt(room));
  Dice dice;
  std::vector<DriftingBox> boxes;
  for (int i = 0; i < count; ++i) {
    const double size = !crowd.hasMixedSizes ? 1 : i % 200 == 0 ? 12 : std::exp(dice.any() - 0.3);
    const double speed = i % crowd.movingOneIn == 0 ? kTopSpeed : 0;
    boxes.push_back({toBtVector(region.cwiseProduct(dice.inCube()) / 2),
                     toBtVector(size * (Vec3::Constant(0.5) + 0.15 * dice.inCube())),
                     toBtVector(speed * dice.inCube())});
  }
  return boxes;
}

struct CrowdFigures {
  double fill = INFINITY, frame = INFINITY, bytes = 0;
  int pairs = 0;
};

// Both libraries may list pairs that are only near.
int countTruePairs(btOverlappingPairCache& cache, int frame) {
  int count = 0;
  const btBroadphasePairArray& pairs = cache.getOverlappingPairArray();
  for (int i = 0; i < pairs.size(); ++i) {
    const auto& a = *static_cast<const DriftingBox*>(pairs[i].m_pProxy0->m_clientObject);
    const auto& b = *static_cast<const DriftingBox*>(pairs[i].m_pProxy1->m_clientObject);
    if (TestAabbAgainstAabb2(a.low(frame), a.high(frame), b.low(frame), b.high(frame))) ++count;
  }
  return count;
}

// Dbvt does not free its proxies, and looks through all pairs for each that is destroyed.
void emptyOut(btBroadphaseInterface& phase, const std::vector<btBroadphaseProxy*>& proxies) {
  struct DropAll : btOverlapCallback {
    bool processOverlap(btBroadphasePair& /*pair*/) override { return true; }
  } dropAll;
  phase.getOverlappingPairCache()->processAllOverlappingPairs(&dropAll, nullptr);
  for (btBroadphaseProxy* proxy : proxies) phase.destroyProxy(proxy, nullptr);
}

template <class Phase>
void measureCrowd(std::vector<DriftingBox>& boxes, int frames, CrowdFigures& best) {
  std::vector<btBroadphaseProxy*> proxies;
  proxies.reserve(boxes.size());
  const double heapBefore = heapBytes();
  support::Stopwatch watch;
  Phase phase;
  for (DriftingBox& box : boxes) {
    proxies.push_back(phase.createProxy(box.low(0), box.high(0), BOX_SHAPE_PROXYTYPE, &box,
                                        btBroadphaseProxy::DefaultFilter,
                                        btBroadphaseProxy::AllFilter, nullptr));
  }
  phase.calculateOverlappingPairs(nullptr);
  best.fill = std::min(best.fill, watch.seconds());
  const int last = kWarmUpFrames + frames;
  for (int frame = 1; frame <= last; ++frame) {
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      if (boxes[i].velocity.isZero()) continue;
      phase.setAabb(proxies[i], boxes[i].low(frame), boxes[i].high(frame), nullptr);
    }
    phase.calculateOverlappingPairs(nullptr);
    if (frame == kWarmUpFrames) watch = {};
  }
  best.frame = std::min(best.frame, watch.seconds() / frames);
  best.bytes = (heapBytes() - heapBefore) / double(boxes.size());
  best.pairs = countTruePairs(*phase.getOverlappingPairCache(), last);
  if (std::is_same_v<Phase, btDbvtBroadphase>) emptyOut(phase, proxies);
}

}  // namespace

void raceBroadPhase() {
  printHeading("The broad phase against btDbvtBroadphase",
               "A frame moves the boxes and finds the pairs. Filling adds all boxes and finds the "
               "first pairs. Bytes are heap for each object, with the pair cache.");
  Table table{{"scene", "objects", "frame", "Dbvt", "gain", "fill", "Dbvt", "gain", "bytes", "Dbvt",
               "pairs"}};
  constexpr std::array<int, 3> kSizes[] = {{1'000, 100, 5}, {10'000, 40, 3}, {100'000, 12, 2}};
  for (const Crowd& crowd : kCrowds) {
    for (const auto& [count, frames, rounds] : kSizes) {
      std::vector<DriftingBox> boxes = scatterBoxes(crowd, count);
      CrowdFigures ours, dbvt;
      for (int round = 0; round < rounds; ++round) {
        measureCrowd<OctreeBroadphase>(boxes, frames, ours);
        measureCrowd<btDbvtBroadphase>(boxes, frames, dbvt);
      }
      table.push_back(
          {crowd.name, std::to_string(count), formatTime(ours.frame), formatTime(dbvt.frame),
           formatGain(dbvt.frame, ours.frame), formatTime(ours.fill), formatTime(dbvt.fill),
           formatGain(dbvt.fill, ours.fill), format("%.0f", ours.bytes), format("%.0f", dbvt.bytes),
           ours.pairs == dbvt.pairs ? format("%d in both", ours.pairs)
                                    : format("%d, Dbvt %d (DIFFERS)", ours.pairs, dbvt.pairs)});
    }
  }
  printMarkdown(table);
}

}  // namespace octobb::benchmarks
