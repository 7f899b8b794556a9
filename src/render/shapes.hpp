// Hears what `debug_draw` has to show, and sorts it into figures.
#pragma once

#include <array>
#include <map>
#include <set>

#include "carom/debug_draw.hpp"
#include "render/camera.hpp"

namespace carom::render {

Color color_of(Body body);

class ShapePainter final : public DebugDraw {
 public:
  /// Strokes are `weight` times their usual width. `colors` are those that the user gave, and must outlive it.
  ShapePainter(const World& world, const Camera& camera, float weight, const std::map<BodyId, Color>& colors);

  void owner(const Party& party) override { owner_ = party; }
  void circle(Vec2 center, float radius, float angle, Ink ink) override;
  void polygon(std::span<const Vec2> corners, float radius, Ink ink) override;
  void line(Vec2 a, Vec2 b, float radius, Ink ink) override;
  void point(Vec2 position, Ink ink) override;

  /// Triggers and the ground.
  void draw_scenery(Drawing& drawing);
  /// What moves, and over it joints and contacts.
  void draw_bodies(Drawing& drawing);

 private:
  /// The pieces of one collider, which share an outline.
  struct Group {
    Figure body{};
    Figure spokes{};
    Bounds bounds = core::empty_bounds;
  };

  void find_one_way_colliders();
  /// Those of a static piece that is not solid all round.
  [[nodiscard]] std::optional<Sides> sides_of_piece() const;
  void add_ledge(std::span<const Vec2> corners, float radius, Sides sides);
  void add_ground(std::span<const Vec2> corners, float radius);
  void add_matter(std::span<const Vec2> corners, float radius, Ink ink);
  Group& add_piece(std::span<const Vec2> corners, float radius, Ink ink);

  const World& world_;
  const Camera& camera_;
  float weight_;
  const std::map<BodyId, Color>& colors_;
  Party owner_;
  /// Lines of joints that only confuse: from a static body's origin, which is anywhere, and a rope's own tether.
  std::set<std::array<float, 4>> idle_lines_;
  /// By collider: its own sides, and then those of each of its tiles.
  std::map<ColliderId, std::vector<std::optional<Sides>>> one_way_;
  Group ground_;
  /// One-way ground, and the edges at which it is solid.
  Figure ledges_;
  Figure ledge_edges_;
  /// By their colliders' indices.
  std::map<std::uint32_t, Group> zones_;
  std::map<std::uint32_t, Group> bodies_;
  /// Lines and points, by their ink. A body with a colour of its own has its own lines.
  std::map<Ink, Figure> lines_;
  std::map<BodyId, Figure> colored_lines_;
  std::map<Ink, Figure> points_;
  /// Fluids and soft bodies.
  std::map<Ink, Figure> matter_;
};

}  // namespace carom::render
