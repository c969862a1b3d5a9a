#include <octobb/queries.h>

#include <algorithm>
#include <map>
#include <utility>

#include "geometry/slide.h"
#include "query/checks.h"
#include "query/local.h"
#include "query/placed_pair.h"
#include "tree/precision.h"

namespace octobb {
namespace {

using geometry::kNever;

// How far rounding alone may have parted or pushed together what was meant to touch.
double touchRounding(const query::PlacedPair& pair, const Pose& poseA, const Pose& poseB) {
  // Several motions may have gone into each pose and each vertex.
  constexpr double kMotions = 4;
  // Rotations that came from floats are rounded too. Anything worse is the caller's intent.
  constexpr double kMaxRoundedSkew = 1e-6;
  const tree::PlacedTrees& trees = pair.trees();
  const double reach =
      trees.host.origin.norm() + trees.guest.origin.norm() + trees.host.radius + trees.guest.radius;
  return kMotions * tree::kDoubleError * (reach + poseA.position.norm() + poseB.position.norm()) +
         std::min(trees.skew, kMaxRoundedSkew) * reach;
}

// The guest's slide past the host. Triangles are judged in a frame whose z is its direction.
class Slide {
 public:
  Slide(const query::PlacedPair& pair, const Vec3& direction, double rounding, double limit)
      : pair_(pair), direction_(direction), rounding_(rounding), limit_(limit) {
    const Vec3 across = direction.unitOrthogonal();
    toSlide_.rotation.row(0) = across;
    toSlide_.rotation.row(1) = direction.cross(across);
    toSlide_.rotation.row(2) = direction;
  }

  double untilTouch() const {
    return earliest([&](std::uint32_t host, std::uint32_t guest) {
      return geometry::firstTouch(toSlide_ * pair_.guestCorners(guest),
                                  toSlide_ * pair_.host().corners(host), rounding_);
    });
  }

  double untilPress() {
    const bool mirrored = pair_.trees().guestToHost.rotation.determinant() < 0;
    return earliest([&](std::uint32_t host, std::uint32_t guest) {
      const geometry::Face moving =
          faceOf(pair_.guest(), guest, pair_.guestCorners(guest), mirrored);
      const geometry::Face fixed = faceOf(pair_.host(), host, pair_.host().corners(host), false);
      if (dipsIn(moving, fixed, true) || dipsIn(fixed, moving, false)) return 0.0;
      return std::min({geometry::firstPress(moving, fixed, rounding_),
                       pressAtSeam(moving, fixed, true, guest),
                       pressAtSeam(moving, fixed, false, host)});
    });
  }

 private:
  // How far an edge-on sheet is moved aside, in units of the rounding: enough to be clear of it.
  static constexpr double kSidestep = 3;

  template <class Travel>
  double earliest(const Travel& travelOf) const {
    double least = kNever;
    tree::visitSlide(pair_.trees(), direction_, (kSidestep + 1) * rounding_, limit_,
                     [&](std::uint32_t host, std::uint32_t guest) {
                       least = std::min(least, travelOf(host, guest));
                       return least == 0 ? -1 : std::min(least, limit_);
                     });
    return least <= limit_ ? least : kNever;
  }

  geometry::Face faceOf(const MeshData& mesh, std::uint32_t triangle,
                        const geometry::Corners& corners, bool mirrored) const {
    geometry::Face face{toSlide_ * corners, mesh.solid().report.closed};
    if (mesh.solid().isReversed(triangle) != mirrored) std::swap(face.corners[1], face.corners[2]);
    return face;
  }

  // A face can lie in the other solid without crossing any of its faces, if it enters along edges.
  bool dipsIn(const geometry::Face& face, const geometry::Face& other, bool intoHost) const {
    const Vec3 centroid = (face.corners[0] + face.corners[1] + face.corners[2]) / 3;
    const Vec3 normal = geometry::areaNormal(other.corners);
    if (!other.solid || normal.dot(other.corners[0] - centroid) <= rounding_ * normal.norm())
      return false;
    if (geometry::firstTouch(face.corners, other.corners, rounding_) > 0) return false;
    const Vec3 point = toSlide_.inverse() * centroid;
    return intoHost ? query::holdsDeeperThan(pair_.host(), point, rounding_)
                    : query::holdsDeeperThan(
                          pair_.guest(), pair_.trees().guestToHost.inverse() * point, rounding_);
  }

  // A sheet that runs edge-on into the seam between two triangles only grazes each of them. It is
  // stopped once it would be, after a step to either side.
  double pressAtSeam(const geometry::Face& moving, const geometry::Face& fixed, bool sheetMoves,
                     std::uint32_t triangle) {
    const geometry::Face& sheet = sheetMoves ? moving : fixed;
    if (sheet.solid) return kNever;
    const Vec3 step = kSidestep * rounding_ * geometry::edgeOnNormal(sheet.corners, rounding_);
    if (step.isZero(0)) return kNever;
    const auto pressAside = [&](const Vec3& shift) {
      return geometry::firstPress({Pose{Mat3::Identity(), shift} * moving.corners, moving.solid},
                                  fixed, rounding_);
    };
    const double left = pressAside(step);
    const double right = pressAside(-step);
    if (left == kNever && right == kNever) return kNever;
    auto& stops = sidestepStops_.try_emplace({sheetMoves, triangle}, kNever, kNever).first->second;
    stops = {std::min(stops.first, left), std::min(stops.second, right)};
    return std::max(stops.first, stops.second);
  }

  const query::PlacedPair& pair_;
  Vec3 direction_;
  double rounding_, limit_;
  Pose toSlide_;
  std::map<std::pair<bool, std::uint32_t>, std::pair<double, double>> sidestepStops_;
};

}  // namespace

double freeTravel(const Mesh& a, const Pose& poseA, const Vec3& direction, const Mesh& b,
                  const Pose& poseB, double maxTravel) {
  query::checkLength(maxTravel, "maxTravel");
  const Vec3 unit = query::checkDirection(direction, "the direction");
  const query::PlacedPair pair(a, poseA, b, poseB);
  const Vec3 inHost = (pair.hostPose().rotation.transpose() * unit).normalized();
  const double rounding = touchRounding(pair, poseA, poseB);
  Slide slide(pair, pair.hostIsA() ? Vec3(-inHost) : inHost, rounding, maxTravel);
  const double touch = slide.untilTouch();
  if (touch > 0) return pair.heldPoint() ? 0 : touch;
  return pair.hasSunkVertex(rounding) ? 0 : slide.untilPress();
}

}  // namespace octobb
