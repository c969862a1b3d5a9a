#pragma once

#include "contact/motion/step.h"
#include "simd/contact_kernels.h"

namespace octobb::contact {

/// Two meshes in one step.
struct MeshPair {
  MeshPair(const Step& pairStep, const MeshSurface& meshA, const MeshSurface& meshB)
      : step(pairStep),
        a(*meshA.surface),
        b(*meshB.surface),
        meshOfA(*meshA.mesh),
        meshOfB(*meshB.mesh),
        ofB(step.b, step.a) {}

  /// The pair as the float filters see it, coasting or standing still.
  simd::FeatureTreePair trees(bool coasting) const;

  /// Where A is, with a rotation that is orthonormal to double precision, as the queries ask.
  Pose rigidPlace() const {
    const Pose& place = step.ofA.place;
    return {Eigen::Quaterniond(place.rotation).normalized().toRotationMatrix(), place.position};
  }

  /// Whether one is a closed mesh that holds the other as a room does.
  bool hasRoom() const {
    return a.isSolid != meshOfA.report().closed || b.isSolid != meshOfB.report().closed;
  }

  const Step& step;
  const Surface &a, &b;
  const Mesh &meshOfA, &meshOfB;
  View ofB;  // in A's frame
};

}  // namespace octobb::contact
