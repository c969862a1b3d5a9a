#include "geometry/intersection.h"

#include <algorithm>

#include "geometry/predicates.h"

namespace octobb::geometry {
namespace {

// The side of another triangle's plane on which each corner lies.
struct CornerSides {
  std::array<int, 3> of;

  CornerSides(const Corners& corners, const Corners& other) {
    const Plane plane(other[0], other[1], other[2]);
    of = {plane.sideOf(corners[0]), plane.sideOf(corners[1]), plane.sideOf(corners[2])};
  }
  bool allOnOneSide() const { return std::abs(of[0] + of[1] + of[2]) == 3; }
  bool noneOnPlane() const { return of[0] * of[1] * of[2] != 0; }
  bool allOnPlane() const { return (of[0] | of[1] | of[2]) == 0; }
  // The corner that is alone on its side.
  int lone() const { return 2 * int{of[0] == of[1]} + int{of[0] == of[2]}; }
};

// Each triangle cuts the line common to both planes in an interval, and two determinants compare
// the ends (Guigue and Devillers, 2003). No corner may lie on the other's plane.
bool intervalsOverlap(const Corners& a, const CornerSides& sidesA, const Corners& b,
                      const CornerSides& sidesB) {
  const int loneA = sidesA.lone();
  const int loneB = sidesB.lone();
  // Each triangle is wound so that the other's lone corner is on its positive side.
  const int nextA = (loneA + (sidesB.of[loneB] > 0 ? 1 : 2)) % 3;
  const int nextB = (loneB + (sidesA.of[loneA] > 0 ? 1 : 2)) % 3;
  const int lastA = 3 - loneA - nextA;
  const int lastB = 3 - loneB - nextB;
  return Plane(a[loneA], a[nextA], b[loneB]).sideOf(b[nextB]) <= 0 &&
         Plane(a[loneA], a[lastA], b[lastB]).sideOf(b[loneB]) <= 0;
}

bool boundsOverlap(const Corners& a, const Corners& b) {
  const auto boxOf = [](const Corners& t) { return Box(t[0]).extend(t[1]).extend(t[2]); };
  return boxOf(a).intersects(boxOf(b));
}

// Whether, in the plane of two coordinates, the line of an edge of `a` has all of `b` beyond it.
bool edgeSeparates(const Corners& a, const Corners& b, int x, int y) {
  const int inwards = turnOf(a[0], a[1], a[2], x, y);
  for (int i = 0; i < 3; ++i) {
    const auto turnTo = [&](const Vec3& point) {
      return turnOf(a[i], a[nextCorner(i)], point, x, y);
    };
    const int side = turnTo(b[0]);
    if (side != 0 && side != inwards && turnTo(b[1]) == side && turnTo(b[2]) == side) return true;
  }
  return false;
}

// Sets in one plane meet if their shadows along all three axes do, since one of those projections
// keeps that plane's points apart.
bool coplanarMeet(const Corners& a, const Corners& b) {
  if (!boundsOverlap(a, b)) return false;
  for (int x = 0; x < 3; ++x) {
    const int y = nextCorner(x);
    if (edgeSeparates(a, b, x, y) || edgeSeparates(b, a, x, y)) return false;
  }
  return true;
}

// For a segment with both ends on the triangle's plane, or a triangle that has no plane.
bool flatSegmentMeets(const Vec3& from, const Vec3& to, const Corners& t) {
  const bool coplanar =
      Plane(from, to, t[0]).sideOf(t[1]) == 0 && Plane(from, to, t[0]).sideOf(t[2]) == 0;
  return coplanar && coplanarMeet({from, to, to}, t);
}

bool anyEdgeMeets(const Corners& edges, const CornerSides& sides, const Corners& face) {
  for (int i = 0; i < 3; ++i) {
    const int j = nextCorner(i);
    if (sides.of[i] != sides.of[j]) {
      if (linePassage(edges[i], edges[j], face) != Passage::kOutside) return true;
    } else if (sides.of[i] == 0 && flatSegmentMeets(edges[i], edges[j], face)) {
      return true;
    }
  }
  return false;
}

}  // namespace

Passage linePassage(const Vec3& from, const Vec3& to, const Corners& triangle) {
  int least = 1;
  int most = -1;
  for (int i = 0; i < 3; ++i) {
    const int side = Plane(from, to, triangle[i]).sideOf(triangle[nextCorner(i)]);
    least = std::min(least, side);
    most = std::max(most, side);
    if (most - least == 2) return Passage::kOutside;
  }
  return least == most ? Passage::kInside : Passage::kOnBoundary;
}

bool trianglesMeet(const Corners& a, const Corners& b) {
  const CornerSides sidesA(a, b);
  if (sidesA.allOnOneSide()) return false;
  const CornerSides sidesB(b, a);
  if (sidesB.allOnOneSide()) return false;
  if (sidesA.noneOnPlane() && sidesB.noneOnPlane()) return intervalsOverlap(a, sidesA, b, sidesB);
  if (sidesA.allOnPlane() && sidesB.allOnPlane() && !areCollinear(a[0], a[1], a[2])) {
    return coplanarMeet(a, b);
  }
  // Wherever two triangles meet, an edge of one meets the other.
  return anyEdgeMeets(a, sidesA, b) || anyEdgeMeets(b, sidesB, a);
}

}  // namespace octobb::geometry
