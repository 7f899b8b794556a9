// Colliders give a body its shape, weight and surface.
#pragma once

#include <optional>

#include "carom/breakable.hpp"
#include "carom/shapes.hpp"

namespace carom {

/// What a trigger does to the dynamic bodies that overlap it.
struct Zone {
  /// Replaces the world's gravity. Where such zones overlap, their mean does.
  std::optional<Vec2> gravity{};
  /// The velocity of the air or water, toward which `drag` pulls.
  Vec2 wind{};
  /// Per second, for a body wholly inside.
  float drag = 0;
  /// Of the fluid, in kg per square metre. Lighter bodies float.
  float density = 0;
};

/// What a circle does to arcade bodies.
enum class Response : std::uint8_t {
  Block,
  /// Two circles on arcade bodies that both ask for it bounce off each other as equal masses.
  Push,
  /// Keeps in those that are inside it.
  Contain,
};

struct ColliderDef {
  Shape shape{};
  Vec2 offset{};
  float angle = 0;
  float friction = 0.5f;
  float restitution = 0;
  /// In kg per square metre, whatever the world's units.
  float density = 1;
  float surface_speed = 0;
  float rolling_resistance = 0;
  /// Reports overlaps, never pushes and weighs nothing.
  bool trigger = false;
  /// Makes the collider a trigger too.
  std::optional<Zone> zone{};
  /// Two colliders meet when each one's mask holds the other's layer.
  Layers layer = default_layer;
  Layers mask = all_layers;
  bool enabled = true;
  Tag tag = 0;
  /// Two colliders collide if either is solid on the side where they meet. Without a list it is solid all round, except
  /// that one on a dynamic or arcade body is solid nowhere when it meets one that has a list.
  std::optional<Sides> solid_sides{};
  Response response = Response::Block;
  /// Colliders with the same negative group never meet, whatever their layers.
  int group = 0;
  /// For a chain or a segment: it is solid only on the side that lies toward +y when its points run toward +x.
  bool one_sided = false;
  /// For a chain or a segment: makes it this thick on each side, and gives it a weight.
  float radius = 0;
  /// Lets it be carved, filled, sliced and shattered.
  std::optional<Breakable> breakable{};
};

/// A handle to a collider: cheap to copy, and usable while its world lives. Calls on a stale one throw `Error`.
class Collider {
 public:
  Collider() = default;

  [[nodiscard]] ColliderId id() const { return id_; }
  operator ColliderId() const { return id_; }
  friend bool operator==(const Collider&, const Collider&) = default;
  [[nodiscard]] bool exists() const;
  void remove() const;

  /// The body that it was added to.
  [[nodiscard]] Body holder() const;
  /// The body that it moves with and is reported as: the holder, or the nearest body above a holder that has none.
  [[nodiscard]] Body body() const;
  /// Its settings as they are now.
  [[nodiscard]] ColliderDef definition() const;
  [[nodiscard]] Material material() const;
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] Tag tag() const;
  [[nodiscard]] Shape shape() const;
  [[nodiscard]] Vec2 offset() const;
  [[nodiscard]] float angle() const;
  [[nodiscard]] float density() const;
  [[nodiscard]] bool trigger() const;
  [[nodiscard]] std::optional<Zone> zone() const;
  [[nodiscard]] Layers layer() const;
  [[nodiscard]] Layers mask() const;
  [[nodiscard]] bool enabled() const;
  [[nodiscard]] std::optional<Sides> solid_sides() const;
  [[nodiscard]] Response response() const;
  [[nodiscard]] int group() const;
  [[nodiscard]] bool one_sided() const;
  [[nodiscard]] float radius() const;
  [[nodiscard]] std::optional<Breakable> breakable() const;
  /// The edges of what is solid, in the shape's own coordinates, with curves as straight sides. Holes wind the other
  /// way.
  [[nodiscard]] std::vector<Contour> outlines() const;

  /// An offset or an angle that is left out stays as it is. So do `one_sided` and `radius`, for a chain or a segment.
  void set_shape(const Shape& shape, Vec2 offset = unspecified, float angle = unspecified.x) const;
  void set_material(const Material& material) const;
  void set_density(float density) const;
  void set_trigger(bool trigger) const;
  void set_zone(const std::optional<Zone>& zone) const;
  void set_layers(Layers layer, Layers mask) const;
  void set_enabled(bool enabled) const;
  void set_tag(Tag tag) const;
  void set_solid_sides(std::optional<Sides> sides) const;
  void set_response(Response response) const;
  void set_group(int group) const;
  void set_one_sided(bool one_sided) const;
  void set_radius(float radius) const;
  void set_breakable(const std::optional<Breakable>& breakable) const;

  /// Adds a shape, placed in the world, to a breakable collider. In a tilemap, which grows if it must, empty cells get
  /// `tile`. With 0 that is the first tile that is plainly solid.
  Cut fill(const Shape& shape, Pose pose, TileIndex tile = 0) const;
  /// Breaks a breakable collider into new bodies. Of a tilemap, only the tile that is nearest to the point breaks.
  Cut shatter(const Shatter& shatter = {}) const;

  /// These four are for a collider whose shape is a `Tilemap`. Outside the map every cell is 0, and cannot be set.
  [[nodiscard]] TileIndex tile(Cell cell) const;
  /// Takes constant time, and wakes what is near the cell.
  void set_tile(Cell cell, TileIndex tile) const;
  [[nodiscard]] Cell cell_at(Vec2 world_point) const;
  [[nodiscard]] Vec2 cell_center(Cell cell) const;

 private:
  friend struct core::Access;
  core::Engine* engine_ = nullptr;
  ColliderId id_{};
  std::uint32_t timeline_ = 0;
};

}  // namespace carom
