// How a character moves over uneven ground.
#pragma once

#include "arcade/sweeps/neighbourhood.hpp"

namespace carom::core {

/// Slides it by `wanted`, of which its support gives `carried`. It takes stairs, and keeps to ground that falls away by
/// its `snap` and this much `slack`.
void walk_as_character(Neighbourhood& around, Point wanted, Point carried, double slack);

/// Moves it down to ground that is within `reach`.
void snap_to_ground(Neighbourhood& around, double reach);

/// The highest edge that it walks up. Dynamic bodies tilt and sink under it, so among those it always has a little.
double step_height_of(const Neighbourhood& around);

/// The shift by which `corner_correction` takes a rising character past a ceiling, if it does.
std::optional<Point> way_round_corner(Neighbourhood& around, Point position, Point rise);

}  // namespace carom::core
