// What the tests of fluids and soft bodies share.
#pragma once

#include <algorithm>

#include "support/simulation.hpp"

namespace carom::testing {

/// Walls of no thickness, from x = 0.
inline Body add_tank(World& world, float width) {
  return world.add({.type = BodyType::Static}, {.shape = Chain{{{0, 30}, {0, 0}, {width, 0}, {width, 30}}}});
}

inline Fluid pour(World& world, const Bounds& box, const FluidDef& definition = {}) {
  const Fluid fluid = world.add_fluid(definition);
  fluid.fill(Box{box.max.x - box.min.x, box.max.y - box.min.y}, {0.5f * (box.min + box.max)});
  return fluid;
}

/// The mean position and velocity of its particles.
inline FluidParticle mean_of(Fluid fluid) {
  FluidParticle sum;
  const float share = 1 / static_cast<float>(fluid.particles().size());
  for (const FluidParticle& particle : fluid.particles()) {
    sum.position += share * particle.position;
    sum.velocity += share * particle.velocity;
  }
  return sum;
}

inline float mass_of(Fluid fluid) {
  const FluidDef definition = fluid.definition();
  return static_cast<float>(fluid.particles().size()) * definition.density * *definition.spacing * *definition.spacing;
}

inline Bounds box_of(const std::vector<Vec2>& points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
  const auto [low, high] = std::ranges::minmax(points, {}, &Vec2::y);
  return {{left.x, low.y}, {right.x, high.y}};
}

inline Vec2 size_of(SoftBody body) {
  const Bounds box = box_of(body.outlines()[0].points);
  return box.max - box.min;
}

}  // namespace carom::testing
