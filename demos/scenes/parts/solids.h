// Simple solids. `segments` is always the number of facets in a whole turn.
#pragma once

#include <functional>

#include "scenes/parts/part.h"

namespace octobb::parts {

/// Centred on the origin. Its faces are cut into a grid of `cells` along x, y and z.
Part box(const Vec3& size, const std::array<int, 3>& cells = {1, 1, 1});

/// The filled cells of a grid whose planes lie at `cuts`: blocks with channels, pockets and cages.
Part cellSolid(const std::array<std::vector<double>, 3>& cuts,
               const std::function<bool(int x, int y, int z)>& filled);

/// From z = 0 up to `height`. The outline and the holes may be wound either way.
Part extrude(const Outline& outline, double height, const std::vector<Outline>& holes = {});

/// Turns a closed profile of (radius, z), wound either way, about the z axis. It may touch the
/// axis.
Part revolve(const Outline& profile, int segments = 32);

/// Round the z axis, from z = 0 up.
Part cylinder(double radius, double height, int segments = 32);
Part washer(double bore, double diameter, double thickness, int segments = 32);

/// Centred on the origin.
Part sphere(double radius, int segments = 32);

/// Centred on the origin, round the z axis. `radius` is that of the wire's centre line.
Part torus(double radius, double wireRadius, int segments = 32);

/// A torus drawn out by `straight` along x. Taut links stand `straight + 2 * (radius - wireRadius)`
/// apart, each a quarter turn about x from the last.
Part chainLink(double straight, double radius, double wireRadius, int segments = 16);

/// An open box round the z axis, with its floor's top at z = 0. `inside` is the room at the floor;
/// at the rim, each wall stands `flare` further out.
Part bin(const Vec3& inside, double wall, double flare = 0);

}  // namespace octobb::parts
