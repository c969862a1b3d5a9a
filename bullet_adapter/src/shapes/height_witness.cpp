#include "shapes/height_witness.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <typeinfo>

namespace octobb::adapter {

// Never made: it derives from the shape only to name the protected members.
class HeightWitness::LiveHeights : btHeightfieldTerrainShape {
 public:
  using Field = btHeightfieldTerrainShape;

  // A derived class may have other heights than its array holds.
  static const Field* fieldOf(const btConcaveShape& shape) {
    const bool isStock =
        shape.getShapeType() == TERRAIN_SHAPE_PROXYTYPE && typeid(shape) == typeid(Field);
    return isStock ? static_cast<const Field*>(&shape) : nullptr;
  }

  static Settings settingsOf(const Field& field) {
    const btVector3 &scaling = field.getLocalScaling(),
                    &origin = field.*&LiveHeights::m_localOrigin;
    const auto read = [&field](auto member) { return btScalar(field.*member); };
    return {scaling.x(),
            scaling.y(),
            scaling.z(),
            origin.x(),
            origin.y(),
            origin.z(),
            read(&LiveHeights::m_heightStickWidth),
            read(&LiveHeights::m_heightStickLength),
            read(&LiveHeights::m_heightScale),
            read(&LiveHeights::m_heightDataType),
            read(&LiveHeights::m_upAxis),
            read(&LiveHeights::m_flipQuadEdges),
            read(&LiveHeights::m_useDiamondSubdivision),
            read(&LiveHeights::m_useZigzagSubdivision),
            read(&LiveHeights::m_flipTriangleWinding)};
  }

  // Those of the cells that the box is over, with some room for rounding.
  static Posts postsUnder(const Field& field, const Box& box) {
    const int up = field.getUpAxis();
    const int axes[2] = {up == 0 ? 1 : 0, up == 2 ? 1 : 2};
    const int counts[2] = {field.*&LiveHeights::m_heightStickWidth,
                           field.*&LiveHeights::m_heightStickLength};
    Posts posts;
    for (int k = 0; k < 2; ++k) {
      const double last = counts[k] - 1, scaling = field.getLocalScaling()[axes[k]];
      const double first = box.min()[axes[k]] / scaling, second = box.max()[axes[k]] / scaling;
      const auto post = [last](double place) {
        return static_cast<int>(std::fmin(std::fmax(place + last / 2, 0), last));
      };
      posts.min()[k] = post(std::min(first, second) - 0.5);
      posts.max()[k] = post(std::max(first, second) + 1.5);
    }
    return posts;
  }

  static std::size_t bytesPerPost(const Field& field) {
    const PHY_ScalarType type = field.*&LiveHeights::m_heightDataType;
    if (type == PHY_UCHAR) return 1;
    if (type == PHY_SHORT) return sizeof(short);
    return type == PHY_FLOAT ? sizeof(float) : sizeof(double);
  }

  static const unsigned char* postAt(const Field& field, int column, int row) {
    const std::size_t width = field.*&LiveHeights::m_heightStickWidth;
    return field.getHeightfieldRawData() + (row * width + column) * bytesPerPost(field);
  }
};

HeightWitness::HeightWitness(const btConcaveShape& shape, const Box& region) {
  const LiveHeights::Field* field = LiveHeights::fieldOf(shape);
  if (field == nullptr) return;
  settings_ = LiveHeights::settingsOf(*field);
  posts_ = LiveHeights::postsUnder(*field, region);
  for (int row = posts_.min().y(); row <= posts_.max().y(); ++row) {
    bytes_.insert(bytes_.end(), LiveHeights::postAt(*field, posts_.min().x(), row),
                  LiveHeights::postAt(*field, posts_.max().x() + 1, row));
  }
}

bool HeightWitness::confirms(const btConcaveShape& shape, const Box& box) const {
  const LiveHeights::Field* field = bytes_.empty() ? nullptr : LiveHeights::fieldOf(shape);
  if (field == nullptr || LiveHeights::settingsOf(*field) != settings_) return false;
  const Posts wanted = LiveHeights::postsUnder(*field, box);
  if (!posts_.contains(wanted)) return false;
  const std::size_t each = LiveHeights::bytesPerPost(*field);
  const std::size_t stride = each * (posts_.sizes().x() + 1);
  const unsigned char* kept = &bytes_[each * (wanted.min().x() - posts_.min().x())];
  for (int row = wanted.min().y(); row <= wanted.max().y(); ++row) {
    if (std::memcmp(kept + stride * (row - posts_.min().y()),
                    LiveHeights::postAt(*field, wanted.min().x(), row),
                    each * (wanted.sizes().x() + 1)) != 0) {
      return false;
    }
  }
  return true;
}

}  // namespace octobb::adapter
