#include <octobb/pose_batches.h>

#include <stdexcept>
#include <string>

#include "parallel/collect_in_order.h"

namespace octobb {
namespace {

// A query can take well under a microsecond, which is less than handing it to a thread.
constexpr std::size_t kLeastPosesPerRun = 8;

template <class Query>
auto forEachPose(std::size_t count, const Query& query) {
  using Result = decltype(query(0));
  return collectInOrder<Result>(
      count, kLeastPosesPerRun, [&](std::size_t i, std::vector<Result>& results) {
        try {
          results.push_back(query(i));
        } catch (const std::invalid_argument& error) {
          throw std::invalid_argument("at index " + std::to_string(i) + ": " + error.what());
        }
      });
}

std::size_t commonLength(const std::vector<Pose>& posesA, const std::vector<Pose>& posesB) {
  if (posesA.size() == posesB.size()) return posesA.size();
  throw std::invalid_argument(
      "the lists of poses differ in length: " + std::to_string(posesA.size()) + " and " +
      std::to_string(posesB.size()));
}

}  // namespace

std::vector<bool> collideEach(const Mesh& a, const std::vector<Pose>& posesA, const Mesh& b,
                              const Pose& poseB) {
  return forEachPose(posesA.size(), [&](std::size_t i) { return collide(a, posesA[i], b, poseB); });
}

std::vector<Distance> distanceEach(const Mesh& a, const std::vector<Pose>& posesA, const Mesh& b,
                                   const Pose& poseB) {
  return forEachPose(posesA.size(),
                     [&](std::size_t i) { return distance(a, posesA[i], b, poseB); });
}

std::vector<bool> collideInStep(const Mesh& a, const std::vector<Pose>& posesA, const Mesh& b,
                                const std::vector<Pose>& posesB) {
  return forEachPose(commonLength(posesA, posesB),
                     [&](std::size_t i) { return collide(a, posesA[i], b, posesB[i]); });
}

std::vector<Distance> distanceInStep(const Mesh& a, const std::vector<Pose>& posesA, const Mesh& b,
                                     const std::vector<Pose>& posesB) {
  return forEachPose(commonLength(posesA, posesB),
                     [&](std::size_t i) { return distance(a, posesA[i], b, posesB[i]); });
}

}  // namespace octobb
