#include "octree/octree.h"

#include <gtest/gtest.h>
#include <octobb/simd.h>

#include <cmath>

#include "plugin/octree/random_boxes.h"

namespace octobb::octree {
namespace {

std::vector<IdPair> pairsOf(const Octree& tree) {
  std::vector<IdPair> pairs;
  tree.findPairs([&](const Id* ids, const Id* partners, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) pairs.emplace_back(std::minmax(ids[i], partners[i]));
  });
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

template <class Predicate>
std::vector<Id> idsWhere(const std::vector<Bounds>& boxes, const Predicate& wanted) {
  std::vector<Id> ids;
  for (Id id = 0; id < boxes.size(); ++id) {
    if (!boxes[id].isEmpty() && wanted(boxes[id])) ids.push_back(id);
  }
  return ids;
}

// Exact for small whole numbers: equal quotients of them round alike.
bool segmentMeets(const Vec3& from, const Vec3& to, double half, const Bounds& box) {
  double enter = 0;
  double leave = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const double lo = box.lo[axis] - half - from[axis];
    const double hi = box.hi[axis] + half - from[axis];
    const double step = to[axis] - from[axis];
    if (step == 0 && (lo > 0 || hi < 0)) return false;
    if (step == 0) continue;
    enter = std::max(enter, std::min(lo / step, hi / step));
    leave = std::min(leave, std::max(lo / step, hi / step));
  }
  return enter <= leave;
}

struct Shape {
  int depth = 0;
  std::size_t listings = 0;
  std::size_t fullestLeaf = 0;
};

void measure(const Cell& cell, int depth, Shape& shape) {
  shape.depth = std::max(shape.depth, depth);
  shape.listings += cell.list.size();
  shape.fullestLeaf = std::max(shape.fullestLeaf, cell.list.size());
  if (cell.isLeaf()) return;
  for (const Cell& child : *cell.children) measure(child, depth + 1, shape);
}

Shape shapeOf(const Octree& tree) {
  Shape shape;
  measure(tree.root(), 0, shape);
  return shape;
}

std::vector<Bounds> someBoxes(RandomBoxes& random, int count) {
  std::vector<Bounds> boxes(count);
  for (Bounds& box : boxes) box = random.next();
  return boxes;
}

class OctreeSettings : public testing::TestWithParam<Setting> {
 protected:
  void TearDown() override { setSimdTarget(""); }
};

TEST_P(OctreeSettings, PairsAndBoxQueriesMatchBruteForceOnEveryTarget) {
  RandomBoxes random(1);
  const std::vector<Bounds> boxes = someBoxes(random, 700);
  for (const std::string& target : simdTargets()) {
    SCOPED_TRACE(target);
    setSimdTarget(target);
    Octree tree(GetParam().options);
    tree.rebuild(boxes);
    EXPECT_EQ(pairsOf(tree), brutePairs(boxes));
    for (const Bounds& query : someBoxes(random, 100)) {
      IdList found;
      tree.findOverlapping(query, found);
      ASSERT_EQ(sorted(found),
                idsWhere(boxes, [&](auto& box) { return bruteOverlap(box, query); }));
    }
  }
}

TEST_P(OctreeSettings, SweepsMatchBruteForceOnEveryTarget) {
  RandomBoxes random(2);
  std::vector<Bounds> boxes = someBoxes(random, 700);
  const auto point = [&] {
    return Vec3{random.below(40) - 20.0, random.below(40) - 20.0, random.below(40) - 20.0};
  };
  for (const std::string& target : simdTargets()) {
    SCOPED_TRACE(target);
    setSimdTarget(target);
    Octree tree(GetParam().options);
    tree.rebuild(boxes);
    for (int i = 0; i < 400; ++i) {
      const Vec3 from = point();
      Vec3 to = point();
      // Some run along faces or edges, and some have no length.
      for (int axis = 0; axis < i % 4; ++axis) to[axis] = from[axis];
      const double half = i % 3;
      IdList found;
      tree.findSwept(Sweep(from, to, Vec3::Constant(-half), Vec3::Constant(half)), found);
      ASSERT_EQ(sorted(found),
                idsWhere(boxes, [&](auto& box) { return segmentMeets(from, to, half, box); }));
    }
  }
}

TEST_P(OctreeSettings, PlacingReportsTheNewNeighboursOnEveryTarget) {
  for (const std::string& target : simdTargets()) {
    SCOPED_TRACE(target);
    setSimdTarget(target);
    RandomBoxes random(3);
    Octree tree(GetParam().options);
    std::vector<Bounds> boxes(600, Bounds::empty());
    for (int i = 0; i < 2000; ++i) {
      const Id id = random.below(600);
      const Bounds before = std::exchange(boxes[id], Bounds::empty());
      const Bounds after = random.below(8) == 0 ? Bounds::empty() : random.next();
      IdList met;
      tree.place(id, after, &met);
      ASSERT_EQ(sorted(met), idsWhere(boxes, [&](const Bounds& box) {
                  return bruteOverlap(box, after) && !bruteOverlap(box, before);
                }));
      boxes[id] = after;
      if (i % 500 == 0) tree.tidy();
    }
    EXPECT_EQ(pairsOf(tree), brutePairs(boxes));
  }
}

TEST_P(OctreeSettings, LeafCellsFillTheBoxAroundTheObjects) {
  std::vector<Bounds> boxes;
  boxes.reserve(512);
  for (int i = 0; i < 512; ++i) boxes.push_back(boxAt(i & 7, i >> 3 & 7, i >> 6, 0.25f));
  Octree tree(GetParam().options);
  tree.rebuild(boxes);
  double volume = 0;
  for (const Box& cell : tree.leafCells()) volume += cell.volume();
  EXPECT_GT(tree.leafCells().size(), 3u);
  EXPECT_NEAR(volume, std::pow(7.5, 3), 1e-3);
}

INSTANTIATE_TEST_SUITE_P(, OctreeSettings, testing::ValuesIn(settings()),
                         testing::PrintToStringParamName());

TEST(PaperOctree, SplitsIntoEightEqualCellsOnlyAboveFmax) {
  std::vector<Bounds> boxes{boxAt(1, 1, 1, 1), boxAt(7, 7, 7, 1), boxAt(1, 7, 1, 1)};
  Octree tree(OctreeOptions::paper());
  tree.rebuild(boxes);
  EXPECT_EQ(tree.leafCells().size(), 1u);

  tree.place(3, boxAt(2, 1, 1, 1));
  tree.tidy();
  ASSERT_EQ(tree.leafCells().size(), 8u);
  for (const Box& cell : tree.leafCells()) EXPECT_EQ(cell.sizes(), Vec3(4, 4, 4));
}

TEST(PaperOctree, StopsWhereASplitLeavesFUnchanged) {
  Octree tree(OctreeOptions::paper());
  tree.rebuild(std::vector<Bounds>(10, boxAt(0, 0, 0, 1)));
  EXPECT_EQ(shapeOf(tree).depth, 1);
  EXPECT_EQ(shapeOf(tree).listings, 80u);
}

TEST(PaperOctree, ADenseHeapIsListedABoundedNumberOfTimes) {
  RandomBoxes random(5);
  const auto anywhere = [&] { return float(random.below(10000)) / 5000; };
  std::vector<Bounds> boxes(200);
  for (Bounds& box : boxes) box = boxAt(anywhere(), anywhere(), anywhere(), 0.5f);
  Octree tree(OctreeOptions::paper());
  tree.rebuild(boxes);
  EXPECT_LE(shapeOf(tree).listings, 2048 * boxes.size());
  EXPECT_EQ(pairsOf(tree), brutePairs(boxes));
}

TEST(Octree, RefusesANegativeFmax) { EXPECT_THROW(Octree({-1}), std::invalid_argument); }

TEST(Octree, NeitherAPlaneNorFarClustersStopTheSplitting) {
  std::vector<Bounds> boxes{Bounds::everything()};
  for (int i = 0; i < 4096; ++i) {
    boxes.push_back(boxAt((i & 7) + 1e6f * (i >> 9), i >> 3 & 7, i >> 6 & 7, 0.55f));
  }
  Octree tree({});
  tree.rebuild(boxes);
  EXPECT_LE(shapeOf(tree).fullestLeaf, std::size_t(OctreeOptions().fmax));
  EXPECT_LT(shapeOf(tree).listings, 4 * boxes.size());
}

TEST(Octree, AHeapOfEqualBoxesIsListedOnce) {
  Octree tree({});
  for (Id id = 0; id < 1000; ++id) tree.place(id, boxAt(0, 0, 0, 1));
  EXPECT_EQ(shapeOf(tree).listings, 1000u);
}

TEST(Octree, StaysShallowWhenObjectsArriveInOrderAndShrinksWhenTheyGo) {
  Octree tree({8});
  for (Id id = 0; id < 20000; ++id) tree.place(id, boxAt(float(id), 0, 0, 0.4f));
  EXPECT_LT(shapeOf(tree).depth, 40);
  for (Id id = 5; id < 20000; ++id) tree.place(id, Bounds::empty());
  tree.tidy();
  EXPECT_EQ(shapeOf(tree).depth, 0);
}

TEST(Bounds, EncloseRoundsOutwardsAtEveryScale) {
  for (const double x : {0.0, 1e-50, 0.1, -0.1, 1e6 + 0.01, -123456789.123, 1e29}) {
    const Bounds box = enclose(Vec3::Constant(x), Vec3::Constant(x));
    EXPECT_LT(box.lo.x(), x);
    EXPECT_GT(box.hi.x(), x);
  }
  EXPECT_TRUE(enclose(Vec3(0, NAN, 0), Vec3(1, 1, 1)).sanitised().isEmpty());
  const Bounds all = enclose(Vec3::Constant(-1e300), Vec3::Constant(INFINITY)).sanitised();
  EXPECT_TRUE(all.fits(Bounds::everything(), 0));
}

}  // namespace
}  // namespace octobb::octree
