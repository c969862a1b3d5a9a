#include "scenes/drop.h"

#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <octobb/mass.h>
#include <octobb/scene.h>

#include <algorithm>
#include <map>
#include <random>

#include "scenes/parts/parts.h"
#include "support/terminal.h"

namespace octobb::scenes {
namespace {

constexpr double kDropStep = 1.0 / 240;
constexpr long kRestSteps = 120;
constexpr long kMostDropSteps = 2400;
constexpr double kRestStray = 0.01;       // of a part's diagonal
constexpr double kSheetThickness = 0.01;  // of an open surface, as a share of its diagonal
// The share of its spin that a part keeps each second. With no loss a wheel would roll for ever.
constexpr double kSpinKept = 0.4;
// It also loses this much each second, in radians a second times its diagonal, as to rolling
// resistance. A round bolt would otherwise rock on its own slight imbalance for minutes.
constexpr double kRollingLoss = 0.3;
constexpr double kStartTilt = 0.25;  // radians
constexpr int kTriesAtOneHeight = 25;
// Of the bin, as shares of its floor's side.
constexpr double kBinHeight = 0.35;
constexpr double kBinFlare = 0.1;
constexpr double kBinWall = 0.02;

double diagonalOf(const viewer::Item& item) { return item.mesh.bounds().diagonal().norm(); }

// Parts of over a metre fall as smaller ones do, only slower, so their steps can be longer.
double dropStep(const std::vector<viewer::Item>& parts) {
  if (parts.empty() || parts.size() > Drop::kMaxParts) {
    throw std::invalid_argument("from 1 to 10,000 parts can be dropped");
  }
  double smallest = INFINITY;
  for (const viewer::Item& part : parts) smallest = std::min(smallest, diagonalOf(part));
  return kDropStep * std::sqrt(std::max(1.0, smallest));
}

// A mesh centred on the origin and lying on its broadest side.
struct LaidFlat {
  explicit LaidFlat(const Mesh& mesh) {
    const MassProperties mass = massProperties(mesh);
    int up = 0;
    mass.inertia.maxCoeff(&up);
    for (int k = 0; k < 3; ++k) pose.rotation.row(k) = mass.frame.rotation.col((up + 1 + k) % 3);
    Box box;
    for (const Triangle& triangle : mesh.triangles()) {
      for (const std::uint32_t i : triangle) box.extend(pose.rotation * mesh.vertices()[i]);
    }
    pose.position = -box.center();
    size = box.sizes();
  }

  Pose pose;
  Vec3 size;
};

// Room for the longest part, and for all of them a few deep. Deeper heaps creep under the solver.
double binSide(const std::vector<const LaidFlat*>& parts) {
  constexpr double kRoomPerPart = 36;  // a cube on the floor's side, over the parts' own boxes
  double longest = 0;
  double volume = 0;
  for (const LaidFlat* part : parts) {
    longest = std::max(longest, part->size.norm());
    volume += part->size.cwiseMax(part->size.norm() / 20).prod();
  }
  return std::max(1.25 * longest, std::cbrt(kRoomPerPart * volume));
}

// Finds parts clear places over the bin, as low as a few tries allow.
class Scatterer {
 public:
  Scatterer(double side, unsigned seed) : side_(side), height_(kBinHeight * side), random_(seed) {}

  Pose place(const Mesh& mesh, const LaidFlat& flat) {
    const double gap = flat.size.norm() / 30;
    const PartId part = placed_.add(mesh);
    for (int tries = 1;; ++tries) {
      Pose pose = anyPose(flat.size) * flat.pose;
      if (placed_.partsWithin(part, pose, gap).empty()) {
        placed_.move(part, pose);
        return pose;
      }
      if (tries % kTriesAtOneHeight == 0) height_ += gap;
    }
  }

 private:
  // From -1 to 1, and the same with every standard library.
  double any() { return 2 * double(random_()) / double(std::mt19937::max()) - 1; }

  Pose anyPose(const Vec3& size) {
    Pose pose = parts::placed(Vec3::Zero(), parts::kPi * any());
    pose.rotation *= Eigen::AngleAxisd(kStartTilt * any(), Vec3::UnitX()).toRotationMatrix();
    const Vec3 reach = pose.rotation.cwiseAbs() * size / 2;
    for (int k = 0; k < 2; ++k) pose.position[k] = any() * std::max(0.0, side_ / 2 - reach[k]);
    pose.position.z() = height_ + reach.z();
    return pose;
  }

  double side_, height_;
  std::mt19937 random_;
  Scene placed_;
};

void slowSpin(btRigidBody& body, double loss) {
  const btVector3 spin = body.getAngularVelocity();
  body.setAngularVelocity(spin * btScalar(1 - loss / std::max<double>(loss, spin.length())));
}

double furthestMove(const Box& box, const Pose& from, const Pose& to) {
  double furthest = 0;
  for (int i = 0; i < 8; ++i) {
    const Vec3 corner = box.corner(Box::CornerType(i));
    furthest = std::max(furthest, (to * corner - from * corner).norm());
  }
  return furthest;
}

}  // namespace

Drop::Drop(std::vector<viewer::Item> parts, unsigned seed, const Rivals& rivals)
    : Scenario(dropStep(parts), rivals),
      parts_(std::move(parts)),
      strayedAt_(parts_.size(), 0),
      atRest_(parts_.size(), false) {
  std::map<const MeshData*, LaidFlat> distinct;
  std::vector<const LaidFlat*> flat;
  for (const viewer::Item& part : parts_) {
    flat.push_back(&distinct.try_emplace(&part.mesh.data(), part.mesh).first->second);
  }
  const double side = binSide(flat);
  // The motion is the same at any density, but Bullet caps an impulse at 1e10, and a part that
  // needs more falls through the floor.
  const double density = parts::kSteelDensity / std::pow(std::max(1.0, side), 3);
  Scatterer scatterer(side, seed);
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    viewer::Item& part = parts_[i];
    part.pose = scatterer.place(part.mesh, *flat[i]);
    const double thickness = part.mesh.report().closed ? 1 : kSheetThickness * diagonalOf(part);
    simulation_.add(part, density * thickness);
    simulation_.body(i).setDamping(
        0, btScalar(1 - std::pow(kSpinKept, kDropStep / simulation_.timeStep())));
  }
  const Mesh bin = parts::bin(side * Vec3(1, 1, kBinHeight), side * kBinWall, side * kBinFlare);
  simulation_.add({"bin", bin, {}, {0.50F, 0.55F, 0.62F}}, 0);
  bin_ = bin.bounds();
}

void Drop::step() {
  simulation_.step();
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    viewer::Item& part = parts_[i];
    slowSpin(simulation_.body(i), kRollingLoss / diagonalOf(part) * simulation_.timeStep());
    const Pose pose = simulation_.pose(i);
    if (!(furthestMove(part.mesh.bounds(), part.pose, pose) < kRestStray * diagonalOf(part))) {
      part.pose = pose;
      strayedAt_[i] = simulation_.steps();
    }
    atRest_[i] = simulation_.steps() - strayedAt_[i] >= kRestSteps;
  }
}

bool Drop::isInBin(std::size_t part) const {
  return bin_.contains(simulation_.pose(part) * parts_[part].mesh.bounds().center());
}

std::size_t Drop::countInBin() const {
  std::size_t count = 0;
  for (std::size_t i = 0; i < parts_.size(); ++i) count += isInBin(i) ? 1 : 0;
  return count;
}

std::size_t Drop::countAtRest() const { return std::count(atRest_.begin(), atRest_.end(), true); }

// In a large heap some part is always slipping.
bool Drop::succeeded() const {
  return countInBin() == parts_.size() && 10 * countAtRest() >= 9 * parts_.size();
}

double Drop::longestTime() const { return kMostDropSteps * simulation_.timeStep(); }

std::vector<std::string> Drop::outcome() const {
  return {support::format("%zu of %zu in the bin, %zu at rest", countInBin(), parts_.size(),
                          countAtRest())};
}

viewer::Drawing Drop::draw(const viewer::Overlays& overlays) const {
  viewer::Drawing drawing = simulation_.draw(overlays);
  drawing.viewFrom = {0.3, -1, 1.7};
  drawing.focus = Box(0.85 * bin_.min(), 0.85 * bin_.max());
  return drawing;
}

std::vector<viewer::Item> workshopTools(std::size_t count) {
  using namespace parts;
  Thread m16{16 * kMm, 2 * kMm};
  m16.segments = 12;
  Gear spur;
  spur.module = 2.5 * kMm;
  spur.flankSegments = 2;
  const std::pair<const char*, Mesh> kinds[] = {
      {"open spanner", openSpanner(17 * kMm, 110 * kMm, 6 * kMm)},
      {"nut", hexNut(30 * kMm, 18 * kMm, 16 * kMm)},
      {"gear", gear(spur)},
      {"ring spanner", ringSpanner(17 * kMm, 100 * kMm, 6 * kMm)},
      {"bolt", bolt(m16, 36 * kMm)},
      {"chain link", chainLink(24 * kMm, 11 * kMm, 4 * kMm)},
      {"pliers", pliers(130 * kMm)}};
  std::vector<viewer::Item> tools;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t kind = i % std::size(kinds);
    const std::string name = support::format("%s %zu", kinds[kind].first, i / std::size(kinds) + 1);
    tools.push_back({name, kinds[kind].second, {}, viewer::partColour(kind)});
  }
  return tools;
}

}  // namespace octobb::scenes
