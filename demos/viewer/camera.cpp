#include "viewer/camera.h"

#include <algorithm>
#include <cmath>

namespace octobb::viewer {
namespace {

constexpr double kViewSlope = 0.26;  // the tangent of half the field of view, upwards
constexpr double kViewFilled = 0.88;
constexpr double kSteepestPitch = 1.57;

// Points that a view must hold.
std::vector<Vec3> outlinePoints(const Drawing& drawing) {
  std::vector<Vec3> points;
  const auto addCorners = [&](const Box& box, const Pose& pose) {
    for (int i = 0; i < 8; ++i) points.push_back(pose * box.corner(Box::CornerType(i)));
  };
  if (drawing.focus) {
    addCorners(*drawing.focus, {});
    return points;
  }
  for (const Item& item : drawing.items) addCorners(item.mesh.bounds(), item.pose);
  for (const Line& line : drawing.lines) points.insert(points.end(), {line.from, line.to});
  return points;
}

}  // namespace

Camera::Camera(const Drawing& drawing, double aspect)
    : yaw_(std::atan2(drawing.viewFrom.y(), drawing.viewFrom.x())),
      pitch_(std::asin(drawing.viewFrom.normalized().z())),
      aspect_(aspect) {
  const Box box = drawing.focus.value_or(drawing.bounds());
  if (box.isEmpty() || box.diagonal().isZero(0)) return;
  target_ = box.center();
  sceneSize_ = drawing.bounds().extend(box).diagonal().norm();
  distance_ = box.diagonal().norm() / 2;
  const Mat3 toView = axes().transpose();
  for (const Vec3& point : outlinePoints(drawing)) {
    const Vec3 p = toView * (point - target_);
    const double reach = std::max(std::abs(p.x()) / aspect, std::abs(p.y()));
    distance_ = std::max(distance_, p.z() + reach / (kViewFilled * kViewSlope));
  }
}

void Camera::orbit(double yaw, double pitch) {
  yaw_ += yaw;
  pitch_ = std::clamp(pitch_ + pitch, -kSteepestPitch, kSteepestPitch);
}

void Camera::pan(const Eigen::Vector2d& shift) {
  target_ -= distance_ * (through(shift) + axes().col(2));
}

Mat3 Camera::axes() const {
  const Vec3 right(-std::sin(yaw_), std::cos(yaw_), 0);
  const Vec3 back(std::cos(yaw_) * std::cos(pitch_), std::sin(yaw_) * std::cos(pitch_),
                  std::sin(pitch_));
  Mat3 result;
  result << right, back.cross(right), back;
  return result;
}

Vec3 Camera::through(const Eigen::Vector2d& screen) const {
  return axes() * Vec3(screen.x() * kViewSlope * aspect_, screen.y() * kViewSlope, -1);
}

Eigen::Matrix4d Camera::projection() const {
  const double near = distance_ / 50;
  const double far = distance_ + 10 * sceneSize_;
  Eigen::Matrix4d view = Eigen::Matrix4d::Identity();
  view.topLeftCorner<3, 3>() = axes().transpose();
  view.topRightCorner<3, 1>() = -(axes().transpose() * eye());
  Eigen::Matrix4d lens = Eigen::Matrix4d::Zero();
  lens(0, 0) = 1 / (kViewSlope * aspect_);
  lens(1, 1) = 1 / kViewSlope;
  lens(2, 2) = (near + far) / (near - far);
  lens(2, 3) = 2 * near * far / (near - far);
  lens(3, 2) = -1;
  return lens * view;
}

Vec3 Camera::light() const { return (axes() * Vec3(-0.45, 0.55, 0.75)).normalized(); }

}  // namespace octobb::viewer
