#include "bodies/shape_source.hpp"

#include "base/checks.hpp"
#include "bodies/hierarchy.hpp"

namespace carom::core {

namespace {

constexpr ShapeLoad most_load{.points = 8'000'000, .cells = u64{1} << 28};

struct SourceMaker {
  const Heap& heap;

  [[nodiscard]] std::shared_ptr<const Array<Vec2>> copy(const std::vector<Vec2>& points) const {
    auto result = make_shared_on<Array<Vec2>>(heap, heap);
    result->assign(points);
    return result;
  }
  ShapeSource operator()(const Circle& s) const { return {.kind = ShapeKind::Circle, .radius = s.radius}; }
  ShapeSource operator()(const Box& s) const {
    return {.kind = ShapeKind::Box, .radius = s.radius, .a = {s.width, s.height}};
  }
  ShapeSource operator()(const Capsule& s) const {
    return {.kind = ShapeKind::Capsule, .radius = s.radius, .a = s.a, .b = s.b};
  }
  ShapeSource operator()(const Polygon& s) const {
    return {.kind = ShapeKind::Polygon, .radius = s.radius, .points = copy(s.points)};
  }
  ShapeSource operator()(const Tilemap& /*map*/) const { return {.kind = ShapeKind::Tilemap}; }
  ShapeSource operator()(const Segment& s) const { return {.kind = ShapeKind::Segment, .a = s.a, .b = s.b}; }
  ShapeSource operator()(const Chain& s) const {
    return {.kind = ShapeKind::Chain, .loop = s.loop, .points = copy(s.points)};
  }
};

}  // namespace

ShapeLoad load_of(const Shape& shape) {
  if (const auto* polygon = std::get_if<Polygon>(&shape)) return {.points = polygon->points.size()};
  if (const auto* chain = std::get_if<Chain>(&shape)) return {.points = chain->points.size()};
  if (const auto* map = std::get_if<Tilemap>(&shape)) return {.cells = map->cells.size()};
  return {};
}

ShapeLoad load_of(const ColliderRecord& collider) {
  if (collider.source.kind == ShapeKind::Tilemap) return {.cells = tiles_of(collider.outline)->cells.size()};
  return {.points = collider.source.points == nullptr ? 0 : collider.source.points->size()};
}

void check_count(const ShapeLoad& wanted) {
  check_count("points of polygons and chains", wanted.points, most_load.points);
  check_count("cells of tilemaps", wanted.cells, most_load.cells);
}

void set_source(Objects& objects, ColliderRecord& collider, const Shape& shape) {
  objects.shape_load = objects.shape_load - load_of(collider) + load_of(shape);
  collider.source = std::visit(SourceMaker{objects.heap}, shape);
  if (const Tilemap* map = std::get_if<Tilemap>(&shape))
    collider.outline = unplaced_tiles(*map, -up_of(objects), objects.heap);
}

Shape shape_of(const ColliderRecord& collider) {
  const ShapeSource& source = collider.source;
  switch (source.kind) {
    case ShapeKind::Tilemap:
      return tilemap_of(*tiles_of(collider.outline));
    case ShapeKind::Box:
      return Box{source.a.x, source.a.y, source.radius};
    case ShapeKind::Capsule:
      return Capsule{source.a, source.b, source.radius};
    case ShapeKind::Polygon:
      return Polygon{{source.points->begin(), source.points->end()}, source.radius};
    case ShapeKind::Segment:
      return Segment{source.a, source.b};
    case ShapeKind::Chain:
      return Chain{{source.points->begin(), source.points->end()}, source.loop};
    default:
      return Circle{source.radius};
  }
}

Outline outline_of(const Objects& objects, const ColliderRecord& collider) {
  const BodyRecord& holder = objects.bodies[collider.holder];
  const Transform frame = frame_in_owner(holder);
  const Matrix map = matrix_of(frame.rotation) * holder.stretch;
  const Matrix turned = map * matrix_of(rotation_of(collider.angle));
  const Vec2 origin = frame.position + map * collider.offset;
  if (collider.source.kind == ShapeKind::Tilemap) return placed_tiles(*tiles_of(collider.outline), turned, origin);
  return build_outline(shape_of(collider), turned, origin, objects.heap, line_radius_of(collider.source));
}

ColliderDef definition_of(const ColliderRecord& collider) {
  const Zone zone{collider.flags.has(ColliderFlag::ZoneGravity) ? std::optional(collider.zone_gravity) : std::nullopt,
                  collider.zone_wind, collider.zone_drag, collider.zone_density};
  return {.shape = shape_of(collider),
          .offset = collider.offset,
          .angle = collider.angle,
          .friction = collider.material.friction,
          .restitution = collider.material.restitution,
          .density = collider.density,
          .surface_speed = collider.material.surface_speed,
          .rolling_resistance = collider.material.rolling_resistance,
          .trigger = collider.flags.has(ColliderFlag::Trigger),
          .zone = collider.flags.has(ColliderFlag::Zone) ? std::optional(zone) : std::nullopt,
          .layer = collider.layer,
          .mask = collider.mask,
          .enabled = collider.flags.has(ColliderFlag::Enabled),
          .tag = collider.tag,
          .solid_sides = collider.sides.given(),
          .response = collider.response,
          .group = collider.group,
          .one_sided = collider.sides.one_sided,
          .radius = line_radius_of(collider.source)};
}

}  // namespace carom::core
