#include "algorithms/contact_job.h"

#include <octobb/bullet/algorithms.h>
#include <octobb/bullet/conversions.h>

#include <atomic>
#include <cmath>
#include <stdexcept>

#include "algorithms/body_motion.h"
#include "query/local.h"

namespace octobb {
namespace adapter {
namespace {

std::atomic<double> chosenSlop{0};

bool gatherSide(const btCollisionObjectWrapper& wrapper, const btCollisionObjectWrapper& other,
                double time, double reach, ContactJob::Side& side) {
  side.shape = wrapper.getCollisionShape();
  side.transform = wrapper.getWorldTransform();
  side.body = motionOf(*wrapper.getCollisionObject(), time);
  side.body.pose = toOctobb(side.transform);
  const auto region = [&] { return regionReached(wrapper, other, time, reach); };
  if (!side.reader.read(*side.shape, region)) return false;
  if (const auto& placement = side.reader.placement()) side.body.pose = side.body.pose * *placement;
  return true;
}

bool isFinite(const btCollisionObjectWrapper& wrapper) {
  const btTransform& transform = wrapper.getWorldTransform();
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
  if (!side.guestPlace || (place - *side.guestPlace).norm() > guest.size + 2 * step) {
    side.isRoom = guest.size < mesh.surface->size && query::holdsPoint(mesh.mesh->data(), place);
  }
  side.guestPlace = place;
  return side.isRoom ? mesh.hollow() : mesh;
}

bool isSame(const ContactJob::Side& side, const btCollisionObjectWrapper& wrapper) {
  return side.shape == wrapper.getCollisionShape() && side.transform == wrapper.getWorldTransform();
}

}  // namespace

void ContactJob::gather(const btCollisionObjectWrapper& a, const btCollisionObjectWrapper& b,
                        double lookAhead, double reach) noexcept {
  settings_ = {lookAhead > 0, reach, SIMD_EPSILON, chosenSlop.load(std::memory_order_relaxed)};
  try {
    isValid_ = isFinite(a) && isFinite(b) && gatherSide(a, b, lookAhead, reach, a_) &&
               gatherSide(b, a, lookAhead, reach, b_);
  } catch (const std::exception&) {
    isValid_ = false;
  }
}

void ContactJob::compute() noexcept {
  try {
    if (isValid_) {
      return generator_.update(shapeOf(a_, b_), a_.body,
                               std::get<contact::MeshSurface>(shapeOf(b_, a_)), b_.body, settings_);
    }
  } catch (const std::exception&) {
    isValid_ = false;
  }
  generator_.forget();
}

bool ContactJob::isFor(const btCollisionObjectWrapper& a, const btCollisionObjectWrapper& b) const {
  return isSame(a_, a) && isSame(b_, b);
}

}  // namespace adapter

inline namespace OCTOBB_PRECISION {

void setContactSlop(double length) {
  if (!(length >= 0) || !std::isfinite(length)) {
    throw std::invalid_argument("the contact slop is negative or not finite");
  }
  adapter::chosenSlop = length;
}

}  // namespace OCTOBB_PRECISION
}  // namespace octobb
