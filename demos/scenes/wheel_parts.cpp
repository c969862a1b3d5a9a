#include "scenes/wheel_parts.h"

#include <cmath>

#include "scenes/parts/solids.h"

namespace octobb::scenes {
namespace {

using parts::kMm;
using parts::kPi;

constexpr double kStudCircleRadius = 57.15 * kMm;
constexpr double kHubBossRadius = 32 * kMm;
constexpr double kDiscRadius = 170 * kMm;
constexpr int kWheelSegments = 120;
constexpr double kSocketPlay = 0.5 * kMm;  // across the flats

parts::Outline inMillimetres(parts::Outline outline) {
  for (parts::Vec2& point : outline) point *= kMm;
  return outline;
}

parts::Part hubWithStuds(const parts::Thread& thread) {
  const double boss = kHubBossRadius / kMm;
  const parts::Outline profile{{0, -150},  {22, -150},     {22, -60}, {40, -40},
                               {40, -12},  {76, -12},      {76, 0},   {boss, 0},
                               {boss, 12}, {boss - 3, 15}, {0, 15}};
  parts::Part hub = parts::revolve(inMillimetres(profile), kWheelSegments);
  const parts::Part stud = parts::stud(thread, WheelParts::kStudLength);
  for (int i = 0; i < WheelParts::kStuds; ++i) hub.append(stud.moved(WheelParts::studPose(i)));
  return hub;
}

parts::Part rimWithDisc(const parts::Thread& thread) {
  std::vector<parts::Outline> holes{parts::circle(kHubBossRadius + 0.2 * kMm, kWheelSegments)};
  for (int i = 0; i < WheelParts::kStuds; ++i) {
    const parts::Vec2 stud = WheelParts::studPose(i).position.head<2>();
    holes.push_back(parts::circle(thread.diameter / 2 + 0.75 * kMm, 48, stud));
    for (const double side : {-0.3, 0.3}) {
      const double angle = std::atan2(stud.y(), stud.x()) + side;
      holes.push_back(parts::circle(24 * kMm, 48, parts::polar(125 * kMm, angle)));
    }
  }
  parts::Part rim =
      parts::extrude(parts::circle(kDiscRadius, kWheelSegments), WheelParts::kDiscThickness, holes);
  const double bore = kDiscRadius / kMm;
  const parts::Outline barrel{{bore, -115}, {178, -128}, {192, -130}, {192, -125}, {178, -120},
                              {178, 20},    {192, 25},   {192, 30},   {178, 28},   {bore, 15}};
  rim.append(parts::revolve(inMillimetres(barrel), kWheelSegments));
  return rim;
}

// A ring of rounded section, with grooves cut round it and across its shoulders.
parts::Part treadedTyre() {
  constexpr int kAround = 360;
  constexpr int kAcross = 106;
  parts::Outline section;
  for (int i = 0; i < kAcross; ++i) {
    const parts::Vec2 round = parts::polar(1, 2 * kPi * i / kAcross);
    const auto squared = [](double x) { return std::copysign(std::pow(std::abs(x), 0.55), x); };
    section.emplace_back(238 + 45 * squared(round.x()), -50 + 84 * squared(round.y()));
  }
  parts::Part tyre = parts::revolve(inMillimetres(section), kAround);
  for (Vec3& vertex : tyre.vertices) {
    const double radius = vertex.head<2>().norm();
    const double across = std::abs(vertex.z() / kMm + 50);
    const long column = std::lround(std::atan2(vertex.y(), vertex.x()) * kAround / (2 * kPi));
    const bool inGroove = across > 48 ? (column + kAround) % 6 < 2 : across > 18 && across < 30;
    if (inGroove && radius > 262 * kMm) vertex.head<2>() *= 1 - 5 * kMm / radius;
  }
  return tyre;
}

parts::Part socketWrench(const parts::Thread& thread) {
  constexpr double kSocketRadius = 14.5 * kMm;
  constexpr double kSocketDepth = 28 * kMm;
  parts::Part wrench = parts::extrude(parts::circle(kSocketRadius, 48), kSocketDepth,
                                      {parts::hexagon(thread.acrossFlats() + kSocketPlay)});
  const parts::Outline shank{
      {0, 0}, {kSocketRadius / kMm, 0}, {kSocketRadius / kMm, 4}, {6, 14}, {6, 60}, {0, 60}};
  wrench.append(
      parts::revolve(inMillimetres(shank), 48).moved(parts::placed({0, 0, kSocketDepth})));
  const Mat3 lying = Eigen::AngleAxisd(kPi / 2, Vec3::UnitY()).toRotationMatrix();
  const parts::Part handle = parts::extrude(parts::rectangle(10 * kMm, 13 * kMm), 140 * kMm);
  wrench.append(handle.moved({lying, {-70 * kMm, 0, kSocketDepth + 65 * kMm}}));
  return wrench;
}

}  // namespace

WheelParts::WheelParts()
    : hub(hubWithStuds(thread)),
      rim(rimWithDisc(thread)),
      tyre(treadedTyre()),
      nut(parts::nut(thread)),
      wrench(socketWrench(thread)) {}

Pose WheelParts::studPose(int stud) {
  const parts::Vec2 foot = parts::polar(kStudCircleRadius, 2 * kPi * stud / kStuds - kPi / 2);
  return parts::placed({foot.x(), foot.y(), 0});
}

Pose WheelParts::nutPose(int stud) const {
  return studPose(stud) * parts::nutPose(thread, kDiscThickness);
}

Pose WheelParts::wrenchPose(double height) const {
  return nutPose(0) * parts::placed({0, 0, height});
}

std::size_t WheelParts::triangleCount() const {
  return hub.triangles.size() + rim.triangles.size() + tyre.triangles.size() +
         kStuds * nut.triangles.size() + wrench.triangles.size();
}

}  // namespace octobb::scenes
