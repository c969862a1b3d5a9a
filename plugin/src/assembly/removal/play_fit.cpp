#include "assembly/removal/play_fit.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "assembly/removal/touches.h"

namespace octobb::assembly {
namespace {

// A change to a course, in lengths: a slide and a turn of its start, then the same of its screw.
using Change = Eigen::Matrix<double, 12, 1>;

constexpr int kFitWhiskers = 1200;

// A gap as a linear function of the change.
struct GapRow {
  double gap;
  Change slope;
};

class CourseChanges {
 public:
  CourseChanges(const Workspace& space, const Course& course)
      : space_(space), course_(course), centre_(space.at(course.start).centre()) {}

  Course changed(const Change& change) const {
    const Screw more = screwOf(change.tail<6>());
    return {screwOf(change.head<6>()).at(1) * course_.start,
            {course_.screw.angular + turnScale() * more.angular,
             course_.screw.linear + turnScale() * more.linear + pitchShare(more)}};
  }

  void addRows(double fraction, std::vector<GapRow>& rows) const {
    const Pose here = course_.screw.at(fraction) * course_.start;
    const double step = 1e-6 * space_.radius();
    Screw rates[12];
    for (int k = 0; k < 12; ++k) {
      const Course moved = changed(step * Change::Unit(k));
      rates[k] = Screw::between(here, moved.screw.at(fraction) * moved.start).scaled(1 / step);
    }
    for (const Touch& touch : feel(space_, here, space_.girth() / 4, kFitWhiskers)) {
      if (!touch.isFacing()) continue;
      GapRow& row = rows.emplace_back();
      row.gap = touch.gap;
      // The smooth normal, so that the fit does not chase the tilt of single facets.
      for (int k = 0; k < 12; ++k) row.slope[k] = touch.smooth.dot(rates[k].velocity(touch.point));
    }
  }

 private:
  Screw screwOf(const Eigen::Matrix<double, 6, 1>& lengths) const {
    const Vec3 angular = lengths.tail<3>() / space_.radius();
    return {angular, lengths.head<3>() - angular.cross(centre_)};
  }

  // Over many turns a change across the axis cancels, and one along it adds up. These two keep
  // either as large as the length that stands for it.
  double turnScale() const { return std::max(1.0, course_.screw.angular.norm()); }
  Vec3 pitchShare(const Screw& more) const {
    const Vec3 axis = course_.screw.angular.normalized();
    return (1 - turnScale()) * more.velocity(centre_).dot(axis) * axis;
  }

  const Workspace& space_;
  const Course& course_;
  Vec3 centre_;
};

// Maximises a soft minimum of the gaps. Averaging over all that are within `softness` of the least
// finds the middle of a faceted thread, where the least alone would follow one facet.
class GapWidener {
 public:
  GapWidener(const std::vector<GapRow>& rows, double softness) : rows_(rows), softness_(softness) {}

  Change widen(Change change) const {
    constexpr int kMostSteps = 8;
    constexpr int kMostHalvings = 12;
    for (int i = 0; i < kMostSteps; ++i) {
      Change step = newtonStep(change);
      const double before = cost(change);
      int halvings = 0;
      for (; halvings < kMostHalvings && !(cost(change + step) < before); ++halvings) step /= 2;
      if (halvings == kMostHalvings) break;
      change += step;
      if (step.norm() < softness_ / 20) break;
    }
    return change;
  }

  double leastGap(const Change& change) const {
    double least = std::numeric_limits<double>::infinity();
    for (const GapRow& row : rows_) least = std::min(least, row.gap + row.slope.dot(change));
    return least;
  }

 private:
  // Holds still what no gap cares about, as a share of the stiffness of a close fit.
  static constexpr double kRestraint = 2e-3;
  // A gap this many times the softness above the least has no weight.
  static constexpr double kCutoff = 12;

  template <class Visit>
  double forEachWeight(const Change& change, double least, const Visit& visit) const {
    double sum = 0;
    for (const GapRow& row : rows_) {
      const double excess = (row.gap + row.slope.dot(change) - least) / softness_;
      if (excess > kCutoff) continue;
      const double weight = std::exp(-excess);
      visit(row, weight);
      sum += weight;
    }
    return sum;
  }

  double cost(const Change& change) const {
    const double least = leastGap(change);
    const double sum = forEachWeight(change, least, [](const GapRow&, double) {});
    return softness_ * std::log(sum) - least + kRestraint * change.squaredNorm() / softness_ / 2;
  }

  Change newtonStep(const Change& change) const {
    Change pull = Change::Zero();
    Eigen::Matrix<double, 12, 12> stiffness = Eigen::Matrix<double, 12, 12>::Zero();
    const double sum = forEachWeight(change, leastGap(change), [&](const GapRow& row, double w) {
      const Change weighted = w * row.slope;
      pull += weighted;
      for (int k = 0; k < 12; ++k) stiffness.col(k) += row.slope[k] * weighted;
    });
    pull /= sum;
    stiffness = stiffness / sum - pull * pull.transpose();
    stiffness.diagonal().array() += kRestraint;
    return stiffness.llt().solve(Change(softness_ * pull - kRestraint * change));
  }

  const std::vector<GapRow>& rows_;
  double softness_;
};

struct Widening {
  Change change;
  double leastGap;
};

// From as soft as the gaps are uneven, down to a fraction of the play.
Widening widest(const std::vector<GapRow>& rows, double reach) {
  constexpr int kMostRounds = 10;
  std::vector<double> sizes;
  sizes.reserve(rows.size());
  for (const GapRow& row : rows) sizes.push_back(std::abs(row.gap));
  const auto middle = sizes.begin() + sizes.size() / 2;
  std::nth_element(sizes.begin(), middle, sizes.end());
  double softness = std::max(*middle / 2, 1e-6 * reach);
  Widening best{Change::Zero(), 0};
  for (int round = 0; round < kMostRounds; ++round, softness /= 2) {
    const GapWidener widener(rows, softness);
    best.change = widener.widen(best.change);
    best.leastGap = widener.leastGap(best.change);
    if (softness < std::abs(best.leastGap) / 4) break;
  }
  return best;
}

}  // namespace

std::optional<Course> centredInPlay(const Workspace& space, Course course, int samples) {
  constexpr int kMostRounds = 3;
  const double reach = space.girth() / 4;
  for (int round = 1;; ++round) {
    const CourseChanges changes(space, course);
    std::vector<GapRow> rows;
    for (int i = 0; i < samples; ++i) {
      // Uneven steps, so that the samples do not all fall at one angle.
      changes.addRows(i == 0 ? 0 : std::pow(i / (samples - 1.0), 1.1), rows);
    }
    if (rows.empty()) return course;
    const Widening best = widest(rows, reach);
    // The whiskers know nothing beyond their reach.
    const double size = best.change.norm();
    course = changes.changed(std::min(1.0, reach / size) * best.change);
    const bool settled = size < 2 * std::abs(best.leastGap);
    if (settled || round == kMostRounds) {
      return best.leastGap > 0 ? std::optional(course) : std::nullopt;
    }
  }
}

}  // namespace octobb::assembly
