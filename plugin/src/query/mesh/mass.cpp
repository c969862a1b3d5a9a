#include <octobb/mass.h>

#include <Eigen/Jacobi>

#include <cmath>
#include <stdexcept>

#include "query/checks.h"
#include "query/mesh/mesh_data.h"

namespace octobb {
namespace {

// The integrals of 1, x and x x^T over a solid or a surface, with x measured from some origin.
struct Moments {
  double measure = 0;
  Vec3 first = Vec3::Zero();
  Mat3 second = Mat3::Zero();

  // Adds a triangle (`corners` = 3), or the tetrahedron that joins it to the origin (4).
  void addSimplex(const geometry::Corners& t, double size, int corners) {
    const Vec3 sum = t[0] + t[1] + t[2];
    Mat3 products = sum * sum.transpose();
    for (const Vec3& p : t) products += p * p.transpose();
    measure += size;
    first += size / corners * sum;
    second += size / (corners * (corners + 1)) * products;
  }
};

// Makes the symmetric matrix diagonal by Jacobi's method, and returns the rotation that does it.
// Axes that are principal already stay as they are, which an eigensolver would not promise.
Mat3 diagonalize(Mat3& matrix) {
  constexpr int kMaxRotations = 60;
  // Products of inertia below this share of the trace are rounding.
  constexpr double kNegligible = 1e-13;
  Mat3 axes = Mat3::Identity();
  for (int step = 0; step < kMaxRotations; ++step) {
    const int p = step % 3;
    const int q = (step + 1) % 3;
    if (std::abs(matrix(p, q)) <= kNegligible * std::abs(matrix.trace())) continue;
    Eigen::JacobiRotation<double> turn;
    turn.makeJacobi(matrix, p, q);
    matrix.applyOnTheLeft(p, q, turn.transpose());
    matrix.applyOnTheRight(p, q, turn);
    axes.applyOnTheRight(p, q, turn);
  }
  return axes;
}

}  // namespace

MassProperties massProperties(const Mesh& mesh, double density) {
  query::checkAmount(density, "the density");
  const MeshData& data = mesh.data();
  const query::Solid& solid = data.solid();
  const Vec3& origin = data.tree.origin;
  MassProperties result;
  Moments moments;
  for (std::uint32_t t = 0; t < data.triangles.size(); ++t) {
    geometry::Corners corners = data.corners(t);
    const Vec3 normal = data.outwardNormal(t);
    for (Vec3& corner : corners) corner -= origin;
    const double area = normal.norm() / 2;
    result.area += area;
    if (solid.report.closed) {
      moments.addSimplex(corners, normal.dot(corners[0]) / 6, 4);
    } else {
      moments.addSimplex(corners, area, 3);
    }
  }

  result.frame.position = origin;
  if (moments.measure <= 0) return result;
  result.volume = solid.report.closed ? moments.measure : 0;
  result.mass = density * moments.measure;
  const Vec3 centre = moments.first / moments.measure;
  Mat3 spread = moments.second - moments.first * centre.transpose();
  result.frame = {diagonalize(spread), origin + centre};
  const Vec3 along = spread.diagonal().cwiseMax(0);
  result.inertia =
      density * Vec3(along.y() + along.z(), along.z() + along.x(), along.x() + along.y());
  return result;
}

}  // namespace octobb
