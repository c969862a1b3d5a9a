#include "assembly/sweep/swept_pair.h"

#include <octobb/parallel.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "assembly/sweep/piece_tree.h"
#include "geometry/angles.h"
#include "query/checks.h"
#include "query/mesh/mesh_data.h"
#include "tree/pair_walk.h"
#include "tree/walk.h"

namespace octobb::assembly {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

// The box, in the frame `toFrame`, round the body's sweep. The middle turns of a long screw lie
// between its first turn and its last.
Box sweptBoundsIn(const Pose& toFrame, const Body& body, const Screw& motion) {
  constexpr double kStepAngle = 0.4;
  const double angle = motion.angular.norm();
  const double oneTurn = angle > kWholeTurn ? kWholeTurn / angle : 1;
  const int steps = 1 + static_cast<int>(angle * oneTurn / kStepAngle);
  const double step = oneTurn / steps;
  Box box;
  for (int i = 0; i <= steps; ++i) {
    for (const double fraction : {i * step, 1 - i * step}) {
      const Pose pose = toFrame * motion.at(fraction) * body.pose;
      const Vec3 centre = pose * body.mesh.bounds().center();
      const Vec3 half = pose.rotation.cwiseAbs() * body.mesh.bounds().sizes() / 2;
      box.extend(Box(centre - half, centre + half));
    }
  }
  const double acceleration =
      motion.angular.cross(motion.velocity(body.centre())).norm() + angle * angle * body.radius();
  const Vec3 sag = Vec3::Constant(acceleration * step * step / 8);
  return {box.min() - sag, box.max() + sag};
}

// The pieces of `body` that `other` may come within `reach` of.
std::vector<Piece> piecesInReach(const Straightening& straightening, const Body& body,
                                 double margin, const Body& other, const Screw& otherMotion,
                                 double reach) {
  const Box swept = sweptBoundsIn(body.pose.inverse(), other, otherMotion);
  const Pose toAxis = straightening.toAxis() * body.pose;
  const MeshData& mesh = body.mesh.data();
  std::vector<std::uint32_t> triangles;
  tree::visitBox(mesh.tree, {swept.min().array() - reach, swept.max().array() + reach},
                 [&](std::uint32_t triangle) { triangles.push_back(triangle); });
  std::vector<Piece> pieces;
  pieces.reserve(2 * triangles.size());
  for (const std::uint32_t triangle : triangles) {
    straightening.add(toAxis * mesh.corners(triangle), margin, pieces);
  }
  return pieces;
}

class PieceWalk {
 public:
  PieceWalk(const Straightening& straightening, PieceTree& moving, PieceTree& fixed, double finest,
            Blockage& blockage, std::size_t maxTests)
      : straightening_(straightening),
        moving_(moving),
        fixed_(fixed),
        length_(straightening.length()),
        finest_(finest),
        blockage_(blockage),
        maxTests_(maxTests) {}

  void run(const Vec3& shift) {
    shift_ = shift;
    visit(meet(moving_.root(), fixed_.root(), {0, length_}));
  }

  std::size_t tests() const { return tests_; }

 private:
  using Node = PieceTree::Node;

  struct Meeting {
    Node *moving, *fixed;
    Stretch stretch;
  };

  Stretch inFractions(const Stretch& stretch) const {
    return {stretch.open / length_, stretch.close / length_};
  }

  bool matters(const Stretch& stretch) const {
    return !stretch.isEmpty() && !blockage_.covers(inFractions(stretch));
  }

  Meeting meet(Node& a, Node& b, Stretch stretch) {
    ++tests_;
    stretch = meetingStretch(a, b, shift_, stretch);
    if (a.isPiece() && b.isPiece() && matters(stretch)) {
      stretch = straightening_.meetingStretch(moving_.piece(a), fixed_.piece(b), shift_, stretch);
    }
    return {&a, &b, stretch};
  }

  // How much opening the node may gain; negative if nothing.
  double gain(const PieceTree& tree, const Node& node) const {
    if (!node.isPiece()) return node.bulk;
    return tree.piece(node).blur > finest_ ? tree.piece(node).blur : -1;
  }

  void visit(const Meeting& meeting) {
    if (!matters(meeting.stretch)) return;
    Node& a = *meeting.moving;
    Node& b = *meeting.fixed;
    const double gainA = gain(moving_, a);
    const double gainB = gain(fixed_, b);
    if (std::max(gainA, gainB) < 0 || tests_ > maxTests_) {
      return blockage_.add(inFractions(meeting.stretch));
    }
    const bool openA = gainA >= gainB;
    (openA ? moving_ : fixed_).open(openA ? a : b, finest_);
    const auto child = [&](int i) {
      return meet(openA ? *a.children[i] : a, openA ? b : *b.children[i], meeting.stretch);
    };
    Meeting first = child(0);
    Meeting second = child(1);
    if (second.stretch.open < first.stretch.open) std::swap(first, second);
    visit(first);
    visit(second);
  }

  const Straightening& straightening_;
  PieceTree &moving_, &fixed_;
  double length_, finest_;
  Blockage& blockage_;
  std::size_t maxTests_;
  std::size_t tests_ = 0;
  Vec3 shift_;
};

// A slide needs no tree but the meshes' own.
std::size_t sweepStraight(const Straightening& straightening, const Body& moving, const Body& fixed,
                          double margin, Blockage& blockage) {
  const MeshData& guest = moving.mesh.data();
  const MeshData& host = fixed.mesh.data();
  const Pose guestToAxis = straightening.toAxis() * moving.pose;
  const Pose hostToAxis = straightening.toAxis() * fixed.pose;
  const double skew =
      query::checkPose(moving.pose, "the pose") + query::checkPose(fixed.pose, "the pose");
  const double length = straightening.length();
  std::size_t tests = 0;
  tree::visitSlide({host.tree, guest.tree, fixed.pose.inverse() * moving.pose, skew},
                   hostToAxis.rotation.row(2).normalized(), margin, blockage.horizon() * length,
                   [&](std::uint32_t hostTriangle, std::uint32_t guestTriangle) {
                     ++tests;
                     const Stretch stretch = straightening.meetingStretch(
                         Straightening::flat(guestToAxis * guest.corners(guestTriangle), margin),
                         Straightening::flat(hostToAxis * host.corners(hostTriangle), 0),
                         Vec3::Zero(), {0, blockage.horizon() * length});
                     if (!stretch.isEmpty())
                       blockage.add({stretch.open / length, stretch.close / length});
                     return blockage.horizon() > 0 ? blockage.horizon() * length : -1;
                   });
  return tests;
}

}  // namespace

void Blockage::add(Stretch stretch) {
  if (firstOnly_) stretch.close = kEndless;
  auto from = std::partition_point(stretches_.begin(), stretches_.end(),
                                   [&](const Stretch& s) { return s.close < stretch.open; });
  auto to = from;
  for (; to != stretches_.end() && to->open <= stretch.close; ++to) {
    stretch = {std::min(stretch.open, to->open), std::max(stretch.close, to->close)};
  }
  stretches_.insert(stretches_.erase(from, to), stretch);
}

bool Blockage::covers(const Stretch& stretch) const {
  const auto holder =
      std::partition_point(stretches_.begin(), stretches_.end(),
                           [&](const Stretch& s) { return s.close < stretch.close; });
  return holder != stretches_.end() && holder->open <= stretch.open;
}

double Blockage::first() const { return stretches_.empty() ? kEndless : stretches_.front().open; }

Box sweptBounds(const Body& body, const Screw& motion) { return sweptBoundsIn({}, body, motion); }

std::size_t sweepSurfaces(const Body& moving, const Screw& motion, const Body& fixed,
                          double precision, Blockage& blockage, std::size_t maxTests) {
  if (motion.angular.isZero(0) && motion.linear.isZero(0)) return 0;
  const double margin = precision / 2;
  const Straightening straightening(motion, moving.centre(), moving.radius() + precision);
  // Openings are looked for along the whole way, where only the tree of pieces prunes.
  if (!straightening.turns() && blockage.isFirstOnly()) {
    return sweepStraight(straightening, moving, fixed, margin, blockage);
  }

  std::optional<PieceTree> trees[2];
  std::size_t counts[2];
  parallelFor(2, [&](std::size_t i) {
    const double own = i == 0 ? margin : 0;
    std::vector<Piece> pieces =
        i == 0 ? piecesInReach(straightening, moving, own, fixed, motion.scaled(-1), precision)
               : piecesInReach(straightening, fixed, own, moving, motion, precision);
    counts[i] = pieces.size();
    if (!pieces.empty()) trees[i].emplace(straightening, std::move(pieces), own);
  });
  if (!trees[0] || !trees[1]) return counts[0] + counts[1];

  PieceWalk walk(straightening, *trees[0], *trees[1], precision / 2, blockage, maxTests);
  for (int turn = straightening.turns() ? -1 : 0; turn <= straightening.lastTurn(); ++turn) {
    walk.run(turn * straightening.period());
  }
  return counts[0] + counts[1] + walk.tests();
}

}  // namespace octobb::assembly
