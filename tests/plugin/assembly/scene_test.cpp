#include <gtest/gtest.h>
#include <octobb/parallel.h>
#include <octobb/queries.h>
#include <octobb/scene.h>

#include <cmath>
#include <limits>
#include <random>
#include <thread>
#include <tuple>

#include "scenes/parts/solids.h"

namespace octobb {
namespace {

Mesh sceneCube(double side = 1) { return parts::box(Vec3::Constant(side)); }

Pose shiftedBy(double x, double y = 0, double z = 0) { return {Mat3::Identity(), {x, y, z}}; }

// Rings, rods and cubes of about `size`, thrown into a room around `centre`.
class Jumble {
 public:
  explicit Jumble(double size = 1, const Vec3& centre = Vec3::Zero())
      : size_(size),
        centre_(centre),
        meshes_{parts::torus(size, size / 5, 8), parts::box(size * Vec3(4, 0.2, 0.2)),
                sceneCube(size)} {}

  Pose pose() {
    const Vec3 axis = point().normalized();
    const Mat3 rotation = Eigen::AngleAxisd(3 * point().x(), axis).toRotationMatrix();
    return {rotation, centre_ + 5 * size_ * point()};
  }
  void addTo(Scene& scene, int count) {
    for (int i = 0; i < count; ++i) scene.add(meshes_[i % 3], pose());
  }

 private:
  Vec3 point() {
    std::uniform_real_distribution<double> any(-1, 1);
    return {any(random_), any(random_), any(random_)};
  }

  double size_;
  Vec3 centre_;
  std::array<Mesh, 3> meshes_;
  std::mt19937 random_{1};
};

using Gap = std::tuple<PartId, PartId, double>;

std::vector<Gap> gapsOf(const std::vector<PartDistance>& distances) {
  std::vector<Gap> gaps;
  gaps.reserve(distances.size());
  for (const PartDistance& gap : distances) gaps.emplace_back(gap.a, gap.b, gap.distance);
  return gaps;
}

// Asks about every pair, with no first stage.
void expectBruteForceAnswers(const Scene& scene, double clearance) {
  std::vector<PartPair> colliding;
  std::vector<Gap> near;
  for (const PartId a : scene.parts()) {
    std::vector<PartId> hit;
    std::vector<Gap> around;
    for (const PartId b : scene.parts()) {
      if (a == b || scene.isExcluded(a, b)) continue;
      const auto gap =
          distanceWithin(scene.mesh(a), scene.pose(a), scene.mesh(b), scene.pose(b), clearance);
      if (!gap) continue;
      around.emplace_back(a, b, gap->value);
      if (a < b) near.push_back(around.back());
      if (!collide(scene.mesh(a), scene.pose(a), scene.mesh(b), scene.pose(b))) continue;
      hit.push_back(b);
      if (a < b) colliding.push_back({a, b});
    }
    ASSERT_EQ(scene.collidingWith(a), hit);
    ASSERT_EQ(scene.collides(a), !hit.empty());
    ASSERT_EQ(gapsOf(scene.partsWithin(a, clearance)), around);
  }
  EXPECT_GT(colliding.size(), 10u);
  EXPECT_GT(near.size(), colliding.size());
  EXPECT_EQ(scene.collidingPairs(), colliding);
  EXPECT_EQ(gapsOf(scene.pairsWithin(clearance)), near);
}

TEST(Scene, MatchesBruteForceAsPartsComeMoveAndGo) {
  for (const OctreeOptions& options :
       {OctreeOptions(), OctreeOptions{8}, OctreeOptions::paper(), OctreeOptions::paper(0)}) {
    SCOPED_TRACE(options.fmax);
    Scene scene(options);
    Jumble jumble;
    jumble.addTo(scene, 120);
    for (PartId part = 0; part < 120; part += 4) {
      scene.remove(part);
      scene.move(part + 1, jumble.pose());
    }
    jumble.addTo(scene, 20);
    const std::vector<PartPair> colliding = scene.collidingPairs();
    for (std::size_t i = 0; i < colliding.size(); i += 5) {
      scene.exclude(colliding[i].b, colliding[i].a);
    }
    expectBruteForceAnswers(scene, 0.3);
  }
}

TEST(Scene, MatchesBruteForceAtAnyScaleAndPlace) {
  const std::pair<double, Vec3> worlds[] = {
      {1e-6, {0, 0, 0}}, {1e-6, {1000, -2000, 500}}, {1e-2, {4e6, 1e6, 5e6}}, {1e3, {0, 0, 0}}};
  for (const auto& [size, centre] : worlds) {
    SCOPED_TRACE(size);
    Scene scene({8});
    Jumble(size, centre).addTo(scene, 90);
    expectBruteForceAnswers(scene, 0.3 * size);
  }
}

TEST(Scene, GivesDistancesAndWorldPoints) {
  Scene scene;
  const PartId left = scene.add(sceneCube(), shiftedBy(10));
  const PartId middle = scene.add(sceneCube(), shiftedBy(11));
  const PartId right = scene.add(sceneCube(), shiftedBy(12.25));
  EXPECT_EQ(scene.collidingPairs(), (std::vector<PartPair>{{left, middle}}));
  EXPECT_EQ(scene.pairsWithin(0.24).size(), 1u);
  EXPECT_EQ(scene.pairsWithin(std::numeric_limits<double>::infinity()).size(), 3u);

  const std::vector<PartDistance> near = scene.partsWithin(right, 0.25);
  ASSERT_EQ(gapsOf(near), (std::vector<Gap>{{right, middle, 0.25}}));
  EXPECT_DOUBLE_EQ(near[0].pointA.x(), 11.75);
  EXPECT_DOUBLE_EQ(near[0].pointB.x(), 11.5);
}

TEST(Scene, FindsAPartInsideAnother) {
  Scene scene;
  scene.add(sceneCube(1000));
  scene.add(sceneCube(1e-6), shiftedBy(3));
  EXPECT_EQ(scene.collidingPairs(), (std::vector<PartPair>{{0, 1}}));
}

TEST(Scene, TriesAPoseWithoutMovingThePart) {
  Scene scene;
  const PartId fixed = scene.add(sceneCube());
  const PartId probe = scene.add(sceneCube(), shiftedBy(5));
  EXPECT_TRUE(scene.collides(probe, shiftedBy(0.5)));
  EXPECT_EQ(scene.collidingWith(probe, shiftedBy(0.5)), std::vector<PartId>{fixed});
  EXPECT_EQ(gapsOf(scene.partsWithin(probe, shiftedBy(1.5), 1)),
            (std::vector<Gap>{{probe, fixed, 0.5}}));
  EXPECT_FALSE(scene.collides(probe, shiftedBy(5.1)));
  EXPECT_FALSE(scene.collides(probe));
}

TEST(Scene, ExclusionsCanBeUndoneAndEndWithTheirPart) {
  Scene scene;
  const PartId kept = scene.add(sceneCube());
  const PartId removed = scene.add(sceneCube(), shiftedBy(0.5));
  scene.exclude(kept, removed);
  EXPECT_TRUE(scene.collidingPairs().empty());
  scene.include(removed, kept);
  EXPECT_TRUE(scene.collides(kept));

  scene.exclude(kept, removed);
  scene.remove(removed);
  const PartId added = scene.add(sceneCube(), scene.pose(kept));
  EXPECT_NE(added, removed);
  EXPECT_FALSE(scene.contains(removed));
  EXPECT_EQ(scene.collidingPairs(), (std::vector<PartPair>{{kept, added}}));
}

TEST(Scene, ListsThePartsInABox) {
  Scene scene;
  const Mesh cube = sceneCube();
  for (int i = 0; i < 500; ++i) scene.add(cube, shiftedBy(2 * i));
  const double far = std::numeric_limits<double>::infinity();
  EXPECT_EQ(scene.partsInBox({Vec3(4.5, 0, 0), Vec3(9.4, 0, 0)}), (std::vector<PartId>{2, 3, 4}));
  EXPECT_EQ(scene.partsInBox({Vec3(995, -far, -far), Vec3(far, far, far)}),
            (std::vector<PartId>{498, 499}));
  EXPECT_TRUE(scene.partsInBox(Box()).empty());
}

TEST(Scene, ACopyGoesItsOwnWay) {
  Scene scene;
  scene.add(sceneCube());
  scene.add(sceneCube(), shiftedBy(0.5));
  const Scene copy = scene;
  scene.move(1, shiftedBy(9));
  EXPECT_TRUE(copy.collides(0));
  EXPECT_FALSE(scene.collides(0));
}

TEST(Scene, RefusesBadInputAndStaysAsItWas) {
  Scene scene;
  EXPECT_TRUE(scene.collidingPairs().empty());
  scene.add(sceneCube());
  scene.add(sceneCube(), shiftedBy(0.5));
  EXPECT_THROW(scene.add(sceneCube(), shiftedBy(NAN)), std::invalid_argument);
  EXPECT_THROW(scene.move(1, {2 * Mat3::Identity(), {9, 0, 0}}), std::invalid_argument);
  EXPECT_THROW(scene.remove(2), std::invalid_argument);
  EXPECT_THROW(scene.exclude(0, 7), std::invalid_argument);
  EXPECT_THROW(scene.pairsWithin(-1), std::invalid_argument);
  EXPECT_THROW(scene.partsWithin(0, NAN), std::invalid_argument);
  EXPECT_THROW(scene.partsInBox({Vec3(NAN, 0, 0), Vec3(1, 1, 1)}), std::invalid_argument);
  EXPECT_THROW(Scene({-1}), std::invalid_argument);
  EXPECT_EQ(scene.parts(), (std::vector<PartId>{0, 1}));
  EXPECT_EQ(scene.collidingPairs(), (std::vector<PartPair>{{0, 1}}));
}

TEST(Scene, TenThousandPartsGiveTheLatticesPairs) {
  Scene scene;
  const Mesh cube = sceneCube();
  for (int i = 0; i < 10000; ++i) {
    const int row = i / 100;
    scene.add(cube, shiftedBy(i % 100, 1.25 * row));
  }
  // Neighbours in a row touch. Each part is 0.25 from up to three in the next row.
  EXPECT_EQ(scene.collidingPairs().size(), 100u * 99);
  EXPECT_EQ(scene.pairsWithin(0.3).size(), 100u * 99 + 99 * (100 + 2 * 99));
  EXPECT_THROW(scene.pairsWithin(1000), std::length_error);
}

TEST(Scene, AnyThreadCountAndManyCallingThreadsGiveOneAnswer) {
  Scene scene;
  Jumble().addTo(scene, 150);
  const auto ask = [&] {
    return std::tuple(scene.collidingPairs(), gapsOf(scene.pairsWithin(0.2)),
                      gapsOf(scene.partsWithin(7, 3)));
  };
  std::vector<decltype(ask())> answers(4);
  std::vector<std::thread> threads;
  threads.reserve(answers.size());
  for (auto& answer : answers) threads.emplace_back([&ask, &answer] { answer = ask(); });
  for (std::thread& thread : threads) thread.join();
  setThreadCount(1);
  const auto alone = ask();
  setThreadCount(0);
  for (const auto& answer : answers) EXPECT_EQ(answer, alone);
}

}  // namespace
}  // namespace octobb
