// A convex shape and a mesh in one step: what the searches of its faces and of its edges share.
#pragma once

#include <vector>

#include "contact/convex/separation.h"

namespace octobb::contact {

/// The points on which a convex shape may stand, and names that last from step to step.
struct Feet {
  std::vector<Probe> points;
  std::vector<std::uint32_t> names;
};

/// All is in the mesh's frame. A thread may have one at a time.
class ConvexPair {
 public:
  ConvexPair(const Step& pairStep, const Convex& shape, const Surface& mesh,
             std::vector<Contact>& found);

  /// Those for a plane with this normal. They last until the next call.
  const Feet& feetOn(const Vec3& normal);
  /// How far the shape stands above a plane.
  double heightOver(const Vec3& normal, const Vec3& origin);
  /// The point of the shape that gave the last height.
  Vec3 lowestPoint() const { return lowest_ - convex.shape.rounding * measured_; }

  /// Whether the step leaves it beyond the reach of a plane over which it stands so high.
  bool staysAbove(const Vec3& normal, double height) const {
    return height + std::min(0.0, normal.dot(travel)) - swing > window.reach;
  }

  /// The angle by which it turns in the step, less any spin that leaves it as it is.
  double tumble() const;

  void add(Contact contact, std::uint64_t id, std::uint32_t face);

  const Step& step;
  const PlacedConvex convex;
  const Surface& surface;
  const Vec3 travel;      // of the core's centre
  const double coreSize;  // its radius
  const double swing;     // the most that turning moves a point of it
  Window window;
  std::vector<Contact>& candidates;

 private:
  // The faces of a flat floor all ask about the same normal.
  Vec3 footing_ = Vec3::Zero(), measured_ = Vec3::Zero(), lowest_ = Vec3::Zero();
};

/// Adds the contacts of the shape with convex edges and their ends.
void leanOnEdges(ConvexPair& pair, const std::vector<std::uint32_t>& edges);

}  // namespace octobb::contact
