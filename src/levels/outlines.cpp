#include "levels/outlines.hpp"

#include <algorithm>

namespace carom::levels {
namespace {

/// The sides of a polygon that stands for an ellipse. It falls short by 0.5% of the radius at most.
constexpr int ellipse_sides = 32;
/// Lengths that differ by less than this fraction are the same: editors write six digits.
constexpr float same_length = 1e-4f;

bool nearly_equal(float a, float b) { return core::abs(a - b) <= same_length * core::max(a, b); }

}  // namespace

Outline polygon_of_round(const Outline& round) {
  const Vec2 a = round.points.front(), b = round.points.back();
  const Vec2 along = core::normalized(b - a, {1, 0});
  Outline polygon;
  for (const auto& [center, side] : {std::pair(b, -round.radius), {a, round.radius}}) {
    for (int i = 0; i < ellipse_sides / 2 + (a == b ? 0 : 1); ++i) {
      const core::Rotation turn = core::rotation_of(2 * core::pi * static_cast<float>(i) / ellipse_sides);
      polygon.points.push_back(center + side * core::rotate(turn, core::perpendicular(along)));
    }
  }
  return polygon;
}

Outline rectangle(Vec2 corner, Vec2 size) {
  return {.points = {corner, corner + Vec2{size.x, 0}, corner + size, corner + Vec2{0, size.y}}};
}

namespace {

std::optional<Outline> flat_outline_of(const Object& object) {
  using Form = Outline::Form;
  if (object.object_shape == ObjectShape::Point || object.object_shape == ObjectShape::Text) return {};
  if (object.object_shape == ObjectShape::Polygon) return Outline{Form::Filled, object.points};
  if (object.object_shape == ObjectShape::Polyline) {
    const bool closed = object.points.size() > 3 && object.points.front() == object.points.back();
    return Outline{closed ? Form::Loop : Form::Line, {object.points.begin(), object.points.end() - (closed ? 1 : 0)}};
  }
  const Vec2 corner{-object.anchor.x * object.size.x, -object.anchor.y * object.size.y};
  if (object.size.x == 0 || object.size.y == 0) return Outline{Form::Line, {corner, corner + object.size}};
  if (object.object_shape == ObjectShape::Rectangle) return rectangle(corner, object.size);

  const Vec2 center = corner + 0.5f * object.size;
  const Vec2 half{core::abs(object.size.x) / 2, core::abs(object.size.y) / 2};
  if (object.object_shape == ObjectShape::Ellipse)
    return transformed({Form::Round, {Vec2{}}, 1}, moved_by(center) * scaled_by(half));
  const float radius = core::min(half.x, half.y);
  const Vec2 reach = half - Vec2{radius, radius};
  if (nearly_equal(half.x, half.y)) return Outline{Form::Round, {center}, radius};
  return Outline{Form::Round, {center - reach, center + reach}, radius};
}

}  // namespace

std::optional<Outline> outline_of(const Object& object) {
  const std::optional<Outline> outline = flat_outline_of(object);
  return !outline || object.projection == core::Matrix{} ? outline : transformed(*outline, {object.projection});
}

Vec2 center_of(const Object& object) {
  if (!object.points.empty()) return core::center_of(bounds_of({.points = object.points}));
  return object.projection * scaled_by(object.size)(Vec2{0.5f, 0.5f} - object.anchor);
}

Outline transformed(Outline outline, const Affine& map) {
  if (outline.form == Outline::Form::Round) {
    const float across = core::length(map.linear.x), down = core::length(map.linear.y);
    const bool square = core::abs(core::dot(map.linear.x, map.linear.y)) <= same_length * across * down;
    if (!square || !nearly_equal(across, down)) outline = polygon_of_round(outline);
    outline.radius *= across;
  }
  for (Vec2& point : outline.points) point = map(point);
  return outline;
}

Affine tile_in_box(const Stamp& stamp, Vec2 size) {
  const Tile& tile = *stamp.tile;
  const Vec2 image{tile.size.x > 0 ? tile.size.x : size.x, tile.size.y > 0 ? tile.size.y : size.y};
  Vec2 scale{image.x != 0 ? size.x / image.x : 1, image.y != 0 ? size.y / image.y : 1};
  if (tile.set->keeps_aspect) scale.x = scale.y = core::min(scale.x, scale.y);
  // The flips are about the centre. A diagonal one swaps the box's sides, and keeps its bottom-left corner.
  const Vec2 center = stamp.flips.diagonal ? Vec2{size.y / 2, size.y - size.x / 2} : 0.5f * size;
  const Affine swap = stamp.flips.diagonal ? Affine{{{0, 1}, {1, 0}}} : Affine{};
  const Affine mirror = scaled_by({stamp.flips.horizontal ? -1.f : 1.f, stamp.flips.vertical ? -1.f : 1.f});
  return moved_by(center + scaled_by(scale)(tile.set->offset)) *
         turned_by(core::pi / 3 * static_cast<float>(stamp.flips.sixths)) * mirror * swap * scaled_by(scale) *
         moved_by(-0.5f * image);
}

Affine tile_in_cell(const Stamp& stamp, Vec2 cell) {
  const Tile& tile = *stamp.tile;
  const Vec2 size = tile.set->fits_cell || tile.size.x <= 0 || tile.size.y <= 0 ? cell : tile.size;
  return moved_by(stamp.shift + Vec2{0, cell.y - size.y}) * tile_in_box(stamp, size);
}

Bounds bounds_of(const Outline& outline) {
  Bounds bounds = core::empty_bounds;
  for (const Vec2 point : outline.points) bounds = core::merged(bounds, {point, point});
  return core::grown(bounds, outline.radius);
}

bool is_upright_box(const Outline& outline) {
  const std::vector<Vec2>& p = outline.points;
  if (outline.form != Outline::Form::Filled || p.size() != 4) return false;
  return (p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y) ||
         (p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x);
}

ColliderDef collider_of(const Outline& outline) {
  const std::vector<Vec2>& points = outline.points;
  if (is_upright_box(outline)) {
    const Bounds box = bounds_of(outline);
    return {.shape = Box{box.max.x - box.min.x, box.max.y - box.min.y}, .offset = core::center_of(box)};
  }
  if (outline.form == Outline::Form::Filled) return {.shape = Polygon{points}};
  if (outline.form == Outline::Form::Round) {
    if (points.size() == 1) return {.shape = Circle{outline.radius}, .offset = points[0]};
    return {.shape = Capsule{points[0], points[1], outline.radius}};
  }
  if (points.size() == 2) return {.shape = Segment{points[0], points[1]}};
  return {.shape = Chain{points, outline.form == Outline::Form::Loop}};
}

}  // namespace carom::levels
