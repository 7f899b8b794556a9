#include "cli/drop.hpp"

#include <fmt/core.h>

#include <random>

#include "levels/description.hpp"

namespace carom::cli {
namespace {

constexpr int tries_a_body = 60;

/// In pixels: a body fits through a gap of one cell.
float drop_radius(const Level& level) {
  float cell = core::huge;
  for (const levels::Map& map : levels::Access::description(level).maps) {
    for (const levels::Layer& layer : map.layers) cell = std::min({cell, layer.grid.cell.x, layer.grid.cell.y});
  }
  return 0.45f * (cell == core::huge ? 32 : std::max(cell, 4.f));
}

std::string dropped_shape(int number, float radius) {
  if (number % 3 == 0) return fmt::format(R"("circle": {})", 0.9f * radius);
  if (number % 3 == 1) return fmt::format(R"("box": [{0}, {0}])", 1.4f * radius);
  return fmt::format(R"("capsule": {{"a": [-{0}, 0], "b": [{0}, 0], "radius": {0}}})", radius / 2);
}

}  // namespace

std::string dropped_bodies(const Level& level, const LevelOptions& options, int count) {
  if (count == 0) return "";
  World world(pixels);
  const PlacedLevel placed = level.add_to(world, options);
  const float radius = drop_radius(level);
  std::mt19937 random(1);
  const auto fraction = [&] { return static_cast<float>(random() >> 8) / (1 << 24); };
  const Filter ground{.accept = [&](const Party& party) { return party.body == placed.ground.id(); }};
  Bounds whole = core::empty_bounds;
  for (const LevelArea& area : placed.areas) whole = core::merged(whole, area.bounds);

  const auto free_place = [&](int number) -> std::optional<Vec2> {
    const Bounds& area = placed.areas[static_cast<std::size_t>(number) % placed.areas.size()].bounds;
    for (int i = 0; i < tries_a_body; ++i) {
      // High up at first, so that there is a fall to watch.
      const float depth = fraction() * static_cast<float>(i + 6) / (tries_a_body / 2.f);
      const Vec2 place{area.min.x + fraction() * (area.max.x - area.min.x),
                       area.min.y + depth * (area.max.y - area.min.y)};
      if (depth < 1 && world.overlap_shape(Circle{radius}, {place}).empty() &&
          world.cast_ray_any(place, {place.x, area.max.y}, ground)) {
        return place;
      }
    }
    return {};
  };

  // Those that find no room wait in rows above the level.
  const int in_a_row = static_cast<int>(core::clamp((whole.max.x - whole.min.x) / (2.5f * radius), 1, 1e6f));
  int waiting = 0;
  std::string text;
  for (int number = 1; number <= count; ++number) {
    std::optional<Vec2> place = free_place(number);
    if (!place) {
      place =
          whole.min + 2.5f * radius * (levels::cell_point(waiting % in_a_row, -(waiting / in_a_row)) + Vec2{0.5f, -1});
      ++waiting;
    }
    // A static body in its place keeps the next ones away.
    world.add({.type = BodyType::Static, .position = *place}, {.shape = Circle{radius}});
    text += fmt::format(
        R"({}{{"name": "drop{}", "position": [{}, {}], "angle": {}, "colliders": [{{{}, "restitution": 0.2}}]}})",
        number > 1 ? ",\n" : "", number, place->x, place->y, random() % 180, dropped_shape(number, radius));
  }
  return text;
}

}  // namespace carom::cli
