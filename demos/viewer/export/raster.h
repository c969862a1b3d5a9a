#pragma once

#include <algorithm>

#include "viewer/surface.h"

namespace octobb::viewer {

/// The nearest surface at each pixel, found without a graphics card. Row 0 is at the top.
class Raster {
 public:
  static constexpr std::uint32_t kNothing = UINT32_MAX;
  struct Pixel {
    float depth = 1;  ///< As in OpenGL, from -1 to 1.
    std::uint32_t item = kNothing;
    Eigen::Vector3f normal = Eigen::Vector3f::Zero();  ///< In the world.
  };

  Raster(int width, int height, const Eigen::Matrix4d& projection);

  /// Draws either the see-through items or the others.
  void draw(const Drawing& drawing, const Surfaces& surfaces, bool seeThrough);

  /// Pixel coordinates and depth. The depth is below -1 for a point too near, or behind the eye.
  Vec3 project(const Vec3& point) const;
  /// Beyond the edges, the nearest pixel.
  const Pixel& at(int x, int y) const {
    return pixels_[std::size_t(std::clamp(y, 0, height_ - 1)) * width_ +
                   std::clamp(x, 0, width_ - 1)];
  }

 private:
  struct Corner {
    Eigen::Vector3f at, normal;
  };
  void fill(const Corner& a, const Corner& b, const Corner& c, std::uint32_t item);

  int width_, height_;
  Eigen::Matrix4d projection_;
  std::vector<Pixel> pixels_;
};

}  // namespace octobb::viewer
