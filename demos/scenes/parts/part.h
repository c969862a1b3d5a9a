#pragma once

#include <octobb/mesh.h>

#include <string>
#include <vector>

namespace octobb::parts {

constexpr double kPi = 3.14159265358979323846;
constexpr double kMm = 1e-3;
constexpr double kSteelDensity = 7850;  ///< kg/m³

using Vec2 = Eigen::Vector2d;
/// A closed loop in a plane. The last point is not a repeat of the first.
using Outline = std::vector<Vec2>;
/// A closed loop of a part's vertices.
using Ring = std::vector<std::uint32_t>;

/// Plain geometry in metres. Every generator returns it closed and wound outwards.
struct Part {
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;

  Mesh mesh() const { return {vertices, triangles}; }
  operator Mesh() const { return mesh(); }

  Part moved(const Pose& pose) const;
  Part scaled(double factor) const;
  /// Adds `other` as a further shell.
  void append(const Part& other);

  std::uint32_t addVertex(const Vec3& vertex);
  Ring addRing(const Outline& outline, double z);
  /// Joins two rings of one size, or a ring and a single vertex. Anticlockwise rings with `upper`
  /// above `lower` give a wall that faces outwards.
  void addWall(const Ring& lower, const Ring& upper);
  /// A flat face, seen from outside where `outline` runs anticlockwise.
  void addFace(const Ring& outline, const std::vector<Ring>& holes = {});
};

Ring reversed(Ring ring);
/// A turn about the z axis, then a move.
Pose placed(const Vec3& position, double angle = 0);

/// As an OBJ file. Its indices are relative, so several may be joined.
std::string objText(const Part& part);

// Outlines run anticlockwise.
Vec2 polar(double radius, double angle);
Outline circle(double radius, int segments, const Vec2& centre = Vec2::Zero());
Outline rectangle(double width, double depth, const Vec2& centre = Vec2::Zero());
/// Has corners on the x axis.
Outline hexagon(double acrossFlats);
/// Adds an arc, with both its ends. `segments` is for a whole turn.
void appendArc(Outline& outline, const Vec2& centre, double radius, double from, double to,
               int segments);

}  // namespace octobb::parts
