// Small meshes with known answers, and seeded random numbers.
#pragma once

#include <octobb/mesh.h>

#include <cmath>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace octobb::test {

constexpr double kPi = 3.14159265358979323846;

/// The same sequence with every standard library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * std::ldexp(static_cast<double>(engine_() >> 11), -53);
  }
  /// Both ends included.
  int integer(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
  Vec3 point(double reach) {
    return Vec3{between(-reach, reach), between(-reach, reach), between(-reach, reach)};
  }
  Vec3 gridPoint(int reach) {
    return Eigen::Vector3i{integer(-reach, reach), integer(-reach, reach), integer(-reach, reach)}
        .cast<double>();
  }
  Vec3 direction() { return point(1).normalized(); }
  Pose pose(double reach) {
    const Vec3 axis = direction();
    return {Eigen::AngleAxisd(between(-kPi, kPi), axis).toRotationMatrix(), point(reach)};
  }

 private:
  std::mt19937_64 engine_;
};

inline Pose at(double x, double y, double z) { return {Mat3::Identity(), Vec3(x, y, z)}; }

inline Pose turnedAboutZ(double degrees, const Vec3& position = Vec3::Zero()) {
  return {Eigen::AngleAxisd(degrees * kPi / 180, Vec3::UnitZ()).toRotationMatrix(), position};
}

/// A mesh in the making.
struct Shape {
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;

  Mesh mesh(TreeSplit split = TreeSplit::kDynamic) const { return {vertices, triangles, split}; }

  Shape& addTriangle(const Vec3& a, const Vec3& b, const Vec3& c) {
    return add({{a, b, c}, {{0, 1, 2}}});
  }
  Shape& add(const Shape& other) {
    const auto offset = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
    for (const Triangle& t : other.triangles) {
      triangles.push_back({t[0] + offset, t[1] + offset, t[2] + offset});
    }
    return *this;
  }
  Shape reversed() const {
    Shape result = *this;
    for (Triangle& t : result.triangles) std::swap(t[1], t[2]);
    return result;
  }
  Shape moved(const Pose& pose, double scale = 1) const {
    Shape result = *this;
    for (Vec3& vertex : result.vertices) vertex = pose * Vec3(scale * vertex);
    return result;
  }
  /// With three vertices of its own for each triangle.
  Shape soup() const {
    Shape result;
    for (const Triangle& t : triangles) {
      result.addTriangle(vertices[t[0]], vertices[t[1]], vertices[t[2]]);
    }
    return result;
  }
};

/// A surface through point(row, column), for rows and columns from zero to the counts given.
template <class Point>
Shape gridShape(std::uint32_t rows, std::uint32_t columns, Point point) {
  Shape shape;
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= columns; ++column) {
      const auto here = static_cast<std::uint32_t>(shape.vertices.size());
      shape.vertices.push_back(point(row, column));
      if (row == rows || column == columns) continue;
      shape.triangles.push_back({here, here + columns + 1, here + columns + 2});
      shape.triangles.push_back({here, here + columns + 2, here + 1});
    }
  }
  return shape;
}

/// A parallelogram that faces along u x v.
inline Shape sheet(const Vec3& corner, const Vec3& u, const Vec3& v, std::uint32_t cells = 1) {
  return gridShape(cells, cells, [&](double row, double column) -> Vec3 {
    return corner + row / cells * u + column / cells * v;
  });
}

/// Its last face is the top.
inline Shape boxShape(const Vec3& low, const Vec3& high, std::uint32_t cells = 1) {
  Shape shape;
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    const Shape side = gridShape(cells, cells, [&](double row, double column) -> Vec3 {
      Vec3 share;
      share[axis] = face % 2;
      share[(axis + 1) % 3] = row / cells;
      share[(axis + 2) % 3] = column / cells;
      return low.cwiseProduct(Vec3::Ones() - share) + high.cwiseProduct(share);
    });
    shape.add(face % 2 == 0 ? side.reversed() : side);
  }
  return shape;
}

inline Shape cubeShape(double side, std::uint32_t cells = 1) {
  return boxShape(Vec3::Constant(-side / 2), Vec3::Constant(side / 2), cells);
}

/// A ring about the z axis, of 4 * steps * steps triangles.
inline Shape torusShape(double radius, double tube, std::uint32_t steps) {
  return gridShape(2 * steps, steps, [&](std::uint32_t row, std::uint32_t column) -> Vec3 {
    const double around = kPi * (row % (2 * steps)) / steps;
    const double over = 2 * kPi * (column % steps) / steps;
    const double out = radius + tube * std::cos(over);
    return {out * std::cos(around), out * std::sin(around), tube * std::sin(over)};
  });
}

/// A square block with a square hole along z, centred on the origin.
inline Shape holedBlock(double side, double hole, double height) {
  return gridShape(4, 4, [&](std::uint32_t row, std::uint32_t column) -> Vec3 {
    const auto sign = [](std::uint32_t step) { return step % 4 < 2 ? 0.5 : -0.5; };
    const double width = column % 4 < 2 ? side : hole;
    return {width * sign(row + 1), width * sign(row), -height * sign(column + 1)};
  });
}

/// Unrelated triangles of about the given size, within one unit of the origin.
inline Shape scatteredTriangles(int count, double size, Random& random) {
  Shape shape;
  for (int i = 0; i < count; ++i) {
    const Vec3 a = random.point(1);
    const Vec3 b = a + random.point(size);
    shape.addTriangle(a, b, a + random.point(size));
  }
  return shape;
}

}  // namespace octobb::test
