#include "assembly/sweep/piece_tree.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace octobb::assembly {
namespace {

using Flat = Eigen::Vector2d;

Flat sideways(const Flat& axis) { return {-axis.y(), axis.x()}; }

Vec3 centroidOf(const Piece& piece) {
  return (piece.corners[0] + piece.corners[1] + piece.corners[2]) / 3;
}

// Whether a side of the first rectangle parts it from the second.
bool sideParts(const PieceTree::Node& a, const PieceTree::Node& b, const Flat& offset) {
  const double cosine = std::abs(a.axis.dot(b.axis));
  const double sine = std::abs(sideways(a.axis).dot(b.axis));
  return std::abs(sideways(a.axis).dot(offset)) > a.half.y() + b.half.dot(Flat(sine, cosine)) ||
         std::abs(a.axis.dot(offset)) > a.half.x() + b.half.dot(Flat(cosine, sine));
}

}  // namespace

PieceTree::PieceTree(const Straightening& straightening, std::vector<Piece> pieces, double margin)
    : straightening_(straightening),
      margin_(margin),
      pieces_(std::move(pieces)),
      order_(pieces_.size()) {
  std::iota(order_.begin(), order_.end(), 0);
  addNode(0, static_cast<std::uint32_t>(order_.size()), 0);
}

// A cut across the way parts nothing once the motion is the longer, and only tells what comes
// first.
Vec3 PieceTree::weighted(const Vec3& sizes) const {
  constexpr double kOrderingWeight = 0.01;
  const double beyond = sizes.z() - straightening_.length();
  return {sizes.x(), sizes.y(), std::max(beyond, kOrderingWeight * sizes.z())};
}

PieceTree::Node* PieceTree::addNode(std::uint32_t first, std::uint32_t count, int halvings) {
  const Flat origin = pieces_[order_[first]].corners[0].head<2>();
  Flat sum = Flat::Zero();
  Eigen::Matrix2d moments = Eigen::Matrix2d::Zero();
  for (std::uint32_t i = first; i < first + count; ++i) {
    for (const Vec3& corner : pieces_[order_[i]].corners) {
      const Flat offset = corner.head<2>() - origin;
      sum += offset;
      moments += offset * offset.transpose();
    }
  }
  moments -= sum * sum.transpose() / (3.0 * count);
  const double angle = std::atan2(2 * moments(0, 1), moments(0, 0) - moments(1, 1)) / 2;

  Node& node = nodes_.emplace_back();
  node.first = first;
  node.count = count;
  node.halvings = halvings;
  node.axis = {std::cos(angle), std::sin(angle)};
  Eigen::Matrix2d toAxes;
  toAxes << node.axis.transpose(), sideways(node.axis).transpose();
  Eigen::AlignedBox2d rectangle;
  double sideError = 0;
  for (std::uint32_t i = first; i < first + count; ++i) {
    const Piece& piece = pieces_[order_[i]];
    const Vec3 boxed = straightening_.boxedError(piece);
    const Flat error = toAxes.cwiseAbs() * boxed.head<2>();
    sideError += error.y() / count;
    for (const Vec3& corner : piece.corners) {
      const Flat turned = toAxes * (corner.head<2>() - origin);
      rectangle.extend(Eigen::AlignedBox2d(turned - error, turned + error));
      node.bounds.extend(Box(corner - boxed, corner + boxed));
    }
  }
  node.centre = origin + toAxes.transpose() * rectangle.center();
  node.half = rectangle.sizes() / 2;
  node.isBlurred = 3 * sideError > node.half.y();
  // Thickness is what keeps two boxes from parting; length counts for much less.
  constexpr double kLengthWeight = 0.1;
  node.bulk = node.half.minCoeff() + kLengthWeight * weighted(node.bounds.sizes()).maxCoeff();
  return &node;
}

// Returns the size of the first group.
std::uint32_t PieceTree::partition(const Node& node) {
  const auto begin = order_.begin() + node.first;
  const auto end = begin + node.count;
  Box centroids;
  for (auto i = begin; i != end; ++i) centroids.extend(centroidOf(pieces_[*i]));
  int axis = 0;
  weighted(centroids.sizes()).maxCoeff(&axis);
  const double middle = centroids.center()[axis];
  const auto cut = std::partition(
      begin, end, [&](std::uint32_t i) { return centroidOf(pieces_[i])[axis] < middle; });
  return cut == begin || cut == end ? node.count / 2 : static_cast<std::uint32_t>(cut - begin);
}

// Moves the group's pieces to the end of the order, each as two halves unless it is sharp already.
void PieceTree::halveAll(Node& group, double finest) {
  const auto first = static_cast<std::uint32_t>(order_.size());
  for (std::uint32_t i = group.first; i < group.first + group.count; ++i) {
    const std::uint32_t index = order_[i];
    if (pieces_[index].blur <= finest) {
      order_.push_back(index);
      continue;
    }
    for (const Piece& half : straightening_.halve(pieces_[index], margin_)) {
      order_.push_back(static_cast<std::uint32_t>(pieces_.size()));
      pieces_.push_back(half);
    }
  }
  group.first = first;
  group.count = static_cast<std::uint32_t>(order_.size()) - first;
  ++group.halvings;
}

void PieceTree::open(Node& node, double finest) {
  // Pieces that lie one behind the other are best halved together: one by one, each would have to
  // be tested against every piece of the other part. But it doubles the memory each time.
  constexpr int kMostGroupHalvings = 4;
  constexpr double kSharpInGroups = 4;
  if (node.children[0] != nullptr) return;
  Node group = node;
  if (node.isPiece()) {
    halveAll(group, 0);
  } else if (node.isBlurred && node.halvings < kMostGroupHalvings) {
    halveAll(group, kSharpInGroups * finest);
  }
  const std::uint32_t count = partition(group);
  node.children[0] = addNode(group.first, count, group.halvings);
  node.children[1] = addNode(group.first + count, group.count - count, group.halvings);
}

Stretch meetingStretch(const PieceTree::Node& moving, const PieceTree::Node& fixed,
                       const Vec3& shift, Stretch stretch) {
  const Vec3 low = fixed.bounds.min() + shift - moving.bounds.max();
  const Vec3 high = fixed.bounds.max() + shift - moving.bounds.min();
  const Flat offset = fixed.centre + shift.head<2>() - moving.centre;
  if (low.head<2>().maxCoeff() > 0 || high.head<2>().minCoeff() < 0 ||
      sideParts(moving, fixed, offset) || sideParts(fixed, moving, offset)) {
    return {1, 0};
  }
  return {std::max(stretch.open, low.z()), std::min(stretch.close, high.z())};
}

}  // namespace octobb::assembly
