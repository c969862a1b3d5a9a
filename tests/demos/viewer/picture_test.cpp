#include <gtest/gtest.h>

#include "scenes/parts/parts.h"
#include "support/terminal.h"
#include "viewer/camera.h"
#include "viewer/export/raster.h"

namespace octobb::viewer {
namespace {

TEST(Picture, ADraftHasFewTrianglesAndTheSameShape) {
  const Surface draft = Surface(parts::sphere(1, 200)).coarsened(0.05);
  EXPECT_LT(draft.triangles.size(), 4000u);
  double volume = 0;
  for (const auto& [a, b, c] : draft.triangles) {
    volume += draft.vertices[a].position.dot(
                  draft.vertices[b].position.cross(draft.vertices[c].position)) /
              6;
  }
  EXPECT_NEAR(volume, 4 * parts::kPi / 3, 0.1);
}

TEST(Picture, ShowsTheNearerPart) {
  Drawing drawing;
  drawing.viewFrom = {0, -1, 0};
  drawing.items = {{"near", parts::box({1, 1, 1}), {}},
                   {"far", parts::box({3, 1, 3}), parts::placed({0, 2, 0})}};
  Raster raster(100, 100, Camera(drawing, 1).projection());
  raster.draw(drawing, Surfaces(drawing), false);
  EXPECT_EQ(raster.at(50, 50).item, 0u);
  EXPECT_NEAR(raster.at(50, 50).normal.y(), -1, 1e-5);
  EXPECT_EQ(raster.at(15, 15).item, 1u);
  EXPECT_EQ(raster.at(1, 1).item, Raster::kNothing);
}

TEST(Picture, CaptionsAreSpeltForItsFont) {
  EXPECT_EQ(support::inAscii("turn pièce 90.0°\t"), "turn pi?ce 90.0 degrees?");
}

}  // namespace
}  // namespace octobb::viewer
