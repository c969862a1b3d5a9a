// Nearest points of segments and triangles, in double. Any of them may be degenerate.
#pragma once

#include <octobb/types.h>

#include <array>
#include <vector>

namespace octobb::geometry {

using Corners = std::array<Vec3, 3>;

inline Corners cornersOf(const std::vector<Vec3>& vertices, const Triangle& triangle) {
  return {vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]]};
}

/// The corner after corner `i`.
constexpr int nextCorner(int i) { return i == 2 ? 0 : i + 1; }

inline Vec3 edgeOf(const Corners& t, int i) { return t[nextCorner(i)] - t[i]; }

/// The normal by the winding, twice as long as the area.
inline Vec3 areaNormal(const Corners& t) { return (t[1] - t[0]).cross(t[2] - t[0]); }

/// Whether the point's foot on the triangle's plane lies inside the triangle.
inline bool liesOver(const Vec3& point, const Corners& t) {
  const Vec3 normal = areaNormal(t);
  const auto isInside = [&](int i) { return edgeOf(t, i).cross(point - t[i]).dot(normal) > 0; };
  return isInside(0) && isInside(1) && isInside(2);
}

struct PointPair {
  Vec3 a, b;

  double squaredDistance() const { return (a - b).squaredNorm(); }
};

Vec3 closestOnSegment(const Vec3& point, const Vec3& from, const Vec3& to);
Vec3 closestOnTriangle(const Vec3& point, const Corners& triangle);
PointPair closestOfSegments(const Vec3& fromA, const Vec3& toA, const Vec3& fromB, const Vec3& toB);

/// The nearest points of two triangles that do not cross.
PointPair closestOfTriangles(const Corners& a, const Corners& b);

/// A point of both triangles, to rounding, given that they touch or cross.
Vec3 commonPoint(const Corners& a, const Corners& b);

}  // namespace octobb::geometry

namespace octobb {

inline geometry::Corners operator*(const Pose& pose, const geometry::Corners& t) {
  return {pose * t[0], pose * t[1], pose * t[2]};
}

}  // namespace octobb
