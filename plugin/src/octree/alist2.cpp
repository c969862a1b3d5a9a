#include "octree/alist2.h"

#include <algorithm>

namespace octobb::octree {

Link* Alist2::find(Id a, Id b) {
  const Id lower = std::min(a, b);
  const Id higher = std::max(a, b);
  // The link is in both chains, so it is met before either ends.
  std::array<std::uint32_t, 2> cursors{heads_[a], heads_[b]};
  while (cursors[0] != kNone && cursors[1] != kNone) {
    for (std::uint32_t& at : cursors) {
      Link& link = links_[at / 2];
      const bool joins = link.ends[0] == lower && link.ends[1] == higher;
      if (joins && link.state != LinkState::kDropped) return &link;
      at = following(at);
    }
  }
  return nullptr;
}

void Alist2::sort() {
  const auto key = [](const Link& link) {
    return std::uint64_t{link.ends[1]} << 32 | link.ends[0];
  };
  std::sort(links_.begin(), links_.end(),
            [&key](const Link& a, const Link& b) { return key(a) < key(b); });
  rechain();
}

void Alist2::rechain() {
  std::size_t kept = 0;
  for (const Link& link : links_) {
    heads_[link.ends[0]] = kNone;
    heads_[link.ends[1]] = kNone;
    const bool lasts = link.state != LinkState::kDropped;
    links_[kept] = link;
    kept += lasts ? 1 : 0;
  }
  links_.resize(kept);
  dropped_ = 0;
  for (std::size_t index = 0; index < kept; ++index) chain(index);
}

}  // namespace octobb::octree
