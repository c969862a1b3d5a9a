#include <octobb/whiskers.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

#include "geometry/angles.h"
#include "geometry/welding.h"
#include "query/checks.h"
#include "query/mesh/mesh_data.h"
#include "query/whiskers/whisker_cast.h"

namespace octobb {
namespace {

// About how many whiskers the default spacing adds.
constexpr double kDefaultOnFaces = 2000;
constexpr double kDefaultOnEdges = 20'000;

class WhiskerGrower {
 public:
  WhiskerGrower(const MeshData& mesh, double spacing, std::vector<Whisker>& whiskers,
                std::vector<Whiskers::Link>& links)
      : mesh_(mesh), spacing_(spacing), whiskers_(whiskers), links_(links) {}

  void grow(double creaseAngle) {
    const std::vector<Triangle> faces = growAtCorners(std::cos(creaseAngle));
    const std::vector<Whiskers::Link> edges = edgesOf(faces);
    if (spacing_ == 0) spacing_ = defaultSpacing(edges, faces);
    checkCount(edges, faces);
    for (const Whiskers::Link& edge : edges) growBetween(edge);
    for (const Triangle& face : faces) growAcross(face);
  }

 private:
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  // Returns each face by its three whiskers. They are numbered in the tree's order, so that one
  // cast finds in the cache what the last one left there.
  std::vector<Triangle> growAtCorners(double leastCosine) {
    const std::vector<std::uint32_t> welded = geometry::weldVertices(mesh_.vertices);
    std::vector<std::uint32_t> lastAtVertex(welded.size(), kNone);
    std::vector<std::uint32_t> previous;
    std::vector<Triangle> faces;
    for (const std::uint32_t triangle : mesh_.tree.order) {
      const Vec3 normal = mesh_.trustedNormal(triangle);
      if (normal.isZero(0)) continue;
      const geometry::Corners corners = mesh_.corners(triangle);
      Triangle& face = faces.emplace_back();
      for (int i = 0; i < 3; ++i) {
        std::uint32_t& last = lastAtVertex[welded[mesh_.triangles[triangle][i]]];
        std::uint32_t id = last;
        while (id != kNone && whiskers_[id].direction.normalized().dot(normal) < leastCosine) {
          id = previous[id];
        }
        if (id == kNone) {
          previous.push_back(last);
          id = last = add({corners[i], Vec3::Zero()});
        }
        whiskers_[id].direction += angleAt(corners, i) * normal;
        face[i] = id;
      }
    }
    for (Whisker& whisker : whiskers_) whisker.direction.normalize();
    return faces;
  }

  static double angleAt(const geometry::Corners& corners, int i) {
    const Vec3 ahead = geometry::edgeOf(corners, i);
    const Vec3 behind = corners[(i + 2) % 3] - corners[i];
    return std::atan2(ahead.cross(behind).norm(), ahead.dot(behind));
  }

  static std::vector<Whiskers::Link> edgesOf(const std::vector<Triangle>& faces) {
    std::vector<Whiskers::Link> edges;
    edges.reserve(3 * faces.size());
    for (const Triangle& face : faces) {
      for (int i = 0; i < 3; ++i) {
        const auto [low, high] = std::minmax(face[i], face[geometry::nextCorner(i)]);
        edges.push_back({low, high});
      }
    }
    std::sort(edges.begin(), edges.end());
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    return edges;
  }

  Vec3 span(std::uint32_t from, std::uint32_t to) const {
    return whiskers_[to].root - whiskers_[from].root;
  }

  double areaOf(const Triangle& face) const {
    return span(face[0], face[1]).cross(span(face[0], face[2])).norm() / 2;
  }

  // Long slivers have much edge for their area, so that is bounded too.
  double defaultSpacing(const std::vector<Whiskers::Link>& edges,
                        const std::vector<Triangle>& faces) const {
    double area = 0;
    double length = 0;
    for (const Triangle& face : faces) area += areaOf(face);
    for (const Whiskers::Link& edge : edges) length += span(edge[0], edge[1]).norm();
    return std::max(std::sqrt(area / kDefaultOnFaces), length / (kDefaultOnEdges + edges.size()));
  }

  void checkCount(const std::vector<Whiskers::Link>& edges,
                  const std::vector<Triangle>& faces) const {
    double count = 0;
    for (const Whiskers::Link& edge : edges) {
      count += std::floor(span(edge[0], edge[1]).norm() / spacing_);
    }
    for (const Triangle& face : faces) {
      count += std::floor(areaOf(face) / spacing_ / spacing_);
    }
    if (count <= Whiskers::kMaxAdded) return;
    throw std::length_error("the spacing would add more than " +
                            std::to_string(Whiskers::kMaxAdded) + " whiskers");
  }

  int stepsOver(double length) const {
    return std::max(1, static_cast<int>(std::ceil(length / spacing_)));
  }

  std::uint32_t add(const Whisker& whisker) {
    whiskers_.push_back(whisker);
    return static_cast<std::uint32_t>(whiskers_.size() - 1);
  }

  void growBetween(const Whiskers::Link& edge) {
    const int steps = stepsOver(span(edge[0], edge[1]).norm());
    std::uint32_t last = edge[0];
    for (int step = 1; step < steps; ++step) {
      const std::uint32_t next =
          add(query::blend(whiskers_[edge[0]], whiskers_[edge[1]], double(step) / steps));
      links_.push_back({std::exchange(last, next), next});
    }
    links_.push_back({last, edge[1]});
  }

  // In rows along the longest edge, so that a sliver gets none.
  void growAcross(Triangle face) {
    const auto length = [&](int i) { return span(face[i], face[(i + 1) % 3]).norm(); };
    while (length(0) < std::max(length(1), length(2))) face = {face[1], face[2], face[0]};
    const double height = 2 * areaOf(face) / length(0);
    const int rows = stepsOver(height);
    for (int row = 1; row < rows; ++row) {
      const Whisker from = query::blend(whiskers_[face[0]], whiskers_[face[2]], double(row) / rows);
      const Whisker to = query::blend(whiskers_[face[1]], whiskers_[face[2]], double(row) / rows);
      const int steps = stepsOver((to.root - from.root).norm());
      for (int step = 1; step < steps; ++step) {
        const std::uint32_t id = add(query::blend(from, to, double(step) / steps));
        if (step > 1) links_.push_back({id - 1, id});
      }
    }
  }

  const MeshData& mesh_;
  double spacing_;
  std::vector<Whisker>& whiskers_;
  std::vector<Whiskers::Link>& links_;
};

}  // namespace

Whiskers::Whiskers(Mesh mesh, const WhiskerLayout& layout) : mesh_(std::move(mesh)) {
  query::checkLength(layout.spacing, "the whiskers' spacing");
  if (!(layout.creaseAngle >= 0 && layout.creaseAngle <= kHalfTurn / 2)) {
    throw std::invalid_argument("the whiskers' creaseAngle must lie between 0 and a right angle");
  }
  WhiskerGrower(mesh_.data(), layout.spacing, whiskers_, links_).grow(layout.creaseAngle);
}

}  // namespace octobb
