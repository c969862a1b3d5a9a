#pragma once

#include "scenes/scenario.h"

namespace octobb::scenes {

/// Parts of one density fall into a bin. The bin and the fall are sized from the parts, whose
/// lengths are taken as metres. Part i is body i, and the bin is the last.
class Drop : public Scenario {
 public:
  static constexpr std::size_t kMaxParts = 10'000;

  /// The parts' poses are ignored. Throws std::invalid_argument for too many.
  Drop(std::vector<viewer::Item> parts, unsigned seed, const Rivals& rivals = {});

  bool isInBin(std::size_t part) const;
  /// Whether no point of it strayed by 1% of its size in the last half second.
  bool isAtRest(std::size_t part) const { return atRest_[part]; }
  std::size_t countInBin() const;
  std::size_t countAtRest() const;

  void step() override;
  double longestTime() const override;
  bool finished() const override { return countAtRest() == parts_.size(); }
  bool succeeded() const override;
  std::vector<std::string> outcome() const override;
  viewer::Drawing draw(const viewer::Overlays& overlays) const override;

 private:
  std::vector<viewer::Item> parts_;  // each with the pose that it last strayed to
  std::vector<long> strayedAt_;
  std::vector<bool> atRest_;
  Box bin_;
};

/// Spanners, nuts, bolts, gears, pliers and chain links, in turn.
std::vector<viewer::Item> workshopTools(std::size_t count);

}  // namespace octobb::scenes
