#include "viewer/export/picture.h"

#include <octobb/parallel.h>
#include <stb_easy_font.h>
#include <stb_image_write.h>

#include <cmath>

#include "support/output_file.h"
#include "support/terminal.h"
#include "viewer/camera.h"
#include "viewer/export/raster.h"

namespace octobb::viewer {
namespace {

constexpr int kPictureWidth = 1200;
constexpr int kPictureHeight = 840;
// The picture is drawn at twice its size and then shrunk, which smooths its edges.
constexpr int kCanvasWidth = 2 * kPictureWidth;
constexpr int kCanvasHeight = 2 * kPictureHeight;
constexpr int kShadowMapSize = 1536;
constexpr double kShadowSpread = 1.3;  // the picture shows somewhat more than its focus
constexpr float kSeeThroughOpacity = 0.3F;

class Shadows {
 public:
  Shadows(const Drawing& drawing, const Surfaces& surfaces, const Vec3& light, const Box& box)
      : texel_(kShadowSpread * box.diagonal().norm() / kShadowMapSize),
        map_(kShadowMapSize, kShadowMapSize, projection(light, box)) {
    map_.draw(drawing, surfaces, false);
  }

  // From 0 in full shadow to 1 in full light.
  float lit(const Vec3& point, const Vec3& normal) const {
    // Lifted off the surface, which would otherwise shade itself.
    const Vec3 at = map_.project(point + 3.5 * texel_ * normal);
    if (at.head<2>().minCoeff() < 0 || at.head<2>().maxCoeff() > kShadowMapSize) return 1;
    int count = 0;
    for (int i = 0; i < 9; ++i) {
      const int row = i / 3;
      const float depth = map_.at(int(at.x()) + i % 3 - 1, int(at.y()) + row - 1).depth;
      count += int(depth == 1 || at.z() <= depth);
    }
    return float(count) / 9;
  }

 private:
  static Eigen::Matrix4d projection(const Vec3& light, const Box& box) {
    Mat3 rows;
    rows << light.unitOrthogonal(), light.cross(light.unitOrthogonal()), -light / 8;
    Eigen::Affine3d map = Eigen::Affine3d::Identity();
    map.linear() = rows.transpose() * 2 / (kShadowSpread * box.diagonal().norm());
    map.translation() = -(map.linear() * box.center());
    return map.matrix();
  }

  double texel_;
  Raster map_;
};

class Painter {
 public:
  Painter(const Drawing& drawing, const Surfaces& surfaces)
      : drawing_(drawing),
        camera_(drawing, double(kCanvasWidth) / kCanvasHeight),
        toWorld_(camera_.projection().inverse()),
        light_(camera_.light()),
        eye_(camera_.eye()),
        shadows_(drawing, surfaces, light_, drawing.focus.value_or(drawing.bounds())),
        solid_(kCanvasWidth, kCanvasHeight, camera_.projection()),
        canvas_(std::size_t(kCanvasWidth) * kCanvasHeight) {
    solid_.draw(drawing, surfaces, false);
    const auto isGlass = [](const Item& item) { return item.seeThrough; };
    if (std::any_of(drawing.items.begin(), drawing.items.end(), isGlass)) {
      glass_.emplace(kCanvasWidth, kCanvasHeight, camera_.projection());
      glass_->draw(drawing, surfaces, true);
    }
  }

  // Three bytes a pixel, at the picture's size.
  std::vector<std::uint8_t> paint() {
    parallelFor(kCanvasHeight, [&](std::size_t y) {
      for (int x = 0; x < kCanvasWidth; ++x) canvas_[y * kCanvasWidth + x] = colourAt(x, int(y));
    });
    for (const Line& line : drawing_.lines) paintLine(line);
    for (const Dot& dot : drawing_.dots) paintDot(dot);
    for (std::size_t i = 0; i < drawing_.caption.size(); ++i) {
      paintText(support::inAscii(drawing_.caption[i]), 40, 36 + 48 * int(i));
    }
    return shrunk();
  }

 private:
  Vec3 pointAt(int x, int y, float depth) const {
    const Eigen::Vector4d screen((2.0 * x + 1) / kCanvasWidth - 1,
                                 1 - (2.0 * y + 1) / kCanvasHeight, depth, 1);
    return (toWorld_ * screen).hnormalized();
  }

  // Where another part or a crease lies next to the pixel.
  static bool isOutline(const Raster& raster, int x, int y) {
    const Raster::Pixel& pixel = raster.at(x, y);
    const auto differs = [&](const Raster::Pixel& other) {
      return other.item != pixel.item || std::abs(other.normal.dot(pixel.normal)) < 0.75F;
    };
    const auto steps = [&](const Raster::Pixel& before, const Raster::Pixel& after) {
      return std::abs(before.depth + after.depth - 2 * pixel.depth) > 1e-4F;
    };
    return differs(raster.at(x + 1, y)) || differs(raster.at(x, y + 1)) ||
           differs(raster.at(x - 1, y)) || differs(raster.at(x, y - 1)) ||
           steps(raster.at(x - 1, y), raster.at(x + 1, y)) ||
           steps(raster.at(x, y - 1), raster.at(x, y + 1));
  }

  Colour shade(const Raster& raster, int x, int y) const {
    const Raster::Pixel& pixel = raster.at(x, y);
    const Item& item = drawing_.items[pixel.item];
    const Vec3 point = pointAt(x, y, pixel.depth);
    const Vec3 toEye = (eye_ - point).normalized();
    Vec3 normal = pixel.normal.cast<double>().normalized();
    if (normal.dot(toEye) < 0) normal = -normal;
    const double sun = item.seeThrough ? 1 : shadows_.lit(point, normal);
    const double diffuse = 0.16 + 0.07 * normal.z() + 0.2 * normal.dot(toEye) +
                           0.75 * sun * std::max(0.0, normal.dot(light_));
    double glint = std::max(0.0, normal.dot((light_ + toEye).normalized()));
    for (int i = 0; i < 5; ++i) glint *= glint;
    // Light adds up in squares of sRGB, near enough.
    const Colour linear = item.colour.cwiseAbs2() * diffuse + Colour::Constant(0.1 * sun * glint);
    return linear.cwiseSqrt() * (isOutline(raster, x, y) ? 0.62F : 1.0F);
  }

  Colour colourAt(int x, int y) const {
    Colour colour = solid_.at(x, y).item != Raster::kNothing
                        ? shade(solid_, x, y)
                        : Colour(kPaper * (1 - 0.08F * float(y) / kCanvasHeight));
    if (glass_ && glass_->at(x, y).depth < solid_.at(x, y).depth) {
      const float opacity = kSeeThroughOpacity * (isOutline(*glass_, x, y) ? 2.0F : 1.0F);
      colour += opacity * (shade(*glass_, x, y) - colour);
    }
    return colour;
  }

  void fillRectangle(int left, int top, int right, int bottom, const Colour& colour) {
    for (int y = std::max(top, 0); y < std::min(bottom, kCanvasHeight); ++y) {
      for (int x = std::max(left, 0); x < std::min(right, kCanvasWidth); ++x) {
        canvas_[std::size_t(y) * kCanvasWidth + x] = colour;
      }
    }
  }

  static bool isNearCanvas(const Vec3& at) {
    return at.z() >= -1 && at.cwiseAbs().maxCoeff() < 10 * kCanvasWidth;
  }

  void paintLine(const Line& line) {
    const Vec3 from = solid_.project(line.from);
    const Vec3 to = solid_.project(line.to);
    if (!isNearCanvas(from) || !isNearCanvas(to)) return;
    const int steps = 1 + int((to - from).cwiseAbs().maxCoeff());
    for (int i = 0; i <= steps; ++i) {
      const Vec3 at = from + (to - from) * i / steps;
      const int x = int(at.x());
      const int y = int(at.y());
      if (at.z() < solid_.at(x, y).depth + 2e-5)
        fillRectangle(x - 1, y - 1, x + 2, y + 2, line.colour);
    }
  }

  void paintDisc(const Vec3& centre, int radius, const Colour& colour) {
    for (int dy = -radius; dy < radius; ++dy) {
      const int half = int(std::lround(std::sqrt(radius * radius - (dy + 0.5) * (dy + 0.5))));
      const int y = int(centre.y()) + dy;
      fillRectangle(int(centre.x()) - half, y, int(centre.x()) + half, y + 1, colour);
    }
  }

  void paintDot(const Dot& dot) {
    const Vec3 at = solid_.project(dot.position);
    if (!isNearCanvas(at)) return;
    const int radius = drawing_.dots.size() > 50 ? 5 : 12;
    paintDisc(at, radius + radius / 4, kInk);
    paintDisc(at, radius, dot.colour);
  }

  void paintText(std::string text, int left, int top) {
    constexpr int kScale = 4;
    struct Vertex {
      float x, y, z;
      std::uint32_t colour;
    };
    std::vector<Vertex> vertices(64 * text.size());
    stb_easy_font_spacing(0);
    const int quads = stb_easy_font_print(0, 0, text.data(), nullptr, vertices.data(),
                                          int(vertices.size() * sizeof(Vertex)));
    fillRectangle(left - 3 * kScale, top - 2 * kScale,
                  left + (stb_easy_font_width(text.data()) + 2) * kScale,
                  top + (stb_easy_font_height(text.data()) - 2) * kScale, kPaper);
    for (int i = 0; i < quads; ++i) {
      const Vertex& low = vertices[4 * i];
      const Vertex& high = vertices[4 * i + 2];
      fillRectangle(left + kScale * int(low.x), top + kScale * int(low.y),
                    left + kScale * int(high.x), top + kScale * int(high.y), kInk);
    }
  }

  std::vector<std::uint8_t> shrunk() const {
    std::vector<std::uint8_t> bytes;
    for (int y = 0; y < kCanvasHeight; y += 2) {
      for (int x = 0; x < kCanvasWidth; x += 2) {
        const Colour* block = &canvas_[std::size_t(y) * kCanvasWidth + x];
        const Colour mean =
            (block[0] + block[1] + block[kCanvasWidth] + block[kCanvasWidth + 1]) / 4;
        for (const float value : mean) bytes.push_back(std::uint8_t(255 * std::min(1.0F, value)));
      }
    }
    return bytes;
  }

  const Drawing& drawing_;
  Camera camera_;
  Eigen::Matrix4d toWorld_;
  Vec3 light_, eye_;
  Shadows shadows_;
  Raster solid_;
  std::optional<Raster> glass_;
  std::vector<Colour> canvas_;
};

}  // namespace

void requirePictureFile(const std::filesystem::path& file) {
  support::requireExtension(file, {".png"});
  support::requireWritable(file);
}

void savePicture(const std::filesystem::path& file, const Drawing& drawing) {
  const std::vector<std::uint8_t> pixels = Painter(drawing, Surfaces(drawing)).paint();
  std::string png;
  const auto append = [](void* target, void* bytes, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), size);
  };
  if (stbi_write_png_to_func(append, &png, kPictureWidth, kPictureHeight, 3, pixels.data(), 0) ==
      0) {
    throw std::bad_alloc();
  }
  support::writeFile(file, png);
}

}  // namespace octobb::viewer
