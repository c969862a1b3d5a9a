#include "viewer/drawing.h"

#include <algorithm>

namespace octobb::viewer {

Colour partColour(std::size_t index) {
  static const std::array<Colour, 8> colours{
      Colour(0.36F, 0.58F, 0.82F), Colour(0.87F, 0.70F, 0.36F), Colour(0.42F, 0.72F, 0.60F),
      Colour(0.64F, 0.55F, 0.80F), Colour(0.76F, 0.78F, 0.81F), Colour(0.80F, 0.56F, 0.40F),
      Colour(0.40F, 0.72F, 0.80F), Colour(0.64F, 0.73F, 0.40F)};
  return colours[index % colours.size()];
}

Box placedBounds(const Mesh& mesh, const Pose& pose) {
  const Vec3 centre = pose * mesh.bounds().center();
  const Vec3 half = pose.rotation.cwiseAbs() * mesh.bounds().sizes() / 2;
  return {centre - half, centre + half};
}

Box Drawing::bounds() const {
  Box box;
  for (const Item& item : items) box.extend(placedBounds(item.mesh, item.pose));
  for (const Line& line : lines) box.extend(line.from).extend(line.to);
  return box;
}

void Drawing::addBox(const Pose& frame, const Vec3& halfSides, const Colour& colour) {
  const Box box(-halfSides, halfSides);
  const auto corner = [&](int bits) { return frame * box.corner(Box::CornerType(bits)); };
  for (int bits = 0; bits < 8; ++bits) {
    for (const int axis : {1, 2, 4}) {
      if ((bits & axis) == 0) lines.push_back({corner(bits), corner(bits | axis), colour});
    }
  }
}

Pose Track::poseAt(double time) const {
  const auto after = std::upper_bound(keys.begin(), keys.end(), time,
                                      [](double t, const Key& key) { return t < key.time; });
  if (after == keys.begin()) return keys.front().pose;
  if (after == keys.end()) return keys.back().pose;
  const Key& before = after[-1];
  const double share = (time - before.time) / (after->time - before.time);
  const Eigen::Quaterniond from(before.pose.rotation);
  const Eigen::Quaterniond to(after->pose.rotation);
  return {from.slerp(share, to).toRotationMatrix(),
          (1 - share) * before.pose.position + share * after->pose.position};
}

double Animation::duration() const {
  double end = 0;
  for (const Track& track : tracks) {
    if (!track.keys.empty()) end = std::max(end, track.keys.back().time);
  }
  return end;
}

void Animation::apply(double time, Drawing& drawing) const {
  for (const Track& track : tracks) {
    if (!track.keys.empty()) drawing.items[track.item].pose = track.poseAt(time);
  }
}

}  // namespace octobb::viewer
