#include "contact/rehearsal/deflection.h"

#include <limits>

namespace octobb::contact {
namespace {

// Count. As many as Bullet's solver makes by default.
constexpr int kSweeps = 10;

// One direction in which a contact pushes, in the world.
class Row {
 public:
  Row(const std::array<Body, 2>& bodies, const std::array<Vec3, 2>& points, const Vec3& direction)
      : direction_(direction) {
    for (int i = 0; i < 2; ++i) {
      moment_[i] = (points[i] - bodies[i].centre).cross(direction);
      spin_[i] = bodies[i].inverseInertia * moment_[i];
      mobility_ += bodies[i].inverseMass + moment_[i].dot(spin_[i]);
    }
  }

  // Pushes, with a load between the bounds, until the step opens the contact by `target`. Returns
  // how far that has moved it.
  double relax(std::array<Body, 2>& bodies, double target, double least, double most) {
    const Twist &a = bodies[0].coasting, &b = bodies[1].coasting;
    const double opening =
        direction_.dot(a.shift - b.shift) + moment_[0].dot(a.turn) - moment_[1].dot(b.turn);
    const double change = std::clamp(load_ + (target - opening) / mobility_, least, most) - load_;
    if (change == 0) return 0;
    load_ += change;
    for (int i = 0; i < 2; ++i) {
      const double push = i == 0 ? change : -change;
      bodies[i].coasting.shift += push * bodies[i].inverseMass * direction_;
      bodies[i].coasting.turn += push * spin_[i];
    }
    return std::abs(change) * mobility_;
  }

  double load() const { return load_; }

 private:
  Vec3 direction_;
  std::array<Vec3, 2> moment_, spin_;
  double mobility_ = 0, load_ = 0;
};

struct Constraint {
  Row normal, friction;
  double opening;
};

Vec3 coastingAt(const Body& body, const Vec3& point) {
  return body.coasting.shift + body.coasting.turn.cross(point - body.centre);
}

// The least by which the solver lets a step open the contact.
double leastOpening(const Contact& contact, double restitution) {
  const bool bounces = restitution > 0 && contact.closing > std::max(0.0, contact.distance);
  return bounces ? restitution * contact.closing : -slackOf(contact) - contact.closing;
}

}  // namespace

std::array<Body, 2> deflected(const Step& step, const std::vector<Contact>& contacts) {
  std::array<Body, 2> bodies{step.a, step.b};
  for (Body& body : bodies) {
    body.coasting = {body.coasting.shift + body.push.shift,
                     body.coasting.turn + body.excessTurn + body.push.turn};
    body.push = {};
  }
  thread_local std::vector<Constraint> all;
  all.clear();
  for (const Contact& contact : contacts) {
    const std::array<Vec3, 2> points{step.b.pose * contact.onA, step.b.pose * contact.onB};
    const Vec3 normal = step.b.pose.rotation * contact.normal;
    Vec3 slip = coastingAt(step.a, points[0]) - coastingAt(step.b, points[1]);
    slip -= normal * normal.dot(slip);
    const Vec3 along = slip.norm() > step.rim ? slip.normalized() : normal.unitOrthogonal();
    all.push_back({{bodies, points, normal},
                   {bodies, points, along},
                   leastOpening(contact, step.settings.restitution)});
  }
  constexpr double kAnyLoad = std::numeric_limits<double>::infinity();
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    double moved = 0;
    for (Constraint& each : all) moved += each.normal.relax(bodies, each.opening, 0, kAnyLoad);
    for (Constraint& each : all) {
      const double most = std::abs(step.settings.friction) * each.normal.load();
      moved += each.friction.relax(bodies, 0, -most, most);
    }
    if (moved < step.slop) break;
  }
  for (Body& body : bodies) body.coasting.turn = limitedTurn(body.coasting.turn);
  return bodies;
}

}  // namespace octobb::contact
