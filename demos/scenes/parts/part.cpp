#include "scenes/parts/part.h"

#include <octobb/polygon.h>
#include <sstream>

#include <algorithm>
#include <cmath>

namespace octobb::parts {

Part Part::moved(const Pose& pose) const {
  Part result = *this;
  for (Vec3& vertex : result.vertices) vertex = pose * vertex;
  return result;
}

Part Part::scaled(double factor) const {
  Part result = *this;
  for (Vec3& vertex : result.vertices) vertex *= factor;
  return result;
}

void Part::append(const Part& other) {
  const auto first = std::uint32_t(vertices.size());
  vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
  for (const Triangle& t : other.triangles) {
    triangles.push_back({first + t[0], first + t[1], first + t[2]});
  }
}

std::uint32_t Part::addVertex(const Vec3& vertex) {
  vertices.push_back(vertex);
  return std::uint32_t(vertices.size() - 1);
}

Ring Part::addRing(const Outline& outline, double z) {
  Ring ring;
  for (const Vec2& point : outline) ring.push_back(addVertex({point.x(), point.y(), z}));
  return ring;
}

void Part::addWall(const Ring& lower, const Ring& upper) {
  const auto at = [](const Ring& ring, std::size_t i) { return ring[i % ring.size()]; };
  for (std::size_t i = 0; i < std::max(lower.size(), upper.size()); ++i) {
    if (lower.size() > 1) triangles.push_back({at(lower, i), at(lower, i + 1), at(upper, i + 1)});
    if (upper.size() > 1) triangles.push_back({at(lower, i), at(upper, i + 1), at(upper, i)});
  }
}

void Part::addFace(const Ring& outline, const std::vector<Ring>& holes) {
  Ring all = outline;
  std::vector<std::size_t> holeStarts;
  for (const Ring& hole : holes) {
    holeStarts.push_back(all.size());
    all.insert(all.end(), hole.begin(), hole.end());
  }
  std::vector<Vec3> corners;
  for (const std::uint32_t index : all) corners.push_back(vertices[index]);
  for (const Triangle& t : triangulatePolygon(corners, holeStarts)) {
    triangles.push_back({all[t[0]], all[t[1]], all[t[2]]});
  }
}

Ring reversed(Ring ring) {
  std::reverse(ring.begin(), ring.end());
  return ring;
}

Pose placed(const Vec3& position, double angle) {
  return {Eigen::AngleAxisd(angle, Vec3::UnitZ()).toRotationMatrix(), position};
}

std::string objText(const Part& part) {
  std::ostringstream text;
  text.precision(17);
  for (const Vec3& v : part.vertices) {
    text << "v " << v.x() << ' ' << v.y() << ' ' << v.z() << '\n';
  }
  for (const Triangle& triangle : part.triangles) {
    text << 'f';
    for (const long index : triangle) text << ' ' << index - long(part.vertices.size());
    text << '\n';
  }
  return text.str();
}
Vec2 polar(double radius, double angle) {
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

Outline circle(double radius, int segments, const Vec2& centre) {
  Outline outline;
  for (int i = 0; i < segments; ++i) {
    outline.emplace_back(centre + polar(radius, 2 * kPi * i / segments));
  }
  return outline;
}

Outline rectangle(double width, double depth, const Vec2& centre) {
  const Vec2 x(width / 2, 0);
  const Vec2 y(0, depth / 2);
  return {centre - x - y, centre + x - y, centre + x + y, centre - x + y};
}

Outline hexagon(double acrossFlats) { return circle(acrossFlats / std::sqrt(3.0), 6); }

void appendArc(Outline& outline, const Vec2& centre, double radius, double from, double to,
               int segments) {
  const int steps = std::max(1, int(std::ceil(segments * std::abs(to - from) / (2 * kPi))));
  for (int i = 0; i <= steps; ++i) {
    outline.emplace_back(centre + polar(radius, from + (to - from) * i / steps));
  }
}

}  // namespace octobb::parts
