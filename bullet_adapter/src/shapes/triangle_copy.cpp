#include "shapes/triangle_copy.h"

#include <octobb/bullet/conversions.h>

#include <atomic>
#include <cstring>
#include <limits>

#include "geometry/welding.h"
#include "parallel/pool.h"
#include "query/checks.h"
#include "query/mesh/mesh_data.h"
#include "tree/walk.h"

namespace octobb::adapter {
namespace {

// Share of a box's coordinates by which Bullet is asked for more, since it rounds and rescales.
constexpr double kQueryMargin = 1e-5;
// Share of a triangle's coordinates that rounding in double may move it by.
constexpr double kRounding = 1e-14;
// Triangles. A smaller tree gains less from other threads than a step loses by starting them.
constexpr std::size_t kWorthSharing = 1 << 14;

// The true test, on all thirteen axes: the OBB tree does not find triangles that only come near.
bool meets(const geometry::Corners& corners, const Box& box) {
  if (box.contains(corners[0]) || box.contains(corners[1]) || box.contains(corners[2])) return true;
  const Box common = Box(corners[0]).extend(corners[1]).extend(corners[2]).intersection(box);
  if (common.isEmpty()) return false;
  const Vec3 centre = common.center(), half = common.sizes() / 2;
  const double rounding = kRounding * (centre.cwiseAbs() + half).sum();
  const auto parts = [&](const Vec3& axis) {
    const Vec3 along(axis.dot(corners[0] - centre), axis.dot(corners[1] - centre),
                     axis.dot(corners[2] - centre));
    const double radius = axis.cwiseAbs().dot(half + Vec3::Constant(rounding));
    return along.minCoeff() > radius || along.maxCoeff() < -radius;
  };
  for (int i = 0; i < 9; ++i) {
    if (parts(geometry::edgeOf(corners, i / 3).cross(Vec3::Unit(i % 3)))) return false;
  }
  return !parts(geometry::areaNormal(corners));
}

Fingerprint hashOf(const geometry::Corners& corners, const TriangleName& name) {
  constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
  const auto mixed = [](std::uint64_t value) { return (value ^ value >> 32) * kOdd; };
  std::uint64_t words[3][3];
  for (int i = 0; i < 3; ++i) {
    const Vec3 corner = corners[i] + Vec3::Zero();  // makes -0 into +0, as sharing vertices may
    std::memcpy(words[i], corner.data(), sizeof words[i]);
  }
  // Three chains, because each step waits for the one before.
  std::uint64_t chain[3] = {static_cast<std::uint32_t>(name.part),
                            static_cast<std::uint32_t>(name.index), kOdd};
  for (const auto& corner : words) {
    for (int k = 0; k < 3; ++k) chain[k] = mixed(mixed(chain[k]) + corner[k]);
  }
  return mixed(mixed(mixed(mixed(chain[0]) + chain[1]) + chain[2]));
}

template <class Visit>
void forTrianglesIn(const btConcaveShape& shape, const Box& box, Visit visit) {
  struct Callback : btTriangleCallback {
    Callback(const Box& wanted, Visit& visitor) : box(wanted), visit(visitor) {}

    void processTriangle(btVector3* points, int part, int index) override {
      const geometry::Corners corners{toOctobb(points[0]), toOctobb(points[1]),
                                      toOctobb(points[2])};
      const Vec3 sum = corners[0].cwiseAbs() + corners[1].cwiseAbs() + corners[2].cwiseAbs();
      if (meets(corners, box) && query::isInRange(sum)) visit(corners, TriangleName{part, index});
    }

    const Box& box;
    Visit& visit;
  } callback(box, visit);
  const Vec3 margin =
      Vec3::Constant(kQueryMargin * box.min().cwiseAbs().cwiseMax(box.max().cwiseAbs()).maxCoeff());
  shape.processAllTriangles(&callback, toBtVector(box.min() - margin),
                            toBtVector(box.max() + margin));
}

// Bullet hands out each triangle's own corners, which is six times what a mesh needs. Neighbours
// come close together, so a small table of recent vertices finds nearly all the repeats.
class RecentVertices {
 public:
  explicit RecentVertices(std::vector<Vec3>& vertices) : vertices_(vertices) {}

  std::uint32_t indexOf(const Vec3& position) {
    std::uint32_t& index = table_[geometry::hashPosition(position) >> (64 - kBits)];
    if (index >= vertices_.size() || vertices_[index] != position) {
      index = static_cast<std::uint32_t>(vertices_.size());
      vertices_.push_back(position);
    }
    return index;
  }

 private:
  static constexpr int kBits = 11;
  std::vector<Vec3>& vertices_;
  std::array<std::uint32_t, 1 << kBits> table_{};
};

int nextSerial() {
  static std::atomic<unsigned> last{0};
  return static_cast<int>(++last % std::numeric_limits<int>::max());
}

}  // namespace

Box everywhere() { return {Vec3::Constant(-1e17), Vec3::Constant(1e17)}; }

Fingerprint fingerprintOf(const btConcaveShape& shape, const Box& box) {
  Fingerprint sum = 0;
  forTrianglesIn(shape, box, [&sum](const geometry::Corners& corners, const TriangleName& name) {
    sum += hashOf(corners, name);
  });
  return sum;
}

Gathering::Gathering(const btConcaveShape& shape, const Box& box) : region(box) {
  RecentVertices recent(vertices);
  forTrianglesIn(shape, region, [&](const geometry::Corners& corners, const TriangleName& name) {
    triangles.push_back(
        {recent.indexOf(corners[0]), recent.indexOf(corners[1]), recent.indexOf(corners[2])});
    names.push_back(name);
    fingerprint += hashOf(corners, name);
  });
}

TriangleCopy::TriangleCopy(const btConcaveShape& shape, Gathering gathered)
    : names_(std::move(gathered.names)),
      bvh_(shape, gathered.region),
      heights_(shape, gathered.region),
      region_(gathered.region),
      serial_(nextSerial()) {
  const OneThread ifSmall(names_.size() < kWorthSharing);
  if (!names_.empty()) mesh_.emplace(std::move(gathered.vertices), std::move(gathered.triangles));
}

Fingerprint TriangleCopy::fingerprint(const Box& box) const {
  Fingerprint sum = 0;
  if (!mesh_) return sum;
  const MeshData& data = mesh_->data();
  tree::visitBox(data.tree, box, [&](std::uint32_t triangle) {
    const geometry::Corners corners = data.corners(triangle);
    if (meets(corners, box)) sum += hashOf(corners, names_[triangle]);
  });
  return sum;
}

}  // namespace octobb::adapter
