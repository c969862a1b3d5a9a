// Threads, broad phases and trees change the time that a step takes, and not its result.
#include <atomic>
#include <thread>

#include "bullet_adapter/test_world.h"

namespace octobb::test {
namespace {

// Where a heap of rings, boxes, balls and compounds has come to, in a bowl.
std::vector<Vec3> heap(btBroadphaseInterface* broadphase = nullptr,
                       TreeSplit split = TreeSplit::kDynamic, double spacing = 0) {
  World w(Engine::kOctobb, broadphase);
  const double depth = spacing > 0 ? 0 : 0.3;
  w.add(w.shapeOf(gridShape(20, 20,
                            [depth](double row, double column) -> Vec3 {
                              const Vec3 level(row / 2 - 5, column / 2 - 5, 0);
                              return level + Vec3(0, 0, depth * level.squaredNorm());
                            }),
                  Form::kBvh));
  auto* compound = w.make<btCompoundShape>();
  compound->addChildShape(toBtTransform({}), w.shapeOf(cubeShape(0.2), Form::kGImpact));
  btCollisionShape* const shapes[] = {w.make<MeshShape>(torusShape(0.2, 0.05, 8).mesh(split)),
                                      w.make<btSphereShape>(btScalar(0.1)), compound,
                                      w.make<btBoxShape>(bt(0.1, 0.1, 0.1))};
  Random random(1);
  std::vector<btRigidBody*> bodies;
  for (int i = 0; i < 32; ++i) {
    const int row = i / 8;
    const Pose pose = spacing > 0 ? at(spacing * (i % 8 - 4), spacing * row, 0.2)
                                  : at(0, 0, 0.5 + 0.3 * i) * random.pose(0.3);
    bodies.push_back(&w.add(shapes[i % 4], 1, pose));
    if (spacing > 0 && i % 4 == 0) bodies.push_back(&w.add(shapes[0], 1, at(0, 0, 0.2) * pose));
  }
  w.run(1.5);
  std::vector<Vec3> places;
  places.reserve(bodies.size());
  for (const btRigidBody* body : bodies) places.push_back(placeOf(*body));
  return places;
}

void onThreads(int count, const std::function<void(int)>& work) {
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (int i = 0; i < count; ++i) threads.emplace_back(work, i);
  for (std::thread& thread : threads) thread.join();
}

class SameResults : public testing::Test {
 protected:
  SameResults() { setThreadCount(1); }
  ~SameResults() override {
    setParallelFor({});
    setThreadCount(0);
  }
};

TEST_F(SameResults, OnAPoolOfAnySize) {
  const std::vector<Vec3> alone = heap();
  for (const int count : {1, 2, 4}) {
    setThreadCount(count);
    EXPECT_EQ(heap(), alone) << count;
  }
}

TEST_F(SameResults, OnAProgramsOwnThreads) {
  const std::vector<Vec3> alone = heap();
  int calls = 0;
  setParallelFor([&calls](std::size_t count, const std::function<void(std::size_t)>& task) {
    ++calls;
    std::atomic<std::size_t> next{0};
    onThreads(3, [&](int /*thread*/) {
      for (std::size_t i = next++; i < count; i = next++) task(count - 1 - i);
    });
  });
  EXPECT_EQ(heap(), alone);
  EXPECT_GT(calls, 0);
}

TEST_F(SameResults, InWorldsOnDifferentThreads) {
  std::array<std::vector<Vec3>, 2> places;
  onThreads(2, [&](int i) { places[i] = heap(); });
  EXPECT_EQ(places[0], places[1]);
}

TEST_F(SameResults, ForTheFirstQueriesOfEightThreads) {
  World w;
  btCollisionShape *ring = w.shapeOf(torusShape(1, 0.3, 8)), *cube = w.shapeOf(cubeShape(1));
  const auto ask = [&] {
    const Mesh &a = static_cast<MeshShape*>(ring)->mesh(),
               &b = static_cast<MeshShape*>(cube)->mesh();
    Random random(1);
    std::vector<double> answers;
    for (int i = 0; i < 1000; ++i) {
      const Pose pose = random.pose(2);
      answers.push_back(distance(a, pose, b, {}).value);
      if (i % 20 != 0) continue;
      for (const Contact& contact : contacts(a, pose, b, {}, 0.1))
        answers.push_back(contact.distance);
    }
    return answers;
  };
  std::array<std::vector<double>, 8> answers;
  onThreads(8, [&](int i) { answers[i] = ask(); });
  const std::vector<double> alone = ask();
  for (const std::vector<double>& answer : answers) EXPECT_EQ(answer, alone);
}

// Broad phases order their pairs differently, which a heap would magnify, so these bodies lie
// apart.
TEST_F(SameResults, UnderEitherBroadPhaseAndWithThePapersSettings) {
  const std::vector<Vec3> usual = heap(nullptr, TreeSplit::kDynamic, 0.7);
  for (const std::vector<Vec3>& places :
       {heap(new btDbvtBroadphase, TreeSplit::kDynamic, 0.7),
        heap(new OctreeBroadphase(nullptr, OctreeOptions::paper()), TreeSplit::kPaper, 0.7),
        heap(new OctreeBroadphase(nullptr, OctreeOptions::paper()), TreeSplit::kBinary, 0.7)}) {
    for (std::size_t i = 0; i < usual.size(); ++i) {
      EXPECT_NEAR(places[i].z(), usual[i].z(), 1e-3) << i;
      EXPECT_LT((places[i] - usual[i]).norm(), 0.01) << i;
    }
  }
}

}  // namespace
}  // namespace octobb::test
