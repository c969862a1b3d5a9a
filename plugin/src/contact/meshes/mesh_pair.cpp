#include "contact/meshes/mesh_pair.h"

namespace octobb::contact {
namespace {

simd::Affine affineOf(const Mat3& matrix, const Vec3& offset) {
  simd::Affine result;
  for (int row = 0; row < 3; ++row) {
    result.offset[row] = static_cast<float>(offset[row]);
    for (int k = 0; k < 3; ++k) result.matrix[row][k] = static_cast<float>(matrix(row, k));
  }
  return result;
}

Mat3 crossMatrix(const Vec3& v) {
  Mat3 matrix;
  matrix << 0, -v.z(), v.y(), v.z(), 0, -v.x(), -v.y(), v.x(), 0;
  return matrix;
}

simd::Sight sightOf(const View& view, const Vec3& moverOrigin, const Vec3& origin, bool coasting) {
  simd::Sight sight{};
  sight.place = affineOf(view.place.rotation, view.place * moverOrigin - origin);
  if (!coasting) return sight;
  sight.chord = affineOf(crossMatrix(view.velocity.turn) + view.curve, view.chordAt(origin));
  sight.curve = affineOf(view.curve, view.curveAt(origin));
  for (int k = 0; k < 3; ++k) sight.turn[k] = static_cast<float>(view.velocity.turn[k]);
  return sight;
}

}  // namespace

simd::FeatureTreePair MeshPair::trees(bool coasting) const {
  const double span = a.size + b.size + (step.ofA.place * a.origin - b.origin).norm();
  // A rotation that was rounded to float is not quite undone by its transpose.
  const double skew = step.settings.epsilon * (a.origin.norm() + b.origin.norm());
  return {&a.tree, &b.tree, sightOf(step.ofA, a.origin, b.origin, coasting),
          sightOf(ofB, b.origin, a.origin, coasting),
          static_cast<float>(kFloatError * span + skew)};
}

}  // namespace octobb::contact
