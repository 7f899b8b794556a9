#include "render/world_picture.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/framing.hpp"
#include "render/shapes.hpp"
#include "render/theme.hpp"

namespace carom::render {
namespace {

/// More would hide what they describe.
constexpr std::size_t most_trails = 200, most_labels = 300;

/// In metres: the round length that takes at least `least_pixels`.
double grid_step(const Camera& camera, float meter, float least_pixels) {
  return round_step(least_pixels / (static_cast<double>(camera.scale()) * meter));
}

void draw_grid(Drawing& drawing, const Camera& camera, double step, float weight) {
  const Color color =
      drawing.background().rgb == theme::background.rgb ? theme::grid : mix(drawing.background(), theme::muted, 0.15f);
  Figure grid{.stroke = color, .width = std::round(std::max(weight, 1.f))};
  const Bounds view = camera.visible(), &panel = camera.panel();
  const Vec2 first = camera.to_pixels({static_cast<float>(std::floor(view.min.x / step) * step),
                                       static_cast<float>(std::floor(view.min.y / step) * step)});
  const auto spacing = static_cast<float>(step * camera.scale());
  // Whole pixels keep thin lines sharp.
  const auto each_line = [&](float through, float from, float to, const auto& add) {
    const float start = from + std::fmod(std::fmod(through - from, spacing) + spacing, spacing);
    for (int i = 0; start + static_cast<float>(i) * spacing < to; ++i) {
      add(std::floor(start + static_cast<float>(i) * spacing) + grid.width / 2);
    }
  };
  each_line(first.x, panel.min.x, panel.max.x,
            [&](float x) { grid.lines.push_back({{x, panel.min.y}, {x, panel.max.y}}); });
  each_line(first.y, panel.min.y, panel.max.y,
            [&](float y) { grid.lines.push_back({{panel.min.x, y}, {panel.max.x, y}}); });
  drawing.add(std::move(grid));
}

void draw_ruler(Drawing& drawing, const Camera& camera, float meter, double step, float weight) {
  const Vec2 left{camera.panel().min.x + 16 * weight, camera.panel().max.y - 14 * weight};
  const Vec2 right = left + Vec2{static_cast<float>(step * meter * camera.scale()), 0}, tick{0, 4 * weight};
  drawing.add(
      Figure{.stroke = theme::muted, .width = 1.2f * weight, .lines = {{left - tick, left, right, right - tick}}});
  const std::string units = meter == 1 ? "" : fmt::format(" = {:g} units", step * meter);
  drawing.add(Label{fmt::format("{:g} m{}", step, units), right + Vec2{7 * weight, weight}, 11 * weight, theme::muted,
                    Align::Left, drawing.background()});
}

void draw_backdrop_cells(Drawing& drawing, const Camera& camera, const Backdrop& backdrop) {
  Figure cells{.fill = theme::scenery};
  const Bounds view = camera.visible();
  for (const Bounds& cell : backdrop.cells) {
    if (core::overlaps(cell, view)) camera.add_area(cells, corners_of(cell));
  }
  for (const std::vector<Vec2>& area : backdrop.areas) camera.add_area(cells, area);
  drawing.add(std::move(cells));
}

void draw_backdrop_lines(Drawing& drawing, const Camera& camera, const Backdrop& backdrop, float weight) {
  Figure lines{.stroke = {theme::muted.rgb, 0.55f}, .width = weight, .dashed = true};
  Figure markers{.stroke = theme::muted, .width = 1.5f * weight};
  for (const std::vector<Vec2>& line : backdrop.lines) {
    if (line.size() == 1) camera.add_area(markers, line, 3.5f * weight / camera.scale());
    camera.add_line(lines, line);
  }
  drawing.add(std::move(lines));
  drawing.add(std::move(markers));
}

/// A body without a collider would otherwise not be seen.
void draw_bare_bodies(Drawing& drawing, const World& world, const Camera& camera, float weight) {
  for (const Body body : world.bodies()) {
    if (body.type() == BodyType::Static || body.type() == BodyType::None || !body.enabled()) continue;
    if (!body.colliders().empty() || !body.children().empty()) continue;
    Figure mark{.fill = theme::background, .stroke = color_of(body), .width = 4 * weight};
    camera.add_area(mark, std::array{body.position()}, 3 * weight / camera.scale());
    drawing.add(std::move(mark));
  }
}

/// Read from their emitters, as `debug_draw` leaves out their size and opacity.
void draw_particles(Drawing& drawing, const World& world, const Camera& camera, float weight) {
  constexpr int shades = 8;
  std::array<Figure, shades + 1> by_opacity;
  for (const Emitter emitter : world.emitters()) {
    for (const Particle& particle : emitter.particles()) {
      const auto shade = static_cast<std::size_t>(std::lround(shades * core::clamp(particle.opacity, 0, 1)));
      const float radius = 2.2f * weight * core::clamp(particle.scale, 0, 20);
      if (shade > 0) camera.add_area(by_opacity[shade], std::array{particle.position}, radius / camera.scale());
    }
  }
  for (std::size_t shade = 1; shade <= shades; ++shade) {
    by_opacity[shade].fill = {theme::spark.rgb, static_cast<float>(shade) / shades};
    drawing.add(std::move(by_opacity[shade]));
  }
}

/// Each stands over its place, or within it where that is large, and moves up until it covers no other.
void draw_labels(Drawing& drawing, const Camera& camera, const std::vector<NamedPlace>& places, float weight) {
  const float size = 12 * weight;
  const Bounds& panel = camera.panel();
  std::vector<Bounds> taken;
  for (const NamedPlace& place : places) {
    const Vec2 a = camera.to_pixels(place.bounds.min), b = camera.to_pixels(place.bounds.max);
    const Bounds seen{core::max(core::min(a, b), panel.min), core::min(core::max(a, b), panel.max)};
    if (is_empty(seen) || taken.size() == most_labels) continue;
    const float half = estimated_width(place.name, size) / 2;
    const bool inside = seen.max.x - seen.min.x > 2.6f * half && seen.max.y - seen.min.y > 0.6f * size;
    Vec2 position{core::clamp(core::center_of(seen).x, panel.min.x + half, panel.max.x - half),
                  inside ? core::center_of(seen).y + 0.35f * size : std::max(seen.min.y - 0.5f * size, size)};
    constexpr int most_moves = 3;
    for (int moves = 0; moves <= most_moves; ++moves, position.y -= 1.15f * size) {
      const Bounds box{position - Vec2{half, size}, position + Vec2{half, 0}};
      if (std::ranges::any_of(taken, [&](const Bounds& other) { return core::overlaps(box, other); })) continue;
      taken.push_back(box);
      drawing.add(Label{place.name, position, size, theme::text, Align::Center, {theme::background.rgb, 0.8f}});
      break;
    }
  }
}

}  // namespace

void Trails::observe(const World& world) {
  std::erase_if(trails_, [&](const auto& entry) { return !world.body(entry.first).exists(); });
  for (const Body body : world.bodies()) {
    if (body.type() == BodyType::Static || body.type() == BodyType::None) continue;
    if (trails_.size() == most_trails && !trails_.contains(body.id())) continue;
    Trail& trail = trails_[body.id()];
    trail.color = color_of(body);
    if (trail.points.size() == most_points_) trail.points.erase(trail.points.begin());
    trail.points.push_back(body.position());
  }
}

void Trails::draw(Drawing& drawing, const Camera& camera, float weight) const {
  constexpr std::size_t shades = 6;
  const float longest_move = 0.5f * (camera.visible().max.x - camera.visible().min.x);  // more is a teleport
  for (const auto& [id, trail] : trails_) {
    const std::span points = trail.points;
    for (std::size_t shade = 0; shade < shades; ++shade) {
      const float strength = 0.2f + 0.6f * static_cast<float>(shade + 1) / shades;
      Figure part{.stroke = mix(theme::background, trail.color, strength), .width = 1.6f * weight};
      for (std::size_t i = shade * (points.size() - 1) / shades; i < (shade + 1) * (points.size() - 1) / shades; ++i) {
        const float move = core::length(points[i + 1] - points[i]);
        if (move > 0 && move < longest_move) camera.add_line(part, points.subspan(i, 2));
      }
      drawing.add(std::move(part));
    }
  }
}

float weight_of(const Drawing& drawing) {
  return std::max(0.75f, std::sqrt(static_cast<float>(std::max(drawing.width(), drawing.height())) / 960));
}

void draw_world(Drawing& drawing, const World& world, const Camera& camera, const Extras& extras) {
  const float weight = weight_of(drawing), meter = world.definition().units_per_meter;
  const double step = grid_step(camera, meter, 36 * weight);
  ShapePainter shapes(world, camera, weight, extras.colors);
  debug_draw(
      world, shapes,
      {.contacts = extras.contacts, .particles = false, .view = core::grown(camera.visible(), 4 / camera.scale())});

  if (extras.grid) draw_grid(drawing, camera, step * meter, weight);
  if (extras.backdrop) draw_backdrop_cells(drawing, camera, *extras.backdrop);
  shapes.draw_scenery(drawing);
  if (extras.backdrop) draw_backdrop_lines(drawing, camera, *extras.backdrop, weight);
  if (extras.trails) extras.trails->draw(drawing, camera, weight);
  shapes.draw_bodies(drawing);
  draw_bare_bodies(drawing, world, camera, weight);
  draw_particles(drawing, world, camera, weight);
  draw_labels(drawing, camera, extras.labels, weight);

  constexpr float least_width_for_words = 280;
  if (camera.panel().max.x - camera.panel().min.x < least_width_for_words) return;
  if (extras.grid) draw_ruler(drawing, camera, meter, step, weight);
  drawing.add(Label{extras.caption, camera.panel().max - weight * Vec2{16, 13}, 11 * weight, theme::muted, Align::Right,
                    theme::background});
}

}  // namespace carom::render
