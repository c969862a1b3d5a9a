// Coordinates in which a screw motion is a slide along z. They are radius, angle and height about
// the screw's axis, turned so that x and y stay the same along each helix. A triangle is curved
// there, and stands as the flat one on its corners with a bound on the difference.
#pragma once

#include <octobb/sweep.h>

#include <array>
#include <vector>

#include "geometry/triangle.h"

namespace octobb::assembly {

/// A triangle, or a part of one.
struct Piece {
  geometry::Corners corners;  ///< Straightened.
  /// Half the sides of a box along radius, angle and height. Moved over the flat triangle, it holds
  /// the piece and its margin.
  Vec3 error;
  double blur;              ///< How far, in the world, the flat triangle may lie from the true one.
  geometry::Corners polar;  ///< Radius, angle and height.
};

/// A stretch of the way, in lengths along z.
struct Stretch {
  double open, close;

  bool isEmpty() const { return open > close; }
};

class Straightening {
 public:
  /// The motion must move the part, which lies within `radius` of `centre`.
  Straightening(const Screw& motion, const Vec3& centre, double radius);

  /// A turn too slight to tell from a slide is taken as one.
  bool turns() const { return turns_; }
  /// How far the whole motion slides along z.
  double length() const { return length_; }
  /// From the world to the frame whose z is the axis.
  const Pose& toAxis() const { return toAxis_; }
  /// Points that differ by this offset are the same point, a whole turn on.
  const Vec3& period() const { return period_; }
  /// The whole turns to allow for, from -1 up to this.
  int lastTurn() const { return lastTurn_; }

  /// For a slide only. The corners are in the frame of toAxis().
  static Piece flat(const geometry::Corners& corners, double margin);
  /// Appends one piece or, near the axis, several.
  void add(const geometry::Corners& corners, double margin, std::vector<Piece>& pieces) const;
  /// Two halves with less blur.
  std::array<Piece, 2> halve(const Piece& piece, double margin) const;
  /// Half the sides of the box along x, y and z that holds the piece's `error`.
  Vec3 boxedError(const Piece& piece) const { return errorAxes().cwiseAbs() * piece.error; }
  /// Cuts `stretch` down to where `moving`, slid along z, may meet `fixed` moved by `shift`.
  Stretch meetingStretch(const Piece& moving, const Piece& fixed, const Vec3& shift,
                         const Stretch& stretch) const;

 private:
  Mat3 errorAxes() const;
  Piece fromPolar(const geometry::Corners& polar, double margin) const;
  void addBySectors(const geometry::Corners& corners, double margin,
                    std::vector<Piece>& pieces) const;

  bool turns_;
  Pose toAxis_;
  double length_;
  double arm_ = 1;                 // an angle times this is a length
  double around_ = 0, along_ = 1;  // the unit direction of the slide, in (arm * angle, height)
  Vec3 period_ = Vec3::Zero();
  int lastTurn_ = 0;
};

}  // namespace octobb::assembly
