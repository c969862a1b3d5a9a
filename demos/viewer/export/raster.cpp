#include "viewer/export/raster.h"

#include <cmath>

namespace octobb::viewer {

Raster::Raster(int width, int height, const Eigen::Matrix4d& projection)
    : width_(width),
      height_(height),
      projection_(projection),
      pixels_(std::size_t(width) * height) {}

Vec3 Raster::project(const Vec3& point) const {
  const Eigen::Vector4d clip = projection_ * point.homogeneous();
  if (clip.w() <= 0) return {0, 0, -2};
  const Vec3 screen = clip.head<3>() / clip.w();
  return {(1 + screen.x()) * width_ / 2, (1 - screen.y()) * height_ / 2, screen.z()};
}

void Raster::draw(const Drawing& drawing, const Surfaces& surfaces, bool seeThrough) {
  std::vector<Corner> corners;
  for (std::uint32_t item = 0; item < drawing.items.size(); ++item) {
    if (drawing.items[item].seeThrough != seeThrough) continue;
    const Surface& surface = surfaces.ofItem(item);
    const Pose pose = surface.placed(drawing.items[item].pose);
    const Eigen::Matrix3f rotation = pose.rotation.cast<float>();
    corners.clear();
    for (const auto& [position, normal] : surface.vertices) {
      const Vec3 point = position.cast<double>();
      corners.push_back({project(pose * point).cast<float>(), rotation * normal});
    }
    for (const auto& [a, b, c] : surface.triangles) fill(corners[a], corners[b], corners[c], item);
  }
}

void Raster::fill(const Corner& a, const Corner& b, const Corner& c, std::uint32_t item) {
  const Eigen::Vector3f low = a.at.cwiseMin(b.at).cwiseMin(c.at);
  const Eigen::Vector3f high = a.at.cwiseMax(b.at).cwiseMax(c.at);
  if (low.z() < -1) return;
  // The first pixel whose centre is at or past a coordinate.
  const auto first = [](double at, int size) {
    return int(std::ceil(std::clamp(at - 0.5, 0.0, 1.0 * size)));
  };
  const auto edge = [](const Corner& from, const Corner& to, double x, double y) {
    return (from.at.x() - x) * (to.at.y() - y) - (from.at.y() - y) * (to.at.x() - x);
  };
  const double area = edge(a, b, c.at.x(), c.at.y());
  if (area == 0) return;
  const int left = first(low.x(), width_);
  const int right = first(high.x(), width_);
  const int bottom = first(high.y(), height_);
  for (int y = first(low.y(), height_); y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      const auto u = float(edge(b, c, x + 0.5, y + 0.5) / area);
      const auto v = float(edge(c, a, x + 0.5, y + 0.5) / area);
      const auto w = float(edge(a, b, x + 0.5, y + 0.5) / area);
      if (u < 0 || v < 0 || w < 0) continue;
      const float depth = a.at.z() + v * (b.at.z() - a.at.z()) + w * (c.at.z() - a.at.z());
      Pixel& pixel = pixels_[std::size_t(y) * width_ + x];
      if (depth < pixel.depth) pixel = {depth, item, u * a.normal + v * b.normal + w * c.normal};
    }
  }
}

}  // namespace octobb::viewer
