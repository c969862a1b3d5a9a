#include "simd/tree_fit.h"

#include <algorithm>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/tree_fit.cpp"
#include <hwy/foreach_target.h>

#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octobb::simd::HWY_NAMESPACE {
namespace {

constexpr float kHuge = std::numeric_limits<float>::max();
// Keeps divisors from zero. It is far below the square of any length that floats resolve here.
constexpr float kTiny = 1e-30f;
// The axes of a larger run are chosen from this many of its triangles.
constexpr std::uint32_t kSampleSize = 160;
// Smaller runs are many and mostly flat, so they turn only about their thinnest axis.
constexpr std::uint32_t kSmallRun = 40;
// Jacobi's method converges quadratically; a further sweep would not make boxes smaller.
constexpr int kJacobiSweeps = 3;

HWY_INLINE Points normalized(const Points& p) { return Lanes::all(1) / sqrt(dot(p, p)) * p; }

// Some or all of a run's triangles.
class Sample {
 public:
  Sample(const FitInput& input, const Run& run)
      : input_(input),
        run_(run),
        size_(input.repaired ? std::min(run.count, kSampleSize) : run.count) {}

  std::uint32_t size() const { return size_; }

  HWY_INLINE const std::array<std::uint32_t, 3>& operator[](std::uint32_t i) const {
    // Steps of the golden ratio cannot fall in with the rows of a regular mesh.
    if (size_ < run_.count) i = std::uint64_t{i * 0x9e3779b9u} * run_.count >> 32;
    return input_.triangles[run_.keys[i].triangle()];
  }
  HWY_INLINE const float* vertex(std::uint32_t index) const { return input_.vertices[index].at; }

 private:
  const FitInput& input_;
  const Run& run_;
  std::uint32_t size_;
};

// The rows of each lane's covariance matrix, times the number of points.
struct Covariances {
  float row[3][3][kLanes] = {};
};

HWY_INLINE void addCovariance(const Sample& sample, int lane, Covariances& covariances) {
  // Moments about the origin would drown a small box in rounding.
  const float* anchor = sample.vertex(sample[0][0]);
  const Quad origin = Quad::load(anchor);
  Quad sums[4] = {Quad::all(0), Quad::all(0), Quad::all(0), Quad::all(0)};
  for (std::uint32_t i = 0; i < sample.size(); ++i) {
    const auto& triangle = sample[i];
    const float* p[3] = {sample.vertex(triangle[0]), sample.vertex(triangle[1]),
                         sample.vertex(triangle[2])};
    const Quad a = Quad::load(p[0]) - origin;
    const Quad b = Quad::load(p[1]) - origin;
    const Quad c = Quad::load(p[2]) - origin;
    for (int k = 0; k < 3; ++k) {
      const Quad from = Quad::all(anchor[k]);
      sums[k] = sums[k] + (a * (Quad::all(p[0][k]) - from) + b * (Quad::all(p[1][k]) - from) +
                           c * (Quad::all(p[2][k]) - from));
    }
    sums[3] = sums[3] + (a + b + c);
  }
  float mean[4];
  (sums[3] / Quad::all(3.0f * static_cast<float>(sample.size()))).store(mean);
  for (int k = 0; k < 3; ++k) {
    float row[4];
    (sums[k] - sums[3] * Quad::all(mean[k])).store(row);
    for (int j = 0; j < 3; ++j) covariances.row[k][j][lane] = row[j];
  }
}

// A symmetric matrix in each lane, on its way to being diagonal in the frame `axis`.
struct Eigensystem {
  Lanes diagonal[3];
  Lanes opposite[3];  // [k] is the entry in neither row k nor column k
  Points axis[3];

  // Jacobi's rotation of axes P and Q.
  template <int P, int Q>
  HWY_INLINE void rotate() {
    constexpr int kOther = 3 - P - Q;
    const Lanes entry = opposite[kOther];
    const Lanes spread = Lanes::all(0.5f) * (diagonal[Q] - diagonal[P]);
    const Lanes root = sqrt(spread * spread + entry * entry + Lanes::all(kTiny));
    const Lanes tangent = entry / (spread + copySign(root, spread));
    const Lanes cosine = Lanes::all(1) / sqrt(Lanes::all(1) + tangent * tangent);
    const Lanes sine = tangent * cosine;
    diagonal[P] = diagonal[P] - tangent * entry;
    diagonal[Q] = diagonal[Q] + tangent * entry;
    opposite[kOther] = Lanes::all(0);
    const Lanes withP = opposite[Q];
    opposite[Q] = cosine * withP - sine * opposite[P];
    opposite[P] = sine * withP + cosine * opposite[P];
    const Points axisP = axis[P];
    axis[P] = cosine * axisP - sine * axis[Q];
    axis[Q] = sine * axisP + cosine * axis[Q];
  }

  template <int P>
  HWY_INLINE void moveLastIfThinner() {
    const Points last = axis[2];
    axis[2] = ifLess(diagonal[P], diagonal[2], axis[P], last);
    axis[P] = ifLess(diagonal[P], diagonal[2], last, axis[P]);
    diagonal[2] = min(diagonal[P], diagonal[2]);
  }
};

// Stores the eigenvectors as the node's axes, the thinnest last.
HWY_INLINE void storeEigenvectors(const Covariances& covariances, Node& node) {
  const Points x = Points::load(covariances.row[0]);
  const Points y = Points::load(covariances.row[1]);
  const Points z = Points::load(covariances.row[2]);
  const Lanes zero = Lanes::all(0);
  const Lanes one = Lanes::all(1);
  const Lanes unit = one / (abs(x.x) + abs(y.y) + abs(z.z) + Lanes::all(kTiny));
  Eigensystem system{{unit * x.x, unit * y.y, unit * z.z},
                     {unit * y.z, unit * x.z, unit * x.y},
                     {{one, zero, zero}, {zero, one, zero}, {zero, zero, one}}};
  for (int sweep = 0; sweep < kJacobiSweeps; ++sweep) {
    system.rotate<0, 1>();
    system.rotate<0, 2>();
    system.rotate<1, 2>();
  }
  system.moveLastIfThinner<0>();
  system.moveLastIfThinner<1>();
  for (int k = 0; k < 3; ++k) system.axis[k].store(node.axis[k]);
}

// No edge in the first lane, and seven edges from all over the sample in the others.
HWY_INLINE Points sampleEdges(const Sample& sample) {
  float edges[3][kLanes] = {};
  for (std::uint32_t lane = 1; lane < kLanes; ++lane) {
    const auto& triangle = sample[lane * sample.size() / kLanes];
    const float* from = sample.vertex(triangle[lane % 3]);
    const float* to = sample.vertex(triangle[(lane + 1) % 3]);
    for (int k = 0; k < 3; ++k) edges[k][lane] = to[k] - from[k];
  }
  return Points::load(edges);
}

// Tries eight turns about one axis, and keeps that of the smallest rectangle. False if that is no
// turn at all.
HWY_NOINLINE bool turnAbout(int pivot, const Sample& sample, int lane, Node& node) {
  auto& firstAxis = node.axis[pivot == 0 ? 1 : 0];
  auto& secondAxis = node.axis[pivot == 2 ? 1 : 2];
  const Points first = Points::all(&firstAxis[0][lane], kLanes);
  const Points second = Points::all(&secondAxis[0][lane], kLanes);
  const Points edges = sampleEdges(sample);
  const Lanes along = dot(edges, first);
  const Lanes across = dot(edges, second);
  const Lanes squared = along * along + across * across;
  const Lanes tiny = Lanes::all(kTiny);
  const Lanes inverse = Lanes::all(1) / sqrt(max(squared, tiny));
  const Lanes cosine = ifLess(squared, tiny, Lanes::all(1), along * inverse);
  const Lanes sine = ifLess(squared, tiny, Lanes::all(0), across * inverse);
  const Points u = cosine * first + sine * second;
  const Points v = cosine * second - sine * first;

  Lanes lowU = Lanes::all(kHuge), highU = -lowU, lowV = lowU, highV = highU;
  for (std::uint32_t i = 0; i < sample.size(); ++i) {
    for (const std::uint32_t index : sample[i]) {
      const Points p = Points::all(sample.vertex(index));
      const Lanes onU = dot(p, u);
      const Lanes onV = dot(p, v);
      lowU = min(lowU, onU);
      highU = max(highU, onU);
      lowV = min(lowV, onV);
      highV = max(highV, onV);
    }
  }
  const Lanes area = (highU - lowU) * (highV - lowV);
  const int best = lowestLane(atMost(area, leastOf(area)));
  if (best == 0) return false;
  float turned[2][3][kLanes];
  u.store(turned[0]);
  v.store(turned[1]);
  for (int k = 0; k < 3; ++k) {
    firstAxis[k][lane] = turned[0][k][best];
    secondAxis[k][lane] = turned[1][k][best];
  }
  return true;
}

// Covariance says little about the turn of a square or a disc, and leans towards fine detail.
HWY_INLINE void improveAxes(const FitInput& input, const Run& run, int lane, Node& node) {
  const Sample sample(input, run);
  turnAbout(2, sample, lane, node);
  if (run.count <= kSmallRun) return;
  bool hasTilted = false;
  for (const int pivot : {1, 0}) hasTilted |= turnAbout(pivot, sample, lane, node);
  if (hasTilted) turnAbout(2, sample, lane, node);
}

// Rebuilds right-handed unit axes from the first and the last.
HWY_INLINE void orthonormalize(Node& node) {
  const Points first = normalized(Points::load(node.axis[0]));
  const Points second = normalized(cross(Points::load(node.axis[2]), first));
  first.store(node.axis[0]);
  second.store(node.axis[1]);
  cross(first, second).store(node.axis[2]);
}

HWY_INLINE void storeExtents(const Quad& low, const Quad& high, int lane, Node& node) {
  float middle[4], half[4];
  (Quad::all(0.5f) * (high + low)).store(middle);
  (Quad::all(0.5f) * (high - low)).store(half);
  for (int k = 0; k < 3; ++k) {
    node.half[k][lane] = half[k];
    node.centre[k][lane] = middle[0] * node.axis[0][k][lane] + middle[1] * node.axis[1][k][lane] +
                           middle[2] * node.axis[2][k][lane];
  }
}

// Projects every triangle on the lane's axes, for the box's extents and the triangle's key.
HWY_INLINE void measure(const FitInput input, Run& run, int lane, Node& node) {
  Quad column[3];
  for (int k = 0; k < 3; ++k) {
    const float entries[4] = {node.axis[0][k][lane], node.axis[1][k][lane], node.axis[2][k][lane]};
    column[k] = Quad::load(entries);
  }
  Quad low = Quad::all(kHuge), high = -low, keyLow = low, keyHigh = high, sides = Quad::all(0);
  for (Key *key = run.keys, *end = key + run.count; key != end; ++key) {
    const std::uint32_t marked = key->markedTriangle;
    const auto& triangle = input.triangles[key->triangle()];
    Quad corner[3];
    for (int i = 0; i < 3; ++i) {
      const float* p = input.vertices[triangle[i]].at;
      corner[i] =
          column[0] * Quad::all(p[0]) + column[1] * Quad::all(p[1]) + column[2] * Quad::all(p[2]);
    }
    const Quad least = min(min(corner[0], corner[1]), corner[2]);
    const Quad most = max(max(corner[0], corner[1]), corner[2]);
    const Quad place = input.repaired ? Quad::all(0.5f) * (least + most)
                                      : Quad::all(1.0f / 3) * (corner[0] + corner[1] + corner[2]);
    low = min(low, least);
    high = max(high, most);
    keyLow = min(keyLow, place);
    keyHigh = max(keyHigh, place);
    sides = sides + (most - least);
    float whole[4];
    place.store(whole);
    hwy::CopyBytes<sizeof(Key)>(whole, key);
    key->markedTriangle = marked;
  }
  (input.repaired ? keyLow : low).store(run.low);
  (input.repaired ? keyHigh : high).store(run.high);
  (sides / Quad::all(static_cast<float>(run.count))).store(run.meanSide);
  storeExtents(low, high, lane, node);
}

HWY_INLINE Quad loadKey(const Key& key) {
  float whole[4];
  hwy::CopyBytes<sizeof(Key)>(&key, whole);
  return Quad::load(whole);
}

}  // namespace

void fitBoxes(const FitInput& input, Run* runs, int count, Node& node) {
  Covariances covariances;
  for (int lane = 0; lane < count; ++lane) addCovariance({input, runs[lane]}, lane, covariances);
  storeEigenvectors(covariances, node);
  for (int lane = 0; input.repaired && lane < count; ++lane) {
    improveAxes(input, runs[lane], lane, node);
  }
  orthonormalize(node);
  for (int k = 0; k < 3; ++k) {
    Lanes::all(0).store(node.centre[k]);
    Lanes::all(kUnusedHalf).store(node.half[k]);
  }
  for (int lane = 0; lane < count; ++lane) measure(input, runs[lane], lane, node);
}

void boundKeys(Run& run) {
  // Two chains, because each step waits for the one before.
  Quad low = loadKey(run.keys[0]), high = low, otherLow = low, otherHigh = low;
  for (std::uint32_t i = run.count % 2; i < run.count; i += 2) {
    low = min(low, loadKey(run.keys[i]));
    high = max(high, loadKey(run.keys[i]));
    otherLow = min(otherLow, loadKey(run.keys[i + 1]));
    otherHigh = max(otherHigh, loadKey(run.keys[i + 1]));
  }
  min(low, otherLow).store(run.low);
  max(high, otherHigh).store(run.high);
}

}  // namespace octobb::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octobb::simd {

HWY_EXPORT(fitBoxes);
HWY_EXPORT(boundKeys);

void fitBoxes(const FitInput& input, Run* runs, int count, Node& node) {
  HWY_DYNAMIC_DISPATCH(fitBoxes)(input, runs, count, node);
}

void boundKeys(Run& run) { HWY_DYNAMIC_DISPATCH(boundKeys)(run); }

}  // namespace octobb::simd
#endif
