// A tree over straightened pieces. It groups those that lie on the same helices, so the flank of a
// whole thread is one thin box, and it grows only where a walk asks for more.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "assembly/sweep/straightening.h"

namespace octobb::assembly {

class PieceTree {
 public:
  struct Node {
    Box bounds;
    // An oriented rectangle round the shadow along z.
    Eigen::Vector2d centre, axis, half;
    double bulk;  ///< Of two nodes, the bulkier is opened first.
    std::uint32_t first, count;
    int halvings;    ///< How often its pieces have been halved as a group.
    bool isBlurred;  ///< It is thick mostly through the errors of its pieces.
    Node* children[2] = {nullptr, nullptr};

    bool isPiece() const { return count == 1; }
  };

  /// There must be at least one piece. `margin` is the one that they were made with.
  PieceTree(const Straightening& straightening, std::vector<Piece> pieces, double margin);

  Node& root() { return nodes_.front(); }
  /// Lasts until the next call of open().
  const Piece& piece(const Node& node) const { return pieces_[order_[node.first]]; }
  /// Gives the node its two children. Pieces of no more than `finest` blur are not halved in
  /// groups.
  void open(Node& node, double finest);

 private:
  Node* addNode(std::uint32_t first, std::uint32_t count, int halvings);
  void halveAll(Node& group, double finest);
  Vec3 weighted(const Vec3& sizes) const;
  std::uint32_t partition(const Node& node);

  const Straightening& straightening_;
  double margin_;
  std::vector<Piece> pieces_;
  std::vector<std::uint32_t> order_;
  std::deque<Node> nodes_;
};

/// Cuts `stretch` down to where `moving`, slid along z, may meet `fixed` moved by `shift`.
Stretch meetingStretch(const PieceTree::Node& moving, const PieceTree::Node& fixed,
                       const Vec3& shift, Stretch stretch);

}  // namespace octobb::assembly
