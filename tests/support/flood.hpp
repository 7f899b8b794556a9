// A world with every kind of matter in it, and a script of edits. It uses only sums and products, so it is the same on
// every platform.
#pragma once

#include "carom/world.hpp"

namespace carom::testing {

inline void build_flood(World& world) {
  world.add({.type = BodyType::Static}, {.shape = Chain{{{0, 9}, {0, 0}, {7, 0}, {7, 9}}}});
  world.add({.type = BodyType::Kinematic, .position = {3.5f, 0.7f}, .angular_velocity = 2}, {.shape = Box{1, 0.1f}});
  const Body boat = world.add({.position = {1, 2.5f}}, {.shape = Box{1, 0.3f}, .density = 0.4f});
  world.add_cable({.head = {.point = {1, 4}}, .tail = {boat}, .length = 2, .link_length = 0.4f});
  world.add_soft_body({.shape = Circle{0.4f}, .position = {4, 2}, .material = {.yield_strain = 0.1f}});
  world.add_soft_body({.shape = Box{1.4f, 0.4f}, .position = {4, 3}, .material = {.tear_strain = 0.5f}})
      .attach({}, {3.3f, 3}, 0.2f);
  world.add_fluid({.spacing = 0.06f}).fill(Box{2.4f, 2.2f}, {{1.2f, 1.1f}});
  world.add_fluid({.kind = FluidKind::Sand, .density = 2}).fill(Box{1, 1}, {{6, 1}});
  world.add_fluid({.viscosity = 0.1f, .surface_tension = 0.05f})
      .set_spouts({{.position = {5, 4}, .velocity = {-1, -2}, .width = 0.2f}});
}

/// Comes before each step.
inline void edit_flood(World& world) {
  if (world.step_count() == 10) world.soft_bodies()[1].cut({4.2f, 0}, {4.2f, 5});
  if (world.step_count() == 15) world.fluids()[0].drain(Circle{0.3f}, {{1, 1}});
  if (world.step_count() == 20) world.soft_bodies()[0].apply_impulse({-1, 0});
}

}  // namespace carom::testing
