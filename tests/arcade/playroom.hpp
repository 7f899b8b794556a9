// Arcade scenes in pixels, with y down.
#pragma once

#include <string_view>

#include "support/reference.hpp"
#include "support/simulation.hpp"

namespace carom::testing {

inline constexpr float degree = pi / 180;
inline constexpr WorldDef flat_pixels{.units_per_meter = 100, .up = Up::NegativeY, .gravity = {}};
inline constexpr Character walker{.step_height = 10, .snap = 12};
inline const ColliderDef person{.shape = Box{24, 48}};

inline Body add_arcade(World& world, Vec2 position, const ColliderDef& collider, const ArcadeDef& settings = {},
                       Vec2 velocity = {}) {
  return world.add({.type = BodyType::Arcade, .position = position, .velocity = velocity, .arcade = settings},
                   collider);
}

inline Body add_block(World& world, Vec2 center, Vec2 size, BodyType type = BodyType::Static,
                      std::optional<Sides> sides = {}) {
  return world.add({.type = type, .position = center}, {.shape = Box{size.x, size.y}, .solid_sides = sides});
}

/// Its top is at y = 500.
inline Body add_floor(World& world) { return add_block(world, {0, 550}, {20000, 100}); }

inline constexpr std::string_view tile_symbols = ".#-/\\o^_H";
inline constexpr Tag spike = 7;

/// Beside those of scene files: a coin, a spike, a low slab and a ladder.
inline Tilemap map_of(const std::vector<std::string_view>& rows, float cell = 32) {
  Tilemap map{.cell_size = {cell, cell},
              .columns = static_cast<std::uint32_t>(rows[0].size()),
              .tiles = {{},
                        {.solid_sides = side::top},
                        {.form = TileForm::RisingSlope},
                        {.form = TileForm::FallingSlope},
                        {.shapes = {{Circle{cell / 4}}}, .trigger = true},
                        {.tag = spike},
                        {.collision_scale = {1, 0.25f}},
                        {.trigger = true}}};
  for (const std::string_view row : rows) {
    for (const char symbol : row) map.cells.push_back(static_cast<TileIndex>(tile_symbols.find(symbol)));
  }
  return map;
}

inline Collider add_map(World& world, const std::vector<std::string_view>& rows,
                        const BodyDef& body = {.type = BodyType::Static}) {
  return world.add(body, {.shape = map_of(rows), .friction = 0}).colliders()[0];
}

/// Answers in how many of the steps it was in the air.
inline int walk(World& world, Body body, float speed, int steps, std::vector<Event>* events = nullptr) {
  int airborne = 0;
  for (int i = 0; i < steps; ++i) {
    body.set_velocity({speed, body.velocity().y});
    world.step(dt);
    airborne += body.arcade_status().grounded ? 0 : 1;
    if (events != nullptr) events->insert(events->end(), world.events().begin(), world.events().end());
  }
  return airborne;
}

inline const ColliderDef round_person{.shape = Capsule{{0, -12}, {0, 12}, 12}};

/// A world in pixels at one of three step rates, for a hero of 70 kg who is placed by its feet.
class Playroom : public ::testing::TestWithParam<int> {
 protected:
  static constexpr float gravity = 980;

  Body add_hero(Vec2 feet, const ArcadeDef& settings = {.platformer = Platformer{}},
                const ColliderDef& collider = person) {
    return world.add({.type = BodyType::Arcade, .position = feet - Vec2{0, 24}, .mass = 70, .arcade = settings},
                     collider);
  }
  /// Its top is at y = 0.
  Body add_level(float friction = 0.5f) {
    return world.add({.type = BodyType::Static, .position = {0, 50}}, {.shape = Box{40000, 100}, .friction = friction});
  }
  Body add_crate(Vec2 center, float mass, Vec2 size = {40, 40}, float friction = 0.5f) {
    return world.add({.position = center, .mass = mass}, {.shape = Box{size.x, size.y}, .friction = friction});
  }
  /// Calls `watch` after each step.
  template <class Watch>
  void play(float seconds, Watch watch) {
    for (long i = std::lround(seconds / step); i > 0; --i) {
      world.step(step);
      watch();
    }
  }
  void play(float seconds) {
    play(seconds, [] {});
  }
  /// How far above its present place a body gets.
  float rise_of(Body body, float seconds) {
    const float start = body.position().y;
    float highest = 0;
    play(seconds, [&] { highest = std::max(highest, start - body.position().y); });
    return highest;
  }

  World world{pixels};
  float step = 1 / static_cast<float>(GetParam());
};

inline const auto step_rates = ::testing::Values(30, 60, 144);

}  // namespace carom::testing
