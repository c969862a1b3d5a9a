// Ear clipping, shortest diagonal first, after each hole is joined to the outline by a slit.
#include <octobb/polygon.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <set>
#include <stdexcept>

namespace octobb {
namespace geometry::polygon {
namespace {

using Point = Eigen::Vector2d;
using Loop = std::vector<std::uint32_t>;

// As a share of the polygon's size: a corner this near a line is on it, but for rounding.
constexpr double kInLine = 1e-12;
// An ear this flat, as height over base, waits for the others, which usually remove the need of it.
constexpr double kSliver = 1e-4;

double turn(const Point& a, const Point& b, const Point& c) {
  return (b.x() - a.x()) * (c.y() - a.y()) - (b.y() - a.y()) * (c.x() - a.x());
}

// 1 if `c` is left of the line from `a` to `b`, -1 if right, and 0 if on it.
int side(const Point& a, const Point& b, const Point& c) {
  const double area = turn(a, b, c);
  const double rounding = kInLine * (b - a).lpNorm<1>();
  return int(area > rounding) - int(area < -rounding);
}

// The corners in their plane, at unit size, with the outline anticlockwise and x the longer axis.
std::vector<Point> flatten(const std::vector<Vec3>& corners, std::size_t outlineSize) {
  Vec3 normal = Vec3::Zero();
  Box box(corners[0]);
  for (std::size_t i = 1; i < outlineSize; ++i) {
    normal += (corners[i - 1] - corners[0]).cross(corners[i] - corners[0]);
    box.extend(corners[i]);
  }
  int up = 0;
  normal.cwiseAbs().maxCoeff(&up);
  int x = (up + 1) % 3;
  int y = (up + 2) % 3;
  double mirror = normal[up] < 0 ? -1 : 1;
  if (box.sizes()[x] < box.sizes()[y]) {
    std::swap(x, y);
    mirror = -mirror;
  }
  const double size = std::max(box.sizes()[x], std::numeric_limits<double>::min());
  std::vector<Point> points;
  points.reserve(corners.size());
  for (const Vec3& corner : corners) {
    const Vec3 offset = (corner - corners[0]) / size;
    points.emplace_back(offset[x], mirror * offset[y]);
  }
  return points;
}

// Whether the way from corner `i` of the loop to `target` sets out into the polygon.
bool opensTowards(const std::vector<Point>& points, const Loop& loop, std::size_t i,
                  const Point& target) {
  const Point& before = points[loop[(i + loop.size() - 1) % loop.size()]];
  const Point& corner = points[loop[i]];
  const Point& after = points[loop[(i + 1) % loop.size()]];
  const bool leftOfIn = side(before, corner, target) > 0;
  const bool leftOfOut = side(corner, after, target) > 0;
  return side(before, corner, after) > 0 ? leftOfIn && leftOfOut : leftOfIn || leftOfOut;
}

bool crossesLoop(const std::vector<Point>& points, const Loop& loop, const Point& a,
                 const Point& b) {
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const Point& c = points[loop[i]];
    const Point& d = points[loop[(i + 1) % loop.size()]];
    if (side(a, b, c) == 0 && (c - a).dot(c - b) < 0) return true;
    if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) return true;
  }
  return false;
}

// Winds a hole clockwise from its rightmost corner.
void orientHole(const std::vector<Point>& points, Loop& hole) {
  double area = 0;
  for (std::size_t i = 2; i < hole.size(); ++i) {
    area += turn(points[hole[0]], points[hole[i - 1]], points[hole[i]]);
  }
  if (area > 0) std::reverse(hole.begin(), hole.end());
  const auto byX = [&](std::uint32_t a, std::uint32_t b) { return points[a].x() < points[b].x(); };
  std::rotate(hole.begin(), std::max_element(hole.begin(), hole.end(), byX), hole.end());
}

// Holes are joined from right to left, so a slit that runs to the right meets none still to come.
void joinHole(const std::vector<Point>& points, Loop hole, Loop& outline) {
  const Point& start = points[hole[0]];
  std::vector<std::pair<double, std::size_t>> nearest;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Point& end = points[outline[i]];
    if (end.x() > start.x()) nearest.emplace_back((end - start).squaredNorm(), i);
  }
  std::sort(nearest.begin(), nearest.end());
  for (const auto& [length, i] : nearest) {
    if (!opensTowards(points, outline, i, start)) continue;
    if (crossesLoop(points, outline, start, points[outline[i]])) continue;
    hole.insert(hole.end(), {hole[0], outline[i]});
    outline.insert(outline.begin() + i + 1, hole.begin(), hole.end());
    return;
  }
  throw std::invalid_argument("a hole lies outside its polygon");
}

class EarClipper {
 public:
  EarClipper(const std::vector<Point>& points, const Loop& loop) {
    const std::size_t count = loop.size();
    for (std::size_t i = 0; i < count; ++i) {
      corners_.push_back({points[loop[i]], loop[i], (i + count - 1) % count, (i + 1) % count, {}});
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (!isConvex(i)) dents_.emplace(corners_[i].point.x(), i);
    }
    for (std::size_t i = 0; i < count; ++i) rank(i);
  }

  std::vector<Triangle> clipAll() {
    std::vector<Triangle> triangles;
    while (queue_.size() > 2) {
      if (std::get<Grade>(*queue_.begin()) > Grade::kEar) reviewBlocked();
      const std::size_t tip = std::get<std::size_t>(*queue_.begin());
      const Corner& corner = corners_[tip];
      triangles.push_back(
          {corners_[corner.before].index, corner.index, corners_[corner.after].index});
      remove(tip);
    }
    return triangles;
  }

 private:
  // Best first. The last two are cut only from a polygon that crosses itself or has no area.
  enum class Grade { kEar, kThinEar, kFlat, kBlocked, kReflex };
  using Rank = std::tuple<Grade, double, std::size_t>;
  struct Corner {
    Point point;
    std::uint32_t index;
    std::size_t before, after;
    std::optional<Rank> rank;
  };

  int bend(std::size_t i) const {
    const Corner& corner = corners_[i];
    return side(corners_[corner.after].point, corners_[corner.before].point, corner.point);
  }
  bool isConvex(std::size_t i) const { return bend(i) > 0; }

  // If any corner lies in an ear, one that is not convex does.
  bool holdsDent(const Point& a, const Point& b, const Point& c) const {
    const double left = std::min({a.x(), b.x(), c.x()}) - kInLine;
    const double right = std::max({a.x(), b.x(), c.x()}) + kInLine;
    for (auto dent = dents_.lower_bound({left, 0}); dent != dents_.end() && dent->first <= right;
         ++dent) {
      const Point& p = corners_[dent->second].point;
      if (p == a || p == b || p == c) continue;
      if (side(c, a, p) >= 0 && side(a, b, p) >= 0 && side(b, c, p) >= 0) return true;
    }
    return false;
  }

  Grade grade(std::size_t i) const {
    const Point& a = corners_[corners_[i].before].point;
    const Point& b = corners_[i].point;
    const Point& c = corners_[corners_[i].after].point;
    if (bend(i) < 0) return Grade::kReflex;
    // A repeated corner or a spike covers nothing, and would mislead its neighbours.
    if (bend(i) == 0) return (a - b).dot(c - b) >= 0 ? Grade::kEar : Grade::kFlat;
    if (holdsDent(a, b, c)) return Grade::kBlocked;
    return turn(a, b, c) < kSliver * (c - a).squaredNorm() ? Grade::kThinEar : Grade::kEar;
  }

  void rank(std::size_t i) {
    Corner& corner = corners_[i];
    if (corner.rank) queue_.erase(*corner.rank);
    const Point diagonal = corners_[corner.after].point - corners_[corner.before].point;
    corner.rank = Rank{grade(i), bend(i) == 0 ? 0 : diagonal.squaredNorm(), i};
    queue_.insert(*corner.rank);
  }

  // Where a polygon touches itself, a cut can free an ear far from it. Looking again only while
  // that helps keeps the work quadratic on polygons that cross themselves.
  void reviewBlocked() {
    if (std::get<Grade>(*queue_.begin()) == Grade::kThinEar || !reviewHelps_) return;
    const std::vector<Rank> ranks(queue_.begin(), queue_.end());
    for (const auto& [grade, length, i] : ranks) {
      if (grade == Grade::kBlocked) rank(i);
    }
    reviewHelps_ = std::get<Grade>(*queue_.begin()) <= Grade::kThinEar;
  }

  void remove(std::size_t tip) {
    const Corner& corner = corners_[tip];
    queue_.erase(queue_.begin());
    dents_.erase({corner.point.x(), tip});
    corners_[corner.before].after = corner.after;
    corners_[corner.after].before = corner.before;
    for (const std::size_t i : {corner.before, corner.after}) {
      dents_.erase({corners_[i].point.x(), i});
      if (!isConvex(i)) dents_.emplace(corners_[i].point.x(), i);
    }
    rank(corner.before);
    rank(corner.after);
  }

  std::vector<Corner> corners_;
  std::set<std::pair<double, std::size_t>> dents_;  // corners that are not convex, by x
  std::set<Rank> queue_;
  bool reviewHelps_ = true;
};

std::vector<Loop> splitLoops(std::size_t cornerCount, std::vector<std::size_t> ends) {
  ends.push_back(cornerCount);
  std::vector<Loop> loops;
  std::size_t start = 0;
  for (const std::size_t end : ends) {
    if (end < start + 3 || end > cornerCount) {
      throw std::invalid_argument("a polygon or hole has under three corners");
    }
    Loop& loop = loops.emplace_back(end - start);
    std::iota(loop.begin(), loop.end(), std::uint32_t(start));
    start = end;
  }
  return loops;
}

// The commonest polygon by far, which also keeps its customary diagonal.
bool isConvexQuad(const std::vector<Vec3>& p) {
  if (p.size() != 4) return false;
  const Vec3 normal = (p[2] - p[0]).cross(p[3] - p[1]);
  const double least = kSliver * normal.squaredNorm();
  return (p[1] - p[0]).cross(p[2] - p[0]).dot(normal) > least &&
         (p[2] - p[0]).cross(p[3] - p[0]).dot(normal) > least;
}

std::vector<Triangle> triangulate(const std::vector<Vec3>& corners,
                                  const std::vector<std::size_t>& holeStarts) {
  if (holeStarts.empty() && isConvexQuad(corners)) return {{0, 1, 2}, {0, 2, 3}};
  std::vector<Loop> loops = splitLoops(corners.size(), holeStarts);
  const std::vector<Point> points = flatten(corners, loops[0].size());
  for (std::size_t i = 1; i < loops.size(); ++i) orientHole(points, loops[i]);
  std::sort(loops.begin() + 1, loops.end(),
            [&](const Loop& a, const Loop& b) { return points[a[0]].x() > points[b[0]].x(); });
  for (std::size_t i = 1; i < loops.size(); ++i) joinHole(points, loops[i], loops[0]);
  return EarClipper(points, loops[0]).clipAll();
}

}  // namespace
}  // namespace geometry::polygon

std::vector<Triangle> triangulatePolygon(const std::vector<Vec3>& corners,
                                         const std::vector<std::size_t>& holeStarts) {
  for (const Vec3& corner : corners) {
    if (!corner.allFinite()) throw std::invalid_argument("a polygon's corner is not finite");
  }
  return geometry::polygon::triangulate(corners, holeStarts);
}

}  // namespace octobb
