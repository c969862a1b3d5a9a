// What pictures, glTF files and the window all show.
#pragma once

#include <octobb/mesh.h>

#include <optional>
#include <string>
#include <vector>

namespace octobb::viewer {

/// sRGB, from 0 to 1.
using Colour = Eigen::Vector3f;

inline const Colour kRed{0.86F, 0.18F, 0.16F};
inline const Colour kAmber{0.97F, 0.65F, 0.13F};
inline const Colour kGreen{0.25F, 0.68F, 0.35F};
inline const Colour kBlue{0.20F, 0.47F, 0.85F};
inline const Colour kGrey{0.72F, 0.74F, 0.77F};
inline const Colour kInk{0.13F, 0.15F, 0.19F};
inline const Colour kPaper{0.96F, 0.97F, 0.98F};

/// Colours that tell neighbouring parts apart, none of them like kRed.
Colour partColour(std::size_t index);

struct Item {
  std::string name;
  Mesh mesh;
  Pose pose;
  Colour colour = kGrey;
  bool seeThrough = false;
};

/// Lines are hidden by parts in front of them; dots show through everything.
struct Line {
  Vec3 from, to;
  Colour colour;
};
struct Dot {
  Vec3 position;
  Colour colour;
};

struct Drawing {
  std::vector<Item> items;
  std::vector<Line> lines;
  std::vector<Dot> dots;
  std::vector<std::string> caption;

  /// From the scene towards the eye. Views have z up.
  Vec3 viewFrom{0.55, -1, 0.7};
  /// What the view must hold, if not everything.
  std::optional<Box> focus;
  /// Set where z really is up, as under gravity. A glTF file then stands upright in its viewers.
  bool upright = false;

  /// Around the items and the lines.
  Box bounds() const;
  void addBox(const Pose& frame, const Vec3& halfSides, const Colour& colour);
};

/// A box around the placed mesh: that of its own box, turned.
Box placedBounds(const Mesh& mesh, const Pose& pose);

struct Key {
  double time;  ///< Seconds, rising.
  Pose pose;    ///< Takes the place of the item's.
};

/// Between keys an item's origin moves straight while it turns evenly, as in glTF. So give a turn
/// or a screw motion a key every few degrees.
struct Track {
  std::size_t item;
  std::vector<Key> keys;

  Pose poseAt(double time) const;
};

/// At most one track for each item.
struct Animation {
  std::vector<Track> tracks;

  double duration() const;
  void apply(double time, Drawing& drawing) const;
};

}  // namespace octobb::viewer
