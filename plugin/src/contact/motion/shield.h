// A plane of a mesh on which all the lowest points of another body land keeps that body from all
// that lies below it. The edges of cracks and the walls between tiles then make no contacts, though
// a body that comes down aslant would meet them if the floor were not there.
#pragma once

#include <optional>

#include "contact/motion/step.h"
#include "geometry/function_ref.h"

namespace octobb::contact {

/// A tip or a foot that a face holds until the end of the step.
struct Landing {
  Landing(std::uint32_t pointName, std::uint32_t faceName, const Contact& contact, double size);

  std::uint32_t point, face;
  double lateness;  // the time at which it strikes, or more than one
};

class Shield {
 public:
  Shield(const Surface& ground, std::uint32_t face, double slop)
      : ground_(&ground),
        up_(ground.faces[face].normal),
        level_(up_.dot(ground.vertices[ground.faces[face].vertex[0]].position)),
        slop_(slop) {}

  const Vec3& up() const { return up_; }
  double heightOf(const Vec3& point) const { return up_.dot(point) - level_; }

  bool liesIn(std::uint32_t face) const {
    const Surface::Face& other = ground_->faces[face];
    return (other.normal - up_).squaredNorm() <= kFlatAngle * kFlatAngle &&
           std::abs(heightOf(ground_->vertices[other.vertex[0]].position)) <= slop_;
  }

  bool hidesVertex(std::uint32_t vertex) const {
    return heightOf(ground_->vertices[vertex].position) < slop_;
  }
  bool hidesEdge(std::uint32_t edge) const {
    const auto& [from, to] = ground_->edges[edge].vertex;
    return hidesVertex(from) && hidesVertex(to);
  }
  bool hidesFace(std::uint32_t face) const {
    const auto& [a, b, c] = ground_->faces[face].vertex;
    return !liesIn(face) && hidesVertex(a) && hidesVertex(b) && hidesVertex(c);
  }

 private:
  const Surface* ground_;
  Vec3 up_;
  double level_, slop_;
};

/// Whether the points that land on a plane, by their sorted names, are all that it must stop.
using CatchesAll = FunctionRef<bool(const Shield&, const std::vector<std::uint32_t>&)>;

/// Tries the planes of the earliest landings, which it uses up.
std::optional<Shield> findShield(const Surface& ground, double slop, std::vector<Landing>& landings,
                                 CatchesAll catchesAll);

}  // namespace octobb::contact
