// A surface that a screw slides along has normals n with (v + w x p) . n = 0 at every point p. So
// the screw is a near-null vector of the rows (n, p x n). A seat or a stop may open, but not close.
#include <Eigen/Eigenvalues>

#include <algorithm>
#include <cmath>

#include "assembly/removal/proposals.h"

namespace octobb::assembly {
namespace {

using Row6 = Eigen::Matrix<double, 6, 1>;

constexpr std::size_t kLeastGuides = 12;
constexpr std::size_t kMostGuides = 800;
constexpr std::size_t kMostTurns = 4;
// Slopes, as a speed across the surfaces over the speed along them. The first is what faceting
// leaves of a true slide; a turn that closes faster than the second on the whole is none.
constexpr double kSlidingSlope = 0.05;
constexpr double kMostClosingSlope = 0.15;

struct Turn {
  Screw screw;
  double guides;  // how many touches slide
};

// The touches within one gap, about their own centre and in units of their own spread.
class Guides {
 public:
  Guides(const std::vector<Touch>& nearestFirst, std::size_t count) {
    std::vector<const Touch*> kept;
    for (std::size_t i = 0; i < count; ++i) {
      if (isKept(i, double(kMostGuides) / count)) kept.push_back(&nearestFirst[i]);
    }
    each_ = double(count) / kept.size();
    for (const Touch* touch : kept) centre_ += touch->point / kept.size();
    for (const Touch* touch : kept) spread_ += (touch->point - centre_).norm() / kept.size();
    if (spread_ == 0) spread_ = 1;
    for (const Touch* touch : kept) {
      points_.emplace_back((touch->point - centre_) / spread_);
      rows_.emplace_back() << touch->smooth, points_.back().cross(touch->smooth);
    }
  }

  void propose(std::vector<Turn>& turns) const {
    const std::vector<double> even(rows_.size(), 1);
    for (int rank = 0; rank < 3; ++rank) {
      const Row6 seed = leastResisted(even, rank);
      for (const double sign : {1, -1}) {
        const Row6 twist = settled(sign * seed);
        const double speed = meanSpeed(twist);
        if (!(closing(twist) < kMostClosingSlope * speed)) continue;
        const auto slides = [&](const Row6& row) {
          return std::abs(row.dot(twist)) < kSlidingSlope * speed;
        };
        const Vec3 angular = twist.tail<3>();
        turns.push_back({{angular, spread_ * twist.head<3>() - angular.cross(centre_)},
                         each_ * std::count_if(rows_.begin(), rows_.end(), slides)});
      }
    }
  }

 private:
  // With a turn of one radian. Where the surfaces leave the slide open, there is none.
  Row6 leastResisted(const std::vector<double>& weights, int rank) const {
    constexpr double kSlideCost = 1e-4;
    Eigen::Matrix<double, 6, 6> moments = Eigen::Matrix<double, 6, 6>::Zero();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      moments.noalias() += (weights[i] * rows_[i]) * rows_[i].transpose();
    }
    const Mat3 slides = moments.topLeftCorner<3, 3>();
    const Mat3 mixed = moments.topRightCorner<3, 3>();
    const Mat3 slideFor =
        -(Mat3(slides + kSlideCost * slides.trace() * Mat3::Identity()).inverse() * mixed);
    const Mat3 turns = Mat3(moments.bottomRightCorner<3, 3>()) + mixed.transpose() * slideFor;
    const Vec3 angular = Eigen::SelfAdjointEigenSolver<Mat3>(turns).eigenvectors().col(rank);
    return (Row6() << slideFor * angular, angular).finished();
  }

  // Lets go, step by step, of the touches that open.
  Row6 settled(Row6 twist) const {
    constexpr int kRounds = 10;
    constexpr double kLeastNoise = 1e-3;
    std::vector<double> weights(rows_.size());
    for (int round = 0; round < kRounds; ++round) {
      const double noise = 2 * closing(twist) + kLeastNoise;
      for (std::size_t i = 0; i < rows_.size(); ++i) {
        const double opening = std::max(rows_[i].dot(twist), 0.0) / noise;
        weights[i] = 1 / ((1 + opening * opening) * (1 + opening * opening));
      }
      const Row6 next = leastResisted(weights, 0);
      twist = next.tail<3>().dot(twist.tail<3>()) < 0 ? Row6(-next) : next;
    }
    return twist;
  }

  double closing(const Row6& twist) const {
    double sum = 0;
    for (const Row6& row : rows_) sum += std::pow(std::min(row.dot(twist), 0.0), 2);
    return std::sqrt(sum / rows_.size());
  }

  double meanSpeed(const Row6& twist) const {
    const Screw screw{twist.tail<3>(), twist.head<3>()};
    double sum = 0;
    for (const Vec3& point : points_) sum += screw.velocity(point).norm();
    return sum / points_.size();
  }

  Vec3 centre_ = Vec3::Zero();
  double spread_ = 0;
  double each_;  // the touches that a row stands for
  std::vector<Vec3> points_;
  std::vector<Row6> rows_;
};

}  // namespace

std::vector<Screw> proposeTurns(const std::vector<Touch>& touches, double girth) {
  std::vector<Touch> near;
  std::copy_if(touches.begin(), touches.end(), std::back_inserter(near),
               [&](const Touch& touch) { return touch.isFacing() && touch.gap < girth / 2; });
  std::stable_sort(near.begin(), near.end(),
                   [](const Touch& a, const Touch& b) { return a.gap < b.gap; });

  // The play is not known, so each gap after which few more touches follow is tried as that.
  std::vector<Turn> turns;
  std::size_t tried = 0;
  for (double gap = std::ldexp(girth, -13); gap < girth; gap *= 4) {
    const auto isWithin = [&](const Touch& touch) { return touch.gap <= gap; };
    const std::size_t count =
        std::partition_point(near.begin(), near.end(), isWithin) - near.begin();
    if (count < kLeastGuides || 4 * count < 5 * tried) continue;
    Guides(near, count).propose(turns);
    tried = count;
  }
  std::stable_sort(turns.begin(), turns.end(),
                   [](const Turn& a, const Turn& b) { return a.guides > b.guides; });

  std::vector<Screw> screws;
  for (const Turn& turn : turns) {
    const Vec3& point = near.front().point;
    const auto isSame = [&](const Screw& other) {
      const Vec3 velocity = other.velocity(point);
      return other.angular.dot(turn.screw.angular) > 0.98 &&
             (turn.screw.velocity(point) - velocity).norm() < 0.2 * (velocity.norm() + girth / 4);
    };
    // One that few touches agree on is an accident of the nearest few.
    if (screws.size() == kMostTurns || 4 * turn.guides < turns.front().guides) break;
    if (std::none_of(screws.begin(), screws.end(), isSame)) screws.push_back(turn.screw);
  }
  return screws;
}

}  // namespace octobb::assembly
