#include "geometry/predicates.h"

#include <array>

namespace octobb::geometry {
namespace {

// A number as its rounded value and the error of that.
using Split = std::array<double, 2>;

Split exactSum(double a, double b) {
  const double sum = a + b;
  const double shareOfB = sum - a;
  return {sum, (a - (sum - shareOfB)) + (b - shareOfB)};
}

Split exactProduct(double a, double b) {
  const double product = a * b;
  return {product, std::fma(a, b, -product)};
}

// An exact sum, as doubles of rising size whose bits do not overlap.
class Expansion {
 public:
  void add(double term) {
    if (term == 0) return;
    int kept = 0;
    for (int i = 0; i < count_; ++i) {
      const Split sum = exactSum(term, parts_[i]);
      term = sum[0];
      parts_[kept] = sum[1];
      kept += sum[1] != 0 ? 1 : 0;
    }
    parts_[kept] = term;
    count_ = kept + (term != 0 ? 1 : 0);
  }

  void addProduct(const Split& a, const Split& b) {
    for (const double x : a) {
      for (const double y : b) {
        if (x == 0 || y == 0) continue;
        for (const double part : exactProduct(x, y)) add(part);
      }
    }
  }

  void addProduct(const Expansion& a, const Split& b) {
    for (int i = 0; i < a.count_; ++i) addProduct({a.parts_[i], 0}, b);
  }

  int sign() const {
    if (count_ == 0) return 0;
    return parts_[count_ - 1] > 0 ? 1 : -1;
  }

 private:
  // Each term adds one part at most. A minor has 16 terms, and a determinant 3 * 16 * 4.
  std::array<double, 192> parts_;
  int count_ = 0;
};

// The cross product of b - a and c - a in the plane of two coordinates.
void addMinor(const Vec3& a, const Vec3& b, const Vec3& c, int x, int y, Expansion& sum) {
  sum.addProduct(exactSum(b[x], -a[x]), exactSum(c[y], -a[y]));
  sum.addProduct(exactSum(a[y], -b[y]), exactSum(c[x], -a[x]));
}

}  // namespace

int turnOf(const Vec3& a, const Vec3& b, const Vec3& c, int x, int y) {
  // Each term passes through four roundings of half an epsilon.
  constexpr double kRelativeError = 3 * std::numeric_limits<double>::epsilon();
  const double plus = (b[x] - a[x]) * (c[y] - a[y]);
  const double minus = (b[y] - a[y]) * (c[x] - a[x]);
  const double error = kRelativeError * (std::abs(plus) + std::abs(minus));
  if (std::abs(plus - minus) > error) return plus > minus ? 1 : -1;
  if (error == 0) return 0;
  Expansion minor;
  addMinor(a, b, c, x, y, minor);
  return minor.sign();
}

bool areCollinear(const Vec3& a, const Vec3& b, const Vec3& c) {
  return turnOf(a, b, c, 0, 1) == 0 && turnOf(a, b, c, 1, 2) == 0 && turnOf(a, b, c, 2, 0) == 0;
}

int Plane::exactSideOf(const Vec3& point) const {
  Expansion determinant;
  for (int k = 0; k < 3; ++k) {
    Expansion minor;
    addMinor(a_, b_, c_, (k + 1) % 3, (k + 2) % 3, minor);
    determinant.addProduct(minor, exactSum(point[k], -a_[k]));
  }
  return determinant.sign();
}

}  // namespace octobb::geometry
