#include "assembly/sweep/straightening.h"

#include <algorithm>
#include <cmath>

#include "geometry/angles.h"

namespace octobb::assembly {
namespace {

constexpr int kSectors = 8;
// A turn that moves the part by less than this share of its slide counts as none. The axis would be
// so far away that rounding costs as much.
constexpr double kLeastTurnShare = 1e-9;

// The part of a convex polygon on the side of a plane through the origin that `normal` points to.
std::vector<Vec3> clipToSide(const std::vector<Vec3>& polygon, const Vec3& normal) {
  std::vector<Vec3> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec3& from = polygon[i];
    const Vec3& to = polygon[(i + 1) % polygon.size()];
    const double start = normal.dot(from);
    const double end = normal.dot(to);
    if (start >= 0) kept.push_back(from);
    if ((start < 0) != (end < 0)) kept.emplace_back(from + start / (start - end) * (to - from));
  }
  return kept;
}

double radiusAbout(const Vec3& point) { return point.head<2>().norm(); }

double turnBetween(const Vec3& from, const Vec3& to) {
  return std::atan2(from.x() * to.y() - from.y() * to.x(), from.head<2>().dot(to.head<2>()));
}

// The middle of an edge whose ends are given as radius, angle and height.
Vec3 polarMiddle(const Vec3& from, const Vec3& to) {
  const double turn = to.y() - from.y();
  const Vec3 sum(from.x() + to.x() * std::cos(turn), to.x() * std::sin(turn), from.z() + to.z());
  const double radius = radiusAbout(sum) / 2;
  return {radius, from.y() + (radius > 0 ? std::atan2(sum.y(), sum.x()) : turn / 2), sum.z() / 2};
}

// Separating axes for a triangle that slides along z. Any vector is a sound axis.
class SlidingAxes {
 public:
  SlidingAxes(const Piece& moving, const Piece& fixed, const Vec3& shift, const Mat3& errorAxes,
              const Stretch& stretch)
      : errorAxes_(errorAxes), error_(moving.error + fixed.error), stretch_(stretch) {
    for (int i = 0; i < 3; ++i) {
      moving_[i] = moving.corners[i] - moving.corners[0];
      fixed_[i] = fixed.corners[i] + shift - moving.corners[0];
    }
  }

  Stretch narrowed() {
    const Vec3 normals[2] = {geometry::areaNormal(moving_), geometry::areaNormal(fixed_)};
    bool meets = keep(Vec3::UnitZ()) && keep(normals[0]) && keep(normals[1]) &&
                 keep(errorAxes_.col(0)) && keep(errorAxes_.col(1)) && keep(errorAxes_.col(2));
    for (int i = 0; i < 6 && meets; ++i) meets = keep(edge(i).cross(Vec3::UnitZ()));
    for (int i = 0; i < 9 && meets; ++i) meets = keep(edge(i / 3).cross(edge(3 + i % 3)));
    // These part triangles in one plane, needles end to end, and pieces whose angle is vague.
    for (int i = 0; i < 6 && meets; ++i) {
      meets = keep(edge(i).cross(normals[i / 3])) && keep(edge(i)) &&
              keep(edge(i).cross(errorAxes_.col(1)));
    }
    return stretch_;
  }

 private:
  Vec3 edge(int i) const { return geometry::edgeOf(i < 3 ? moving_ : fixed_, i % 3); }

  bool keep(const Vec3& axis) {
    const Vec3 a(0, axis.dot(moving_[1]), axis.dot(moving_[2]));
    const Vec3 b(axis.dot(fixed_[0]), axis.dot(fixed_[1]), axis.dot(fixed_[2]));
    const double slack = (errorAxes_.transpose() * axis).cwiseAbs().dot(error_);
    const double low = b.minCoeff() - a.maxCoeff() - slack;
    const double high = b.maxCoeff() - a.minCoeff() + slack;
    if (axis.z() != 0) {
      const double first = low / axis.z();
      const double second = high / axis.z();
      stretch_ = {std::max(stretch_.open, std::min(first, second)),
                  std::min(stretch_.close, std::max(first, second))};
    } else if (low > 0 || high < 0) {
      stretch_ = {1, 0};
    }
    return !stretch_.isEmpty();
  }

  geometry::Corners moving_, fixed_;
  const Mat3& errorAxes_;
  Vec3 error_;
  Stretch stretch_;
};

}  // namespace

Straightening::Straightening(const Screw& motion, const Vec3& centre, double radius) {
  const Vec3 velocity = motion.velocity(centre);
  const double angle = motion.angular.norm();
  length_ = velocity.norm();
  turns_ = angle * (radius + length_) > kLeastTurnShare * std::min(length_, radius);
  const Vec3 axis = turns_ ? Vec3(motion.angular / angle) : Vec3(velocity / length_);
  const Vec3 toLine = turns_ ? Vec3(axis.cross(velocity) / angle) : Vec3::Zero();
  // Angles start from the part, where they are finest.
  const Vec3 across = toLine.norm() > radius ? Vec3(-toLine.normalized()) : axis.unitOrthogonal();
  toAxis_.rotation.row(0) = across;
  toAxis_.rotation.row(1) = axis.cross(across);
  toAxis_.rotation.row(2) = axis;
  toAxis_.position = -(toAxis_.rotation * (centre + toLine));
  if (!turns_) return;

  arm_ = std::max(toLine.norm(), radius / 2);
  length_ = std::hypot(arm_ * angle, velocity.dot(axis));
  around_ = arm_ * angle / length_;
  along_ = velocity.dot(axis) / length_;
  period_ = kWholeTurn * arm_ * Vec3(0, -along_, around_);
  // The angles of pieces reach a sector beyond half a turn on either side.
  lastTurn_ = static_cast<int>(angle / (kWholeTurn) + 1 + 2.0 / kSectors);
}

Piece Straightening::flat(const geometry::Corners& corners, double margin) {
  return {corners, Vec3::Constant(margin), 0, corners};
}

Piece Straightening::fromPolar(const geometry::Corners& polar, double margin) const {
  const Vec3 low = polar[0].cwiseMin(polar[1]).cwiseMin(polar[2]);
  const Vec3 high = polar[0].cwiseMax(polar[1]).cwiseMax(polar[2]);
  const double span = high.y() - low.y();
  // A point's radius is below the blend of the corners' radii, by no more than a chord's sag.
  const double sag = high.x() * span * span / 8;
  // Its angle is their blend weighted by radius, up to the gap between an angle and its sine.
  const double ratio = high.x() > 0 ? std::sqrt(low.x() / high.x()) : 0;
  const double spread = (1 - ratio) / (1 + ratio);
  const double skew = span * std::min(spread + span * span / 6, 1.0);
  const double inner = low.x() - sag;
  const double nearAxis = margin > 0 ? kHalfTurn : 0;
  const double marginAngle = inner > margin ? std::asin(margin / inner) : nearAxis;
  Piece piece;
  for (int i = 0; i < 3; ++i) {
    const double way = arm_ * polar[i].y();
    piece.corners[i] = {polar[i].x() - sag / 2, around_ * polar[i].z() - along_ * way,
                        around_ * way + along_ * polar[i].z()};
  }
  piece.error = {sag / 2 + margin, arm_ * (skew + marginAngle), margin};
  piece.blur = sag + skew * high.x() + marginAngle * (high.x() - inner);
  piece.polar = polar;
  return piece;
}

void Straightening::add(const geometry::Corners& corners, double margin,
                        std::vector<Piece>& pieces) const {
  if (!turns_) return pieces.push_back(flat(corners, margin));
  const Vec3 radii(radiusAbout(corners[0]), radiusAbout(corners[1]), radiusAbout(corners[2]));
  const Vec3 turns(0, turnBetween(corners[0], corners[1]), turnBetween(corners[0], corners[2]));
  if (radii.minCoeff() == 0 || turns.maxCoeff() - turns.minCoeff() > kWholeTurn / kSectors) {
    return addBySectors(corners, margin, pieces);
  }
  const double first = std::atan2(corners[0].y(), corners[0].x());
  geometry::Corners polar;
  for (int i = 0; i < 3; ++i) polar[i] = {radii[i], first + turns[i], corners[i].z()};
  pieces.push_back(fromPolar(polar, margin));
}

void Straightening::addBySectors(const geometry::Corners& corners, double margin,
                                 std::vector<Piece>& pieces) const {
  const auto angleOf = [](int border) { return kHalfTurn * (2.0 * border / kSectors - 1); };
  const auto ahead = [](double angle) { return Vec3(-std::sin(angle), std::cos(angle), 0); };
  for (int sector = 0; sector < kSectors; ++sector) {
    const double from = angleOf(sector);
    const double to = angleOf(sector + 1);
    std::vector<Vec3> polygon =
        clipToSide(clipToSide({corners.begin(), corners.end()}, ahead(from)),
                   -ahead(angleOf((sector + 1) % kSectors)));
    const Vec3 border(std::cos(from), std::sin(from), 0);
    for (Vec3& point : polygon) {
      const double angle = std::clamp(from + turnBetween(border, point), from, to);
      point = Vec3(radiusAbout(point), angle, point.z());
    }
    for (std::size_t i = 2; i < polygon.size(); ++i) {
      pieces.push_back(fromPolar({polygon[0], polygon[i - 1], polygon[i]}, margin));
    }
  }
}

std::array<Piece, 2> Straightening::halve(const Piece& piece, double margin) const {
  const geometry::Corners& polar = piece.polar;
  Vec3 bends;
  for (int i = 0; i < 3; ++i) {
    const Vec3 step = geometry::edgeOf(polar, i).cwiseAbs();
    const double radius = std::max(polar[i].x(), polar[geometry::nextCorner(i)].x());
    // The last term is for the margin, whose angle is that at the piece's inner end.
    bends[i] = step.y() * (radius * step.y() + step.x()) + step.x() * piece.error.y() / arm_;
  }
  int first = 0;
  bends.maxCoeff(&first);
  const Vec3& from = polar[first];
  const Vec3& to = polar[(first + 1) % 3];
  const Vec3& apex = polar[(first + 2) % 3];
  const Vec3 middle = polarMiddle(from, to);
  return {fromPolar({from, middle, apex}, margin), fromPolar({middle, to, apex}, margin)};
}

Mat3 Straightening::errorAxes() const {
  return (Mat3() << 1, 0, 0, 0, -along_, around_, 0, around_, along_).finished();
}

Stretch Straightening::meetingStretch(const Piece& moving, const Piece& fixed, const Vec3& shift,
                                      const Stretch& stretch) const {
  return SlidingAxes(moving, fixed, shift, errorAxes(), stretch).narrowed();
}

}  // namespace octobb::assembly
