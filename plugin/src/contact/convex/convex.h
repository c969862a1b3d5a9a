// Convex shapes, as a core that is grown by a ball. They are never cut into triangles, so round
// ones stay round.
#pragma once

#include <functional>
#include <vector>

#include "contact/motion/face_approach.h"

namespace octobb::contact {

class Convex {
 public:
  virtual ~Convex() = default;

  /// The point of the core that lies furthest along the direction, which need not be a unit.
  virtual Vec3 support(const Vec3& direction) const = 0;

  /// Appends the points of the core that may come to stand on a plane below it: the lowest along
  /// the unit direction `down`, and those up to `height` above. `names` tell them apart.
  virtual void feet(const Vec3& down, double height, std::vector<Probe>& points,
                    std::vector<std::uint32_t>& names) const = 0;

  Extent extent() const;

  double rounding = 0;           // the ball's radius
  double radius = 0;             // no point of the core is further from `centre`
  Box bounds;                    // of the core
  Vec3 centre = Vec3::Zero();    // any point well inside the core
  Vec3 spinAxis = Vec3::Zero();  // a unit along which it is round, if there is one
};

/// The hull of some points: a ball has one, a capsule two.
class PointHull final : public Convex {
 public:
  /// Call it after changing `points`, which must not be empty.
  void measure();

  Vec3 support(const Vec3& direction) const override;
  void feet(const Vec3& down, double height, std::vector<Probe>& found,
            std::vector<std::uint32_t>& names) const override;

  std::vector<Vec3> points;
};

/// A cylinder or a cone: the hull of two discs that stand on one coordinate axis.
class Frustum final : public Convex {
 public:
  Frustum(int axis, double halfHeight, double lowerRadius, double upperRadius);

  Vec3 support(const Vec3& direction) const override;
  void feet(const Vec3& down, double height, std::vector<Probe>& found,
            std::vector<std::uint32_t>& names) const override;

 private:
  Vec3 discCentre(int end) const { return (2 * end - 1) * halfHeight_ * spinAxis; }
  Vec3 radialPart(const Vec3& way) const { return way - way.dot(spinAxis) * spinAxis; }

  int axis_;
  double halfHeight_;
  double radius_[2];
};

/// Any other convex shape, known only by its support function.
class SupportHull final : public Convex {
 public:
  explicit SupportHull(std::function<Vec3(const Vec3&)> function);

  Vec3 support(const Vec3& direction) const override { return function_(direction.normalized()); }
  void feet(const Vec3& down, double height, std::vector<Probe>& found,
            std::vector<std::uint32_t>& names) const override;

 private:
  std::function<Vec3(const Vec3&)> function_;
};

}  // namespace octobb::contact
