// Spatial queries. They only read, and their results do not depend on the shape of the trees: of two colliders that
// tie, the one with the lower index wins. Arguments are already checked.
#pragma once

#include <optional>
#include <vector>

#include "bodies/objects.hpp"

namespace carom::core {

/// A shape that is not in the world, and where it is.
struct Probe {
  Outline outline;
  Transform frame;
};

std::optional<Hit> first_ray_hit(const Objects& objects, Vec2 from, Vec2 to, const Filter& filter);
bool any_ray_hit(const Objects& objects, Vec2 from, Vec2 to, const Filter& filter);
/// Nearest first.
std::vector<Hit> all_ray_hits(const Objects& objects, Vec2 from, Vec2 to, const Filter& filter);

std::optional<Hit> first_cast_hit(const Objects& objects, const Probe& probe, Vec2 motion, const Filter& filter);
enum class OneWay : bool { Blocks, Passes };
/// Works out how far a body's colliders get, and moves nothing.
Slide plan_slide(const Objects& objects, u32 body, Vec2 motion, const Filter& filter, OneWay one_way = OneWay::Blocks);

/// In the order of the colliders.
std::vector<Party> overlapping(const Objects& objects, const Probe& probe, const Filter& filter);
std::optional<Hit> nearest_collider(const Objects& objects, const Probe& probe, float max_distance,
                                    const Filter& filter);

}  // namespace carom::core
