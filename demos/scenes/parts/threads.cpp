#include "scenes/parts/threads.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "scenes/parts/solids.h"

namespace octobb::parts {
namespace {

// Where the root begins and ends, and then the crest, in pitches.
constexpr std::array<double, 4> kProfileCorners{0, 4.0 / 16, 9.0 / 16, 11.0 / 16};
// In pitches: a corner of the profile this near an end would leave a sliver, and is left out.
constexpr double kLeastStep = 1e-3;

double threadDepth(const Thread& thread) { return 5 * std::sqrt(3.0) / 16 * thread.pitch; }

// The bolt's radius at `phase`, a height in pitches that is constant along a helix.
double profileRadius(const Thread& thread, double phase) {
  const double along = phase - std::floor(phase);
  const double flank = kProfileCorners[2] - kProfileCorners[1];
  const double rise = std::min(along - kProfileCorners[1], 1 - along) / flank;
  return thread.diameter / 2 - threadDepth(thread) * (1 - std::clamp(rise, 0.0, 1.0));
}

// Changes the profile's radius at a height, for clearance and chamfers.
using RadiusRule = std::function<double(double radius, double z)>;

struct ThreadColumn {
  std::vector<double> phases;
  std::vector<std::uint32_t> vertices;
};

ThreadColumn addColumn(Part& part, const Thread& thread, int segment, double length,
                       const RadiusRule& rule) {
  const double turns = double(segment) / thread.segments;
  const double lead = thread.leftHanded ? -turns : turns;
  ThreadColumn column;
  const auto add = [&](double phase, double z) {
    const Vec2 point = polar(rule(profileRadius(thread, phase), z), 2 * kPi * turns);
    column.phases.push_back(phase);
    column.vertices.push_back(part.addVertex({point.x(), point.y(), z}));
  };
  const double end = length / thread.pitch - lead;
  add(-lead, 0);
  for (int turn = -1; turn < end; ++turn) {
    for (const double corner : kProfileCorners) {
      const double phase = turn + corner;
      if (phase > kLeastStep - lead && phase < end - kLeastStep) {
        add(phase, (phase + lead) * thread.pitch);
      }
    }
  }
  add(end, length);
  return column;
}

// Climbs both columns in order of phase, so that edges follow the helices.
void stitchColumns(Part& part, const ThreadColumn& left, const ThreadColumn& right, bool inwards) {
  std::size_t l = 0;
  std::size_t r = 0;
  while (l + 1 < left.phases.size() || r + 1 < right.phases.size()) {
    const bool climbLeft = r + 1 == right.phases.size() ||
                           (l + 1 < left.phases.size() && left.phases[l + 1] < right.phases[r + 1]);
    Triangle triangle{left.vertices[l], right.vertices[r], 0};
    triangle[2] = climbLeft ? left.vertices[++l] : right.vertices[++r];
    if (inwards) std::swap(triangle[0], triangle[1]);
    part.triangles.push_back(triangle);
  }
}

struct ThreadEnds {
  Ring bottom, top;
};

ThreadEnds addThread(Part& part, const Thread& thread, double length, bool inwards,
                     const RadiusRule& rule) {
  std::vector<ThreadColumn> columns;
  ThreadEnds ends;
  for (int segment = 0; segment < thread.segments; ++segment) {
    columns.push_back(addColumn(part, thread, segment, length, rule));
    ends.bottom.push_back(columns.back().vertices.front());
    ends.top.push_back(columns.back().vertices.back());
  }
  columns.push_back(columns.front());
  for (double& phase : columns.back().phases) phase += thread.leftHanded ? 1 : -1;
  for (int segment = 0; segment < thread.segments; ++segment) {
    stitchColumns(part, columns[segment], columns[segment + 1], inwards);
  }
  return ends;
}

// Returns the open ring at its foot.
Ring addShank(Part& part, const Thread& thread, double length) {
  const double rootRadius = thread.diameter / 2 - threadDepth(thread);
  const ThreadEnds ends = addThread(part, thread, length, false, [&](double radius, double z) {
    return std::min(radius, rootRadius + length - z);
  });
  part.addFace(ends.top);
  return ends.bottom;
}

}  // namespace

Part bolt(const Thread& thread, double length) {
  Part part;
  const Ring foot = addShank(part, thread, length);
  const Ring crown = part.addRing(hexagon(thread.acrossFlats()), -thread.headHeight());
  const Ring seat = part.addRing(hexagon(thread.acrossFlats()), 0);
  part.addFace(reversed(crown));
  part.addWall(crown, seat);
  part.addFace(seat, {foot});
  return part;
}

Part stud(const Thread& thread, double length) {
  Part part;
  part.addFace(reversed(addShank(part, thread, length)));
  return part;
}

Part nut(const Thread& thread, double height) {
  return tapped(thread, hexagon(thread.acrossFlats()), height > 0 ? height : thread.nutHeight());
}

Part tapped(const Thread& thread, const Outline& outline, double height) {
  // The middle of a facet, not its edge, keeps the clearance.
  const double widening = 1 / std::cos(kPi / thread.segments);
  Part part;
  const ThreadEnds bore = addThread(part, thread, height, true, [&](double radius, double z) {
    const double countersink = thread.diameter / 2 - std::min(z, height - z);
    return (std::max(radius, countersink) + thread.clearance) * widening;
  });
  const Ring bottom = part.addRing(outline, 0);
  const Ring top = part.addRing(outline, height);
  part.addFace(reversed(bottom), {bore.bottom});
  part.addWall(bottom, top);
  part.addFace(top, {bore.top});
  return part;
}

Pose nutPose(const Thread& thread, double z) {
  return placed({0, 0, z}, (thread.leftHanded ? -2 : 2) * kPi * z / thread.pitch);
}

Part hexNut(double acrossFlats, double bore, double height, int segments) {
  return extrude(hexagon(acrossFlats), height, {circle(bore / 2, segments)});
}

}  // namespace octobb::parts
