// How a character moves over uneven ground.
#pragma once

#include "arcade/sweeps/neighbourhood.hpp"

namespace carom::core {

/// Slides the character by `wanted`, of which `carried` comes from its support. It climbs stairs, and follows ground
/// that drops by up to its `snap` plus `slack`.
void walk_as_character(Neighbourhood& around, Point wanted, Point carried, double slack);

/// Moves the character down to ground that is within `reach`.
void snap_to_ground(Neighbourhood& around, double reach);

/// The highest edge that the character walks up. Dynamic bodies tilt and sink under it, so on those this is never 0.
double step_height_of(const Neighbourhood& around);

/// The shift by which `corner_correction` takes a rising character past a ceiling, if it does.
std::optional<Point> way_round_corner(Neighbourhood& around, Point position, Point rise);

}  // namespace carom::core
