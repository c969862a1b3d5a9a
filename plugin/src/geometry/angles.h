#pragma once

namespace octobb {

// In radians.
constexpr double kHalfTurn = 3.14159265358979323846;
constexpr double kWholeTurn = 2 * kHalfTurn;

}  // namespace octobb
