// Directional distance by whiskers: Tan, Yuan and Yao, "Computing the distance between 3D objects
// with normal vectors" (1998). Whiskers are samples; collide() and distance() are the exact
// answers. Bad poses, and lengths that are negative or NaN, throw std::invalid_argument.
#pragma once

#include <octobb/mesh.h>
#include <octobb/scene.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace octobb {

/// A point of a surface, with its outward unit normal.
struct Whisker {
  Vec3 root;
  Vec3 direction;
};

struct WhiskerLayout {
  /// Whiskers are added along edges and across faces until they stand about this far apart.
  /// Zero adds a few thousand, and infinity adds none.
  double spacing = 0;
  /// Faces that meet at less than this angle, in radians, are one curved surface and share their
  /// whiskers. At a sharper corner each face has its own.
  double creaseAngle = 0.6;
};

/// A mesh with its whiskers, in the mesh's frame. Make it once and cast it at any pose.
class Whiskers {
 public:
  /// A spacing that would add more whiskers than this throws std::length_error.
  static constexpr std::size_t kMaxAdded = 20'000'000;
  /// Two whiskers that stand side by side on one face.
  using Link = std::array<std::uint32_t, 2>;

  explicit Whiskers(Mesh mesh, const WhiskerLayout& layout = {});

  const Mesh& mesh() const { return mesh_; }
  const std::vector<Whisker>& all() const { return whiskers_; }
  const std::vector<Link>& links() const { return links_; }

 private:
  Mesh mesh_;
  std::vector<Whisker> whiskers_;
  std::vector<Link> links_;
};

struct WhiskerOptions {
  /// How far a whisker feels. Zero means a tenth of the size of the first part.
  double length = 0;
  /// A residual length within this of zero is a touch. Zero means 1e-5 of that size.
  double tolerance = 0;
  /// Where linked whiskers differ in class, add one between them, up to this many times over.
  int refinements = 0;
};

/// In order of severity.
enum class WhiskerClass { kFree, kNear, kTouching, kInterfering };

/// One whisker, in the world.
struct WhiskerReading {
  Vec3 root;
  Vec3 direction;
  /// From the root to the first hit; infinity if free. If the root lies inside the other part it is
  /// negative: the way back to that part's surface.
  double residual = std::numeric_limits<double>::infinity();
  WhiskerClass state = WhiskerClass::kFree;
  PartId part = 0;       ///< In a scene, the other part, unless the whisker is free.
  bool swapped = false;  ///< The whisker stands on the other part, and feels the first.
};

struct WhiskerReport {
  /// The first part's whiskers in their own order, then those that refinement added, then the
  /// swapped ones.
  std::vector<WhiskerReading> readings;
  WhiskerClass state = WhiskerClass::kFree;  ///< The worst of the readings.
  /// The least residual length, or zero if any is negative.
  double clearance = std::numeric_limits<double>::infinity();
  /// How far the deepest root lies below the nearest surface of the other part.
  double depth = 0;
  /// The unit direction that takes the first part out of the interference, or else away from what
  /// is near. Zero if nothing is felt, or if opposite sides cancel.
  Vec3 wayOut = Vec3::Zero();
};

/// With whiskers on the mover alone: the cheaper way, for simple surroundings.
WhiskerReport castWhiskers(const Whiskers& a, const Pose& poseA, const Mesh& b, const Pose& poseB,
                           const WhiskerOptions& options = {});

/// With the roles swapped as well, so that a spike between whiskers is felt.
WhiskerReport castWhiskers(const Whiskers& a, const Pose& poseA, const Whiskers& b,
                           const Pose& poseB, const WhiskerOptions& options = {});

/// One part, which carries `whiskers`, against the rest of the scene. `swapRoles` also grows
/// whiskers on its neighbours, anew for each call.
WhiskerReport castWhiskers(const Scene& scene, PartId part, const Whiskers& whiskers,
                           const WhiskerOptions& options = {}, bool swapRoles = false);

}  // namespace octobb
