#include "contact/selection/selection.h"

#include <array>
#include <limits>

#include "contact/selection/wrench_metric.h"
#include "simd/contact_wrenches.h"

namespace octobb::contact {
namespace {

using simd::kLanes;

// Counts. Six contacts can hold a body and four cannot hold a nut. The first are those that bore
// load, the next cover small motions, the next any within reach, and any more prove to be needed.
constexpr std::size_t kMostKept = 8;
constexpr std::size_t kMostNear = 12;
constexpr std::size_t kMostFar = 16;
// Share of a motion's length. A contact that it exposes less than this adds nothing.
constexpr float kCovered = 0.1f;
// Count. The trial solve only has to show which contact is missing.
constexpr int kTrialSweeps = 30;
// Distance between wrenches. An impulse that moves further would be a kick, not a warm start.
constexpr float kFurthestHeir = 0.5f;

constexpr float kFar = 1e30f;

class Selection {
 public:
  // `slacks(contact)` gives the gap that is left after coasting, and after being pushed as well.
  template <class Slacks>
  Selection(const WrenchMetric& metric, const std::vector<Contact>& candidates, Slacks slacks)
      : blocks_(threadBlocks()), total_(candidates.size()) {
    blocks_.resize((total_ + kLanes - 1) / kLanes);
    blocks_.back() = {};
    for (std::size_t i = 0; i < blocks_.size() * kLanes; ++i) {
      simd::WrenchBlock& block = blocks_[i / kLanes];
      const std::size_t lane = i % kLanes;
      block.exposure[0][lane] = block.exposure[1][lane] = kFar;
      block.slack[lane] = block.pushedSlack[lane] = kFar;
      if (i >= total_) continue;
      const Wrench wrench = metric.of(candidates[i]);
      for (int k = 0; k < 6; ++k) block.wrench[k][lane] = wrench[k];
      const auto [coasted, pushed] = slacks(candidates[i]);
      block.slack[lane] = static_cast<float>(coasted);
      block.pushedSlack[lane] = static_cast<float>(pushed);
      if (block.slack[lane] < slack(tightest_)) tightest_ = i;
    }
  }

  std::size_t size() const { return size_; }
  std::size_t index(std::size_t k) const { return chosen_[k]; }
  const Wrench& wrench(std::size_t k) const { return wrenches_[k]; }
  std::size_t tightest() const { return tightest_; }

  bool take(std::size_t i) {
    if (std::find(chosen_.begin(), chosen_.begin() + size_, i) != chosen_.begin() + size_) {
      return false;
    }
    for (int k = 0; k < 6; ++k) wrenches_[size_][k] = blocks_[i / kLanes].wrench[k][i % kLanes];
    chosen_[size_++] = i;
    return true;
  }

  // Adds the contacts that a motion of the near, and then of the far length, would drive deepest
  // past those already chosen.
  void cover(const float (&length)[2]) {
    std::size_t counted = 0;
    for (int kind = 0; kind < 2; ++kind) {
      while (size_ < std::min(total_, kind == 0 ? kMostNear : kMostFar)) {
        const simd::Extreme most =
            simd::lowerExposures(blocks_, &chosen_[counted], size_ - counted, length, kind);
        counted = size_;
        if (!(most.value >= kCovered * length[kind]) || !take(most.index)) break;
      }
    }
  }

  // Solves the pair alone and without friction, and adds whichever contact that leaves deepest,
  // until none is deeper than the chosen. Returns the depth that remains.
  float complete(float tolerance) {
    Wrench response = Wrench::Zero();
    std::array<float, kMostContacts> load{};
    while (true) {
      const float remaining = solve(tolerance, load, response);
      float motion[6];
      Wrench::Map(motion) = response;
      const simd::Extreme worst = simd::leastSlackAfter(blocks_, motion);
      if (!(worst.value < -remaining - tolerance) || size_ == kMostContacts || !take(worst.index)) {
        return std::max(remaining, -worst.value);
      }
    }
  }

  bool isWhole() const { return size_ == total_; }

 private:
  static std::vector<simd::WrenchBlock>& threadBlocks() {
    thread_local std::vector<simd::WrenchBlock> blocks;
    return blocks;
  }

  float slack(std::size_t i) const { return blocks_[i / kLanes].slack[i % kLanes]; }

  // Projected Gauss-Seidel. Returns the deepest overlap that it leaves among the chosen.
  float solve(float tolerance, std::array<float, kMostContacts>& load, Wrench& response) const {
    std::array<float, kMostContacts> gap, stiffness;
    for (std::size_t k = 0; k < size_; ++k) {
      gap[k] = blocks_[chosen_[k] / kLanes].pushedSlack[chosen_[k] % kLanes];
      stiffness[k] = 1 / wrenches_[k].squaredNorm();
    }
    for (int sweep = 0; sweep < kTrialSweeps; ++sweep) {
      float largest = 0;
      for (std::size_t k = 0; k < size_; ++k) {
        const float change =
            std::max(-load[k], -(gap[k] + wrenches_[k].dot(response)) * stiffness[k]);
        if (change == 0) continue;
        load[k] += change;
        response += change * wrenches_[k];
        largest = std::max(largest, std::abs(change));
      }
      if (largest < kCovered * tolerance) break;
    }
    float deepest = 0;
    for (std::size_t k = 0; k < size_; ++k) {
      deepest = std::max(deepest, -gap[k] - wrenches_[k].dot(response));
    }
    return deepest;
  }

  std::vector<simd::WrenchBlock>& blocks_;
  std::size_t total_, size_ = 0, tightest_ = 0;
  std::array<std::size_t, kMostContacts + 1> chosen_;
  std::array<Wrench, kMostContacts> wrenches_;
};

// The contacts that bore load, the most loaded first.
void findLoaded(const std::vector<Contact>& held, std::vector<Contact>& loaded) {
  loaded.clear();
  for (const Contact& contact : held) {
    if (contact.impulse > 0) loaded.push_back(contact);
  }
  std::sort(loaded.begin(), loaded.end(),
            [](const Contact& x, const Contact& y) { return x.impulse > y.impulse; });
}

void keepLoaded(const std::vector<Contact>& loaded, const std::vector<Contact>& candidates,
                Selection& selection) {
  std::array<std::uint64_t, kMostKept> ids;
  std::size_t count = 0;
  for (const Contact& contact : loaded) {
    if (count < kMostKept && contact.id != Contact::kUnnamed) ids[count++] = contact.id;
  }
  for (std::size_t i = 0; i < candidates.size() && count > 0; ++i) {
    std::uint64_t* const same = std::find(ids.data(), ids.data() + count, candidates[i].id);
    if (same == ids.data() + count) continue;
    *same = ids[--count];
    selection.take(i);
  }
}

void inheritImpulse(const Contact& old, const WrenchMetric& metric, const Selection& selection,
                    double reach, std::vector<Contact>& chosen) {
  for (Contact& contact : chosen) {
    if (contact.id != old.id || old.id == Contact::kUnnamed) continue;
    contact.impulse += old.impulse;
    return;
  }
  const Wrench wrench = metric.of(old);
  Contact* heir = nullptr;
  double nearest = kFurthestHeir;
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    const double apart =
        (selection.wrench(k) - wrench).norm() + std::max(0.0, slackOf(chosen[k])) / reach;
    if (apart >= nearest) continue;
    nearest = apart;
    heir = &chosen[k];
  }
  if (heir != nullptr) heir->impulse += old.impulse;
}

}  // namespace

void chooseContacts(const Step& step, const std::vector<Contact>& candidates, double reach,
                    double overlap, std::vector<Contact>& held) {
  if (candidates.empty()) return held.clear();
  thread_local std::vector<Contact> loaded;
  findLoaded(held, loaded);

  const WrenchMetric metric(step, candidates[0].onB);
  Selection selection(metric, candidates, [&step](const Contact& contact) {
    const double slack = step.settings.lookAhead ? slackOf(contact) : contact.distance;
    return std::pair(slack, slack + contact.normal.dot(step.ofA.push.at(contact.onB)));
  });
  selection.take(selection.tightest());
  keepLoaded(loaded, candidates, selection);
  selection.cover({static_cast<float>(step.slop + overlap), static_cast<float>(reach)});
  if (!selection.isWhole())
    selection.complete(static_cast<float>(std::max(step.rim, step.slop / 10)));

  held.clear();
  for (std::size_t k = 0; k < selection.size(); ++k) held.push_back(candidates[selection.index(k)]);
  for (const Contact& old : loaded) inheritImpulse(old, metric, selection, reach, held);
}

double irreducibleOverlap(const Step& step, const std::vector<Contact>& candidates,
                          double tolerance) {
  if (candidates.empty()) return 0;
  Selection selection(WrenchMetric(step, candidates[0].onB), candidates,
                      [](const Contact& c) { return std::pair(c.distance, c.distance); });
  return selection.complete(static_cast<float>(tolerance));
}

}  // namespace octobb::contact
