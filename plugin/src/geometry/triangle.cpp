#include "geometry/triangle.h"

#include <algorithm>
#include <limits>
#include <optional>

namespace octobb::geometry {
namespace {

// The quotient, held to [0, 1]. The denominator may be zero, but not negative.
double unitRatio(double numerator, double denominator) {
  if (numerator <= 0) return 0;
  return numerator >= denominator ? 1 : numerator / denominator;
}

// The foot of the point on the triangle's plane, if that lies inside the triangle. It is built from
// the corners, so that it lies on the triangle even where the normal is mostly rounding.
std::optional<Vec3> footOnFace(const Vec3& point, const Corners& t, const Vec3& normal) {
  const Vec3 side = t[1] - t[0];
  const Vec3 across = normal.cross(side);
  const Vec3 offset = point - t[0];
  const Vec3 otherSide = t[2] - t[0];
  const double height = otherSide.dot(across);
  const double rise = offset.dot(across);
  if (rise <= 0 || rise >= height) return std::nullopt;
  const double v = rise / height;
  const double u = (offset - v * otherSide).dot(side) / side.squaredNorm();
  if (u <= 0 || u + v >= 1) return std::nullopt;
  return t[0] + u * side + v * otherSide;
}

class NearestPair {
 public:
  void offer(const PointPair& pair) {
    const double squared = pair.squaredDistance();
    if (squared >= least_) return;
    least_ = squared;
    pair_ = pair;
  }
  const PointPair& pair() const { return pair_; }

 private:
  double least_ = std::numeric_limits<double>::infinity();
  PointPair pair_{Vec3::Zero(), Vec3::Zero()};
};

void offerPiercings(const Corners& edges, const Corners& face, NearestPair& nearest) {
  const Vec3 normal = areaNormal(face);
  for (int i = 0; i < 3; ++i) {
    const double from = normal.dot(edges[i] - face[0]);
    const double to = normal.dot(edges[nextCorner(i)] - face[0]);
    if ((from < 0) == (to < 0)) continue;
    const Vec3 point = edges[i] + from / (from - to) * edgeOf(edges, i);
    nearest.offer({point, closestOnTriangle(point, face)});
  }
}

}  // namespace

Vec3 closestOnSegment(const Vec3& point, const Vec3& from, const Vec3& to) {
  const Vec3 along = to - from;
  return from + unitRatio((point - from).dot(along), along.squaredNorm()) * along;
}

Vec3 closestOnTriangle(const Vec3& point, const Corners& triangle) {
  NearestPair nearest;
  if (const auto foot = footOnFace(point, triangle, areaNormal(triangle))) {
    nearest.offer({point, *foot});
  }
  for (int i = 0; i < 3; ++i) {
    nearest.offer({point, closestOnSegment(point, triangle[i], triangle[nextCorner(i)])});
  }
  return nearest.pair().b;
}

PointPair closestOfSegments(const Vec3& fromA, const Vec3& toA, const Vec3& fromB,
                            const Vec3& toB) {
  const Vec3 alongA = toA - fromA;
  const Vec3 alongB = toB - fromB;
  const Vec3 offset = fromB - fromA;
  // Cross products keep their precision for nearly parallel segments, where dot products cancel.
  const Vec3 normal = alongA.cross(alongB);
  const double onLine = unitRatio(offset.cross(alongB).dot(normal), normal.squaredNorm());
  const double t = unitRatio((onLine * alongA - offset).dot(alongB), alongB.squaredNorm());
  const double s = unitRatio((offset + t * alongB).dot(alongA), alongA.squaredNorm());
  return {fromA + s * alongA, fromB + t * alongB};
}

PointPair closestOfTriangles(const Corners& a, const Corners& b) {
  NearestPair nearest;
  const Vec3 normalA = areaNormal(a);
  const Vec3 normalB = areaNormal(b);
  for (int i = 0; i < 3; ++i) {
    if (const auto foot = footOnFace(a[i], b, normalB)) nearest.offer({a[i], *foot});
    if (const auto foot = footOnFace(b[i], a, normalA)) nearest.offer({*foot, b[i]});
    for (int j = 0; j < 3; ++j) {
      nearest.offer(closestOfSegments(a[i], a[nextCorner(i)], b[j], b[nextCorner(j)]));
    }
  }
  return nearest.pair();
}

Vec3 commonPoint(const Corners& a, const Corners& b) {
  NearestPair nearest;
  nearest.offer(closestOfTriangles(a, b));
  offerPiercings(a, b, nearest);
  offerPiercings(b, a, nearest);
  return nearest.pair().a;
}

}  // namespace octobb::geometry
