// Every query against a loop over all triangles, on every target and for every kind of tree.
#include <gtest/gtest.h>
#include <octobb/octobb.h>

#include <set>

#include "geometry/intersection.h"
#include "geometry/slide.h"
#include "support/every_target.h"
#include "support/integer_geometry.h"

namespace octobb::test {
namespace {

using geometry::Corners;
using geometry::kNever;
using PairSet = std::multiset<std::pair<std::uint32_t, std::uint32_t>>;

struct Placed {
  Shape shape;
  Pose pose;

  std::vector<Corners> corners() const {
    std::vector<Corners> all;
    for (const Triangle& t : shape.triangles)
      all.push_back(pose * geometry::cornersOf(shape.vertices, t));
    return all;
  }
};

struct Answers {
  PairSet pairs;
  double gap = kNever;
  double travel = kNever;
};

// `touchAt` gives the travel to the first touch of two triangles, which is zero if they meet.
template <class TouchAt>
Answers tryAllPairs(const Placed& a, const Placed& b, TouchAt touchAt) {
  Answers answers;
  const std::vector<Corners> allA = a.corners(), allB = b.corners();
  for (std::uint32_t i = 0; i < allA.size(); ++i) {
    for (std::uint32_t j = 0; j < allB.size(); ++j) {
      const double travel = touchAt(allA[i], allB[j]);
      if (travel == 0) answers.pairs.insert({i, j});
      const double squared = geometry::closestOfTriangles(allA[i], allB[j]).squaredDistance();
      answers.gap = std::min(answers.gap, travel == 0 ? 0 : std::sqrt(squared));
      answers.travel = std::min(answers.travel, travel);
    }
  }
  return answers;
}

void expectAnswers(const Mesh& a, const Pose& poseA, const Mesh& b, const Pose& poseB,
                   const Vec3& direction, const Answers& expected, double tolerance) {
  PairSet pairs, swapped;
  for (const TrianglePair& p : intersectingTriangles(a, poseA, b, poseB)) pairs.insert({p.a, p.b});
  for (const TrianglePair& p : intersectingTriangles(b, poseB, a, poseA))
    swapped.insert({p.b, p.a});
  EXPECT_EQ(pairs, expected.pairs);
  EXPECT_EQ(swapped, expected.pairs);
  EXPECT_EQ(collide(a, poseA, b, poseB), !pairs.empty());

  const Distance nearest = distance(a, poseA, b, poseB);
  EXPECT_EQ(nearest.value == 0, !pairs.empty());
  EXPECT_NEAR(nearest.value, expected.gap, tolerance);
  EXPECT_NEAR((nearest.pointA - nearest.pointB).norm(), nearest.value, tolerance);
  EXPECT_LE(closestPoint(a, poseA, nearest.pointA).distance, tolerance);
  EXPECT_LE(closestPoint(b, poseB, nearest.pointB).distance, tolerance);
  EXPECT_EQ(distance(b, poseB, a, poseA).value, nearest.value);
  EXPECT_FALSE(closerThan(a, poseA, b, poseB, nearest.value));
  EXPECT_TRUE(closerThan(a, poseA, b, poseB, std::nextafter(nearest.value, kNever)));
  EXPECT_TRUE(distanceWithin(a, poseA, b, poseB, nearest.value));
  if (!pairs.empty()) return;

  EXPECT_FALSE(distanceWithin(a, poseA, b, poseB, std::nextafter(nearest.value, 0.0)));
  const double travel = freeTravel(a, poseA, direction, b, poseB);
  EXPECT_TRUE(travel == expected.travel || std::abs(travel - expected.travel) <= 100 * tolerance)
      << travel << " for " << expected.travel;
  EXPECT_EQ(freeTravel(b, poseB, -direction, a, poseA), travel);
}

class BruteForce : public testing::TestWithParam<TreeSplit> {
 protected:
  void expectAll(const Placed& a, const Placed& b, const Vec3& direction, const Answers& expected,
                 double tolerance) {
    const Mesh meshA = a.shape.mesh(GetParam());
    const Mesh meshB = b.shape.mesh(GetParam());
    onEveryTarget(
        [&] { expectAnswers(meshA, a.pose, meshB, b.pose, direction, expected, tolerance); });
    ++(expected.pairs.empty() ? clear_ : touching_);
  }

  void expectInGeneralPosition(const Placed& a, const Placed& b, const Vec3& aim,
                               double tolerance) {
    const Vec3 direction = aim.normalized();
    const Vec3 across = direction.unitOrthogonal();
    Pose toSlide;
    toSlide.rotation << across.transpose(), direction.cross(across).transpose(),
        direction.transpose();
    const Answers expected = tryAllPairs(a, b, [&](const Corners& p, const Corners& q) {
      return geometry::trianglesMeet(p, q)
                 ? 0
                 : geometry::firstTouch(toSlide * p, toSlide * q, tolerance / 1000);
    });
    expectAll(a, b, direction, expected, tolerance);
  }

  Random random_{static_cast<std::uint64_t>(GetParam())};
  int clear_ = 0, touching_ = 0;
};

TEST_P(BruteForce, IntegerMeshesWhereTouchingIsTheRule) {
  const auto scatter = [&] {
    Placed placed{{}, gridPose(random_, 2)};
    for (int count = random_.integer(1, 24); count > 0; --count) {
      const Corners t = Pose{Mat3::Identity(), random_.gridPoint(2)} * gridTriangle(random_, 1);
      placed.shape.addTriangle(t[0], t[1], t[2]);
    }
    return placed;
  };
  for (int trial = 0; trial < 250 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Placed a = scatter();
    const Placed b = scatter();
    const Vec3 step = random_.gridPoint(2);
    const Vec3 velocity = step.isZero() ? Vec3::UnitX() : step;
    const Answers expected = tryAllPairs(a, b, [&](const Corners& p, const Corners& q) {
      return exactFirstTouch(p, velocity, q) * velocity.norm();
    });
    expectAll(a, b, velocity, expected, 1e-13);
  }
  EXPECT_GT(std::min(clear_, touching_), 30);
}

TEST_P(BruteForce, PartsOfAnySizeAndAnywhere) {
  Shape openRing = torusShape(1, 0.2, 5);
  openRing.triangles.pop_back();
  for (const double size : {1e-20, 1e-6, 1.0, 1e3, 1e20}) {
    for (int trial = 0; trial < 8; ++trial) {
      // Some have their poses far from the origin, and some their vertices.
      const double away = trial < 4 ? size : 1e7 * size;
      const Pose world = random_.pose(trial % 2 == 0 ? away : size);
      const Pose baked = random_.pose(trial % 2 == 0 ? size : away);
      const auto place = [&](const Shape& shape) {
        return Placed{shape.moved(baked, size), world * random_.pose(size) * baked.inverse()};
      };
      expectInGeneralPosition(place(openRing), place(scatteredTriangles(60, 0.25, random_)),
                              random_.direction(), 1e-13 * away);
    }
  }
  EXPECT_GT(std::min(clear_, touching_), 2);
}

TEST_P(BruteForce, AGrainOnAPlain) {
  const Shape plain = sheet({-500, -500, 0}, {1000, 0, 0}, {0, 1000, 0}, 6);
  const Shape grain = torusShape(1e-6, 3e-7, 5);
  for (int trial = 0; trial < 12; ++trial) {
    Pose pose = random_.pose(400);
    pose.position.z() = random_.between(0, 2e-6);
    expectInGeneralPosition({grain, pose}, {plain, {}}, random_.direction(), 1e-11);
  }
  EXPECT_GT(std::min(clear_, touching_), 1);
}

TEST_P(BruteForce, AFinePartAmongAFewLargeTriangles) {
  const Shape ring = torusShape(0.2, 0.05, 12);
  for (int trial = 0; trial < 60; ++trial) {
    Shape coarse = trial % 2 == 0 ? holedBlock(3, 0.6, 1) : scatteredTriangles(5, 2, random_);
    const Vec3 start = random_.point(1), way = random_.point(1);
    coarse.addTriangle(start, start + way, start + 0.3 * way);
    coarse.addTriangle(start, start, start);
    coarse.addTriangle(way, -way, 1e-6 * start);
    const Pose world = random_.pose(2);
    expectInGeneralPosition({ring, world * random_.pose(trial % 2 == 0 ? 0.1 : 0.6)},
                            {coarse, world}, random_.direction(), 1e-13);
  }
  EXPECT_GT(std::min(clear_, touching_), 10);
}

TEST_P(BruteForce, PartsFarApart) {
  for (const double apart : {30.0, 1e3, 1e5, 1e8, 1e11}) {
    const Pose far = random_.pose(apart);
    expectInGeneralPosition({torusShape(1, 0.3, 6), far}, {torusShape(2, 0.3, 5), random_.pose(1)},
                            -far.position, 1e-13 * apart);
  }
}

// The corners of `a` lie on the plane of `b` to within rounding, so any answer is right as long as
// all queries give the same.
TEST_P(BruteForce, QueriesAgreeWhereTouchingIsAMatterOfRounding) {
  const Mesh a = cubeShape(1, 2).mesh(GetParam());
  const Mesh b = cubeShape(1, 3).mesh(GetParam());
  for (int trial = 0; trial < 100; ++trial) {
    const Pose poseB = random_.pose(3);
    const Pose poseA = poseB * turnedAboutZ(trial % 2 * 30, {0.2, 0.1, 1});
    const std::size_t pairs = intersectingTriangles(a, poseA, b, poseB).size();
    EXPECT_EQ(intersectingTriangles(b, poseB, a, poseA).size(), pairs);
    EXPECT_EQ(collide(a, poseA, b, poseB), pairs > 0);
    EXPECT_EQ(distance(b, poseB, a, poseA).value == 0, pairs > 0);
    EXPECT_LT(distance(a, poseA, b, poseB).value, 1e-14);
  }
}

// Solves origin + t * direction = a + u * (b - a) + v * (c - a).
double solveRay(const Ray& ray, const Corners& t) {
  Mat3 columns;
  columns << -ray.direction.normalized(), t[1] - t[0], t[2] - t[0];
  const Vec3 x = columns.inverse() * (ray.origin - t[0]);
  if (ray.skipBackFaces && geometry::areaNormal(t).dot(ray.direction) >= 0) return kNever;
  return x.minCoeff() >= 0 && x[1] + x[2] <= 1 && x[0] <= ray.maxDistance ? x[0] : kNever;
}

TEST_P(BruteForce, RaysAndPoints) {
  const Placed placed{scatteredTriangles(400, 0.3, random_), random_.pose(5)};
  const Mesh mesh = placed.shape.mesh(GetParam());
  const std::vector<Corners> triangles = placed.corners();
  for (int trial = 0; trial < 300; ++trial) {
    const Vec3 origin = placed.pose * random_.point(trial % 10 == 0 ? 1e5 : 1.5);
    const Ray ray{origin, placed.pose * random_.point(1) - origin, trial % 3 == 1 ? 0.7 : kNever,
                  trial % 2 == 1};
    double reach = kNever, gap = kNever;
    for (const Corners& t : triangles) {
      reach = std::min(reach, solveRay(ray, t));
      gap = std::min(gap, (geometry::closestOnTriangle(origin, t) - origin).norm());
    }
    onEveryTarget([&] {
      EXPECT_NEAR(closestPoint(mesh, placed.pose, origin).distance, gap, 1e-9);
      EXPECT_EQ(rayHits(mesh, placed.pose, ray), reach < kNever);
      const std::optional<RayHit> hit = castRay(mesh, placed.pose, ray);
      ASSERT_EQ(hit.has_value(), reach < kNever);
      if (!hit) return;
      const Corners& t = triangles[hit->triangle];
      EXPECT_NEAR(hit->distance, reach, 1e-7);
      EXPECT_LT((geometry::closestOnTriangle(hit->point, t) - hit->point).norm(), 1e-7);
      EXPECT_LT((hit->normal - geometry::areaNormal(t).normalized()).norm(), 1e-9);
    });
  }
}

INSTANTIATE_TEST_SUITE_P(Splits, BruteForce,
                         testing::Values(TreeSplit::kDynamic, TreeSplit::kPaper,
                                         TreeSplit::kBinary));

}  // namespace
}  // namespace octobb::test
