#include <gtest/gtest.h>
#include <octobb/pose_batches.h>

#include <cmath>
#include <string>

#include "scenes/parts/solids.h"

namespace octobb {
namespace {

// Pose i is i / 64 along x, times `direction`.
std::vector<Pose> posesAlongX(int count, double direction) {
  std::vector<Pose> poses(count);
  for (int i = 0; i < count; ++i) poses[i].position.x() = direction * i / 64;
  return poses;
}

TEST(PoseBatches, ThreadsKeepResultsInTheOrderOfThePoses) {
  const Mesh cube = parts::box({1, 1, 1});
  const std::vector<Pose> forwards = posesAlongX(301, 1);
  const std::vector<Pose> backwards = posesAlongX(301, -1);
  const std::vector<bool> hits = collideEach(cube, forwards, cube, {});
  const std::vector<Distance> gaps = distanceEach(cube, forwards, cube, {});
  const std::vector<bool> hitsInStep = collideInStep(cube, forwards, cube, backwards);
  const std::vector<Distance> gapsInStep = distanceInStep(cube, forwards, cube, backwards);
  for (int i = 0; i < 301; ++i) {
    EXPECT_EQ(hits.at(i), i <= 64);
    EXPECT_NEAR(gaps.at(i).value, std::max(0.0, i / 64.0 - 1), 1e-12);
    EXPECT_EQ(hitsInStep.at(i), i <= 32);
    EXPECT_NEAR(gapsInStep.at(i).value, std::max(0.0, i / 32.0 - 1), 1e-12);
  }
  EXPECT_TRUE(collideEach(cube, {}, cube, {}).empty());
}

TEST(PoseBatches, NameTheFirstBadPose) {
  const Mesh cube = parts::box({1, 1, 1});
  std::vector<Pose> poses = posesAlongX(100, 1);
  EXPECT_THROW(collideInStep(cube, poses, cube, posesAlongX(99, 1)), std::invalid_argument);
  poses[41].position.y() = NAN;
  poses[90].position.y() = NAN;
  try {
    distanceEach(cube, poses, cube, {});
    ADD_FAILURE() << "a NaN pose was accepted";
  } catch (const std::invalid_argument& error) {
    EXPECT_NE(std::string(error.what()).find("index 41"), std::string::npos) << error.what();
  }
}

}  // namespace
}  // namespace octobb
