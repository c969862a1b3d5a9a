#include "io/placement.h"

#include <algorithm>

namespace octobb::io {
namespace {

// Files hold transforms as floats, so nested rotations stretch by about this share.
constexpr double kStretchRounding = 1e-6;

// The rotation that leaves an upper triangular stretch; the identity for a flattening.
Mat3 rotationOf(const Mat3& linear) {
  const Vec3 x = linear.col(0).normalized();
  const Vec3 z = x.cross(linear.col(1).normalized());
  if (z.norm() < kStretchRounding) return Mat3::Identity();
  Mat3 rotation;
  rotation << x, z.normalized().cross(x), z.normalized();
  return rotation;
}

bool sameStretch(const Mat3& a, const Mat3& b) {
  return ((a - b).colwise().norm().array() <= kStretchRounding * b.colwise().norm().array()).all();
}

void stretchShape(Shape& shape, const Mat3& stretch) {
  if (stretch == Mat3::Identity()) return;
  for (Vec3& vertex : shape.vertices) vertex = stretch * vertex;
  shape.tessellationError *= stretch.colwise().norm().maxCoeff();
  if (stretch.determinant() >= 0) return;
  for (Triangle& triangle : shape.triangles) std::swap(triangle[1], triangle[2]);
}

struct StretchedShape {
  Mat3 stretch;
  std::size_t index;
};

}  // namespace

void makeRigid(Contents& contents, double unit) {
  std::vector<std::vector<StretchedShape>> variants(contents.shapes.size());
  std::vector<Instance> instances;
  std::size_t shapeCount = 0;
  for (Instance& instance : contents.instances) {
    if (contents.shapes[instance.shape].triangles.empty()) continue;
    if (!instance.transform.matrix().allFinite()) {
      throw Fault("the placement of \"" + instance.name + "\" is NaN or infinite");
    }
    const Mat3 linear = instance.transform.linear();
    const Mat3 rotation = rotationOf(linear);
    Mat3 stretch = rotation.transpose() * linear;
    if (sameStretch(stretch, Mat3::Identity())) stretch.setIdentity();
    std::vector<StretchedShape>& known = variants[instance.shape];
    auto match = std::find_if(known.begin(), known.end(), [&](const StretchedShape& variant) {
      return sameStretch(variant.stretch, stretch);
    });
    if (match == known.end()) match = known.insert(match, {stretch, shapeCount++});
    instance.shape = match->index;
    instance.transform.linear() = rotation;
    instance.transform.translation() *= unit;
    instances.push_back(std::move(instance));
  }

  std::vector<Shape> shapes(shapeCount);
  for (std::size_t i = 0; i < variants.size(); ++i) {
    for (const StretchedShape& variant : variants[i]) {
      const bool last = &variant == &variants[i].back();
      shapes[variant.index] = last ? std::move(contents.shapes[i]) : Shape(contents.shapes[i]);
      stretchShape(shapes[variant.index], unit * variant.stretch);
    }
  }
  contents.shapes = std::move(shapes);
  contents.instances = std::move(instances);
}

}  // namespace octobb::io
