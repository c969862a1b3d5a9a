#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "octree/bounds.h"

namespace octobb::octree {

/// What the owner of the pairs has been told of a link. Bit 0 is set if there is something to do
/// when the boxes are apart, and bit 1 if there is when they overlap.
enum class LinkState : std::uint8_t {
  kDropped = 0,
  kHeld = 1,     ///< They overlap, and the owner is known to hold the pair.
  kApart = 2,    ///< They are near, and do not overlap.
  kOffered = 3,  ///< They overlap, and the owner may have refused or discarded the pair.
};

/// An entry of Alist2: `ends[1]` is in the list of the lower-numbered `ends[0]`.
struct Link {
  std::array<Id, 2> ends;
  std::array<std::uint32_t, 2> next;  ///< The next link at each end.
  LinkState state;

  bool isDue(bool overlapping) const { return (unsigned(state) >> int{overlapping} & 1) != 0; }
  bool wasOverlapping() const { return isDue(false); }
};

/// The paper's Alist2 for all objects, in one array that can be swept from end to end. Each entry
/// is also chained to its higher-numbered object, so that either of the two can find it.
class Alist2 {
 public:
  /// Includes dropped links, until compact() clears them out.
  std::vector<Link>& links() { return links_; }
  std::size_t size() const { return links_.size() - dropped_; }

  void addObject() { heads_.push_back(kNone); }

  void add(Id a, Id b) {
    // Links are most of a crowded world's memory, so they grow by less than a vector's doubling.
    if (links_.size() == links_.capacity()) links_.reserve(links_.size() / 4 * 5 + kFirstCapacity);
    Link& link = links_.emplace_back();
    link.ends = {a < b ? a : b, a < b ? b : a};
    link.state = LinkState::kApart;
    chain(links_.size() - 1);
  }

  void drop(Link& link) {
    link.state = LinkState::kDropped;
    ++dropped_;
  }

  /// Calls `visit(link, other)` for each of the object's links.
  template <class Visit>
  void forLinksOf(Id id, const Visit& visit) {
    for (std::uint32_t at = heads_[id]; at != kNone; at = following(at)) {
      Link& link = links_[at / 2];
      if (link.state != LinkState::kDropped) visit(link, link.ends[1 - at % 2]);
    }
  }

  /// The link between two objects, or null. It takes as long as the shorter of their lists.
  Link* find(Id a, Id b);

  /// Puts the links in the order of their higher objects, and then of their lower.
  void sort();

  /// Clears out the dropped links, if they have become many. References to links do not last.
  void compact() {
    if (dropped_ > kFewLinks + links_.size() / kDroppedShare) rechain();
  }

 private:
  // A position in a chain is twice a link's index, plus the end that the chain runs through.
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};
  static constexpr std::size_t kFirstCapacity = 256;
  static constexpr std::size_t kFewLinks = 16;
  static constexpr std::size_t kDroppedShare = 4;

  std::uint32_t following(std::uint32_t at) const { return links_[at / 2].next[at % 2]; }

  void chain(std::size_t index) {
    Link& link = links_[index];
    for (std::uint32_t end = 0; end < 2; ++end) {
      link.next[end] = heads_[link.ends[end]];
      heads_[link.ends[end]] = std::uint32_t(2 * index) + end;
    }
  }

  void rechain();

  std::vector<Link> links_;
  std::vector<std::uint32_t> heads_;
  std::size_t dropped_ = 0;
};

}  // namespace octobb::octree
