// A point that comes at a face: shared by the tips of meshes and the feet of convex shapes.
#pragma once

#include <optional>

#include "contact/motion/graze.h"
#include "contact/motion/moment.h"

namespace octobb::contact {

/// A point of the mover, in the frame of the face. On a round body it rides at a fixed offset from
/// a `carrier`, such as the centre of a ball, while the surface rolls through it.
struct Probe {
  Vec3 point, carrier;
};

class FaceApproach {
 public:
  FaceApproach(const Step& step, const Window& window, const View& view, const Surface& surface,
               std::uint32_t face, const Probe& probe);

  /// Nothing if the probe does not come over the face within the reach.
  const std::optional<Moment>& moment() const { return moment_; }
  double gap() const { return gap_; }

  /// How far the probe has coasted when it passes over the face.
  Vec3 passingTravel() const { return travel(moment_->passingTime); }

  /// Widened borders reach far beyond the tip of a sliver; this tells whether the probe truly
  /// passes over it.
  bool passesOverFace() const;

  /// Calls `skims(normal, pointOnIt)` for the faces round the corner from this one, until it
  /// returns true.
  template <class Skims>
  bool anyFaceRoundTheCorner(Skims skims) const {
    const Vec3 middle = (corners_[0] + corners_[1] + corners_[2]) / 3;
    for (const std::uint32_t v : face_.vertex) {
      const Surface::Vertex& corner = surface_.vertices[v];
      for (std::uint32_t i = corner.sharpFaces.begin; i < corner.sharpFaces.end; ++i) {
        const Vec3& normal = surface_.faces[surface_.sharpFaces[i]].normal;
        if (normal.dot(face_.normal) < kSameFaceCosine &&
            normal.dot(middle - corner.position) < 0 && skims(normal, corner.position)) {
          return true;
        }
      }
    }
    return false;
  }

  Graze graze(double slop) const { return {face_.normal, velocity_ + curve_, gap_, slop}; }
  Contact contact() const;

 private:
  Vec3 travel(double time) const { return time * (velocity_ + time * curve_); }

  const View& view_;
  const Surface& surface_;
  const Surface::Face& face_;
  const Corners corners_;
  const Probe probe_;
  double gap_, widest_ = 0;
  Vec3 velocity_, curve_;
  std::optional<Moment> moment_;
};

}  // namespace octobb::contact
