// Turns the object shapes of an editor into the engine's shapes.
#pragma once

#include "levels/description.hpp"

namespace carom::levels {

struct Affine {
  core::Matrix linear{};
  Vec2 shift{};

  Vec2 operator()(Vec2 point) const { return linear * point + shift; }
  /// `inner` comes first.
  Affine operator*(const Affine& inner) const { return {linear * inner.linear, (*this)(inner.shift)}; }
};

inline Affine moved_by(Vec2 shift) { return {.shift = shift}; }
inline Affine scaled_by(Vec2 scale) { return {{{scale.x, 0}, {0, scale.y}}}; }
inline Affine turned_by(float angle) { return {core::matrix_of(core::rotation_of(angle))}; }

struct Outline {
  /// A round outline is all within `radius` of one point or of the line between two.
  enum class Form : u8 { Round, Filled, Line, Loop };

  Form form = Form::Filled;
  std::vector<Vec2> points{};
  float radius = 0;
};

Outline rectangle(Vec2 corner, Vec2 size);

Outline polygon_of_round(const Outline& round);

/// The object's own object shape, from its position and before it is turned. Points and text have none.
std::optional<Outline> outline_of(const Object& object);

/// The middle of its box or its points, in the same coordinates.
Vec2 center_of(const Object& object);

/// Where the scale is uneven, a round outline becomes a polygon.
Outline transformed(Outline outline, const Affine& map);

/// From a tile's image to a box of `size` whose top-left corner is the origin: scaled, flipped and offset.
Affine tile_in_box(const Stamp& stamp, Vec2 size);
/// The same to a cell, on whose bottom-left corner the tile stands.
Affine tile_in_cell(const Stamp& stamp, Vec2 cell);

Bounds bounds_of(const Outline& outline);
/// Whether it is a filled rectangle with level sides.
bool is_upright_box(const Outline& outline);

/// Sets only the shape and the offset.
ColliderDef collider_of(const Outline& outline);

}  // namespace carom::levels
