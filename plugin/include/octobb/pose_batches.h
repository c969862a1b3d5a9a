// One pair of meshes at many poses, on all cores. Result i belongs to pose i, and is what the
// single query gives. A bad pose throws std::invalid_argument that names its index.
#pragma once

#include <octobb/queries.h>

#include <vector>

namespace octobb {

/// `b` stays at one pose.
std::vector<bool> collideEach(const Mesh& a, const std::vector<Pose>& posesA, const Mesh& b,
                              const Pose& poseB);
std::vector<Distance> distanceEach(const Mesh& a, const std::vector<Pose>& posesA, const Mesh& b,
                                   const Pose& poseB);

/// Both move: `posesA[i]` goes with `posesB[i]`. Lists of unequal length throw
/// std::invalid_argument.
std::vector<bool> collideInStep(const Mesh& a, const std::vector<Pose>& posesA, const Mesh& b,
                                const std::vector<Pose>& posesB);
std::vector<Distance> distanceInStep(const Mesh& a, const std::vector<Pose>& posesA, const Mesh& b,
                                     const std::vector<Pose>& posesB);

}  // namespace octobb
