#include "algorithms/contact_job.h"

#include <BulletCollision/CollisionDispatch/btCollisionObject.h>
#include <BulletCollision/CollisionDispatch/btManifoldResult.h>
#include <octobb/bullet/algorithms.h>
#include <octobb/bullet/conversions.h>

#include <atomic>
#include <cmath>
#include <stdexcept>

#include "algorithms/body_motion.h"
#include "query/checks.h"
#include "query/local.h"

namespace octobb {
namespace adapter {
namespace {

std::atomic<double> chosenSlop{0};

bool isFinite(const btTransform& transform) {
  return std::isfinite(transform(btVector3(1, 1, 1)).dot(btVector3(1, 1, 1)));
}

// Bullet keeps a body inside the closed mesh of a level in which it starts. So must octobb, to
// which that mesh would otherwise be a solid to push the body out of.
contact::Shape shapeOf(ContactJob::Side& side, const ContactJob::Side& other) {
  contact::Shape shape = side.reader.shape();
  if (!side.reader.mayBeRoom()) return shape;
  const auto& mesh = std::get<contact::MeshSurface>(shape);
  const contact::Extent guest = contact::extentOf(other.reader.shape());
  const Vec3 place = side.body.pose.inverse() * (other.body.pose * guest.centre);
  const double step = other.body.coasting.shift.norm() + side.body.coasting.shift.norm();
  if (std::exchange(side.roomSerial, mesh.surface->serial) != mesh.surface->serial ||
      (place - side.guestPlace).norm() > guest.size + 2 * step) {
    side.isRoom = guest.size < mesh.surface->size && query::holdsPoint(mesh.mesh->data(), place);
  }
  side.guestPlace = place;
  return side.isRoom ? mesh.hollow() : mesh;
}

}  // namespace

void ContactJob::prepare(const btCollisionObjectWrapper& a, const btCollisionObjectWrapper& b,
                         double lookAhead, double reach) noexcept {
  subjects_[0] = {a.getWorldTransform(), a.getCollisionObject(), a.getCollisionShape()};
  subjects_[1] = {b.getWorldTransform(), b.getCollisionObject(), b.getCollisionShape()};
  lookAhead_ = lookAhead;
  reach_ = reach;
  jolt_ = 0;
  if (looksAhead()) {
    friction_ = gCalculateCombinedFrictionCallback(&object(0), &object(1));
    restitution_ = gCalculateCombinedRestitutionCallback(&object(0), &object(1));
  }
  // Reading a GImpact shape may write to it, and takes no time.
  isValid_ = isFinite(a.getWorldTransform()) && isFinite(b.getWorldTransform()) && readShapes(true);
}

// Reads either the GImpact shapes or the others.
bool ContactJob::readShapes(bool gimpact) noexcept try {
  for (int i = 0; i < 2; ++i) {
    const Subject &own = subjects_[i], &other = subjects_[1 - i];
    if ((own.shape->getShapeType() == GIMPACT_SHAPE_PROXYTYPE) != gimpact) continue;
    const auto region = [&] {
      return regionReached(own.wrapper(), other.wrapper(), lookAhead_, reach_ + jolt_);
    };
    if (!sides_[i].reader.read(*own.shape, *other.shape, region)) return false;
  }
  return true;
} catch (const std::exception&) {
  return false;
}

void ContactJob::compute() noexcept try {
  if (!isValid_ || !readShapes(false)) return generator_.forget();
  for (int i = 0; i < 2; ++i) {
    contact::Body& body = sides_[i].body = motionOf(*subjects_[i].object, lookAhead_);
    body.pose = toOctobb(subjects_[i].transform);
    if (subjects_[i].object->isKinematicObject()) sides_[i].lag.rewind(body, jolt_ == 0);
    if (const auto& placement = sides_[i].reader.placement()) body.pose = body.pose * *placement;
  }
  auto& [a, b] = sides_;
  generator_.update(shapeOf(a, b), a.body, std::get<contact::MeshSurface>(shapeOf(b, a)), b.body,
                    {looksAhead(), reach_, SIMD_EPSILON, chosenSlop.load(std::memory_order_relaxed),
                     lookAhead_, jolt_, friction_, restitution_});
} catch (const std::exception&) {
  generator_.forget();
}

void ContactJob::allowForJolt(double travel) noexcept {
  jolt_ = travel;
  compute();
}

bool ContactJob::isFor(const btCollisionObjectWrapper& a, const btCollisionObjectWrapper& b) const {
  const auto isSame = [](const Subject& subject, const btCollisionObjectWrapper& wrapper) {
    return subject.shape == wrapper.getCollisionShape() &&
           subject.transform == wrapper.getWorldTransform();
  };
  return isSame(subjects_[0], a) && isSame(subjects_[1], b);
}

}  // namespace adapter

inline namespace OCTOBB_PRECISION {

void setContactSlop(double length) {
  query::checkAmount(length, "the contact slop");
  adapter::chosenSlop = length;
}

}  // namespace OCTOBB_PRECISION
}  // namespace octobb
