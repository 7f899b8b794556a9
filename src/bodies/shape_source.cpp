#include "bodies/shape_source.hpp"

#include "base/checks.hpp"
#include "bodies/hierarchy.hpp"
#include "geometry/tiles/grid_cutter.hpp"

namespace carom::core {

namespace {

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
  ShapeSource operator()(const Region& s) const {
    const auto points = make_shared_on<Array<Vec2>>(heap, heap);
    for (const Contour& contour : s.outlines) {
      points->append(contour.points);
      points->push_back(unspecified);
    }
    return {.kind = ShapeKind::Region, .points = points};
  }
};

Region region_of(std::span<const Vec2> points) {
  Region region;
  for (auto start = points.begin(); start != points.end();) {
    const auto end = std::find(start, points.end(), unspecified);
    region.outlines.push_back({{start, end}});
    start = end + 1;
  }
  return region;
}

std::pair<Matrix, Vec2> place_on_owner(const Objects& objects, const ColliderRecord& collider) {
  const BodyRecord& holder = objects.bodies[collider.holder];
  const Transform frame = frame_in_owner(holder);
  const Matrix map = matrix_of(frame.rotation) * holder.stretch;
  return {map * matrix_of(rotation_of(collider.angle)), frame.position + map * collider.offset};
}

u64 points_of(const std::vector<Tile>& tiles) {
  u64 points = 0;
  for (const Tile& tile : tiles) {
    points += points_per_tile * std::max<u64>(tile.shapes.size(), 1);
    for (const TileShape& each : tile.shapes) {
      if (const auto* polygon = std::get_if<Polygon>(&each.shape)) points += polygon->points.size();
      if (const auto* chain = std::get_if<Chain>(&each.shape)) points += chain->points.size();
    }
  }
  return points;
}

}  // namespace

ShapeLoad load_of(const Shape& shape) {
  if (const auto* polygon = std::get_if<Polygon>(&shape)) return {.points = polygon->points.size()};
  if (const auto* chain = std::get_if<Chain>(&shape)) return {.points = chain->points.size()};
  ShapeLoad load;
  if (const auto* region = std::get_if<Region>(&shape)) {
    for (const Contour& contour : region->outlines) load.points += contour.points.size() + 1;
  }
  if (const auto* map = std::get_if<Tilemap>(&shape)) {
    load = {points_of(map->tiles), map->cells.size()};
    for (const CutTile& cut : map->cuts) {
      for (const Contour& contour : cut.outlines) load.points += contour.points.size();
    }
  }
  return load;
}

ShapeLoad load_of(const TileGrid& grid) {
  return {grid.cut_corners + points_of(grid.set->source.tiles), grid.cells.size()};
}

ShapeLoad load_of(const ColliderRecord& collider) {
  if (collider.source.kind == ShapeKind::Tilemap) return load_of(*tiles_of(collider.outline));
  return {.points = collider.source.points == nullptr ? 0 : collider.source.points->size()};
}

void check_count(const ShapeLoad& wanted) {
  check_count("cells of tilemaps", wanted.cells, most_load.cells);
  check_count("points of polygons and chains", wanted.points, most_load.points);
}

void set_source(Objects& objects, ColliderRecord& collider, const Shape& shape, GridRole role) {
  objects.shape_load = objects.shape_load - load_of(collider);
  collider.source = std::visit(SourceMaker{objects.heap}, shape);
  if (collider.breakable != nullptr) role = std::max(role, GridRole::Cuttable);
  if (const Tilemap* map = std::get_if<Tilemap>(&shape))
    collider.outline = unplaced_tiles(*map, -up_of(objects), role, objects.heap);
  objects.shape_load = objects.shape_load + load_of(collider);
}

void set_grid(Objects& objects, ColliderRecord& collider, const Outline& grid) {
  objects.shape_load = objects.shape_load - load_of(collider) + load_of(*tiles_of(grid));
  collider.source = {.kind = ShapeKind::Tilemap};
  collider.outline = grid;
}

void set_breakable(Objects& objects, ColliderRecord& collider, const std::optional<Breakable>& breakable) {
  collider.breakable = breakable ? make_shared_on<Breakable>(objects.heap, *breakable) : nullptr;
  objects.any_breakable |= breakable.has_value();
  objects.any_brittle |= breakable && breakable->strength > 0;
}

bool suits_terrain(const Objects& objects, const ColliderRecord& collider) {
  const u32 anchor = objects.bodies[collider.holder].anchor;
  return !collider.is_trigger() && objects.bodies[anchor == none ? collider.holder : anchor].is_fixed();
}

std::optional<Outline> terrain_of(const Objects& objects, const ColliderRecord& collider) {
  const PointLoops matter = matter_of(objects, collider);
  const double meter = meter_of(objects, collider);
  const std::optional<Tilemap> empty = terrain_over(extent_of(matter), meter, -up_of(objects));
  if (!empty) return {};
  const auto [map, origin] = place_on_owner(objects, collider);
  try {
    check_tilemap(*empty, objects.tolerances);
    const Outline unplaced = unplaced_tiles(*empty, -up_of(objects), GridRole::Terrain, objects.heap);
    GridCutter cutter(placed_tiles(*tiles_of(unplaced), map, origin), meter);
    cutter.fill(matter, 1);
    check_count(objects.shape_load - load_of(collider) + load_of(cutter.grid()));
    return cutter.outline();
  } catch (const Error&) {
    return {};
  }
}

bool settle_terrain(Objects& objects, ColliderRecord& collider, bool is_new) {
  if (collider.source.kind == ShapeKind::Region && is_new && collider.breakable && suits_terrain(objects, collider)) {
    const std::optional<Outline> terrain = terrain_of(objects, collider);
    if (terrain) set_grid(objects, collider, *terrain);
    return terrain.has_value();
  }
  if (collider.source.kind != ShapeKind::Tilemap || !tiles_of(collider.outline)->is_terrain() ||
      suits_terrain(objects, collider)) {
    return false;
  }
  const Shape region = shape_of(collider);
  if (std::get<Region>(region).outlines.empty()) return false;
  set_source(objects, collider, region);
  collider.outline = outline_of(objects, collider);
  return true;
}

Mapping shape_to_owner(const Objects& objects, const ColliderRecord& collider) {
  const auto [map, origin] = place_on_owner(objects, collider);
  return mapping_of(map, origin);
}

double meter_of(const Objects& objects, const ColliderRecord& collider) {
  return wide(objects.tolerances.meter) / mapping_of(objects.bodies[collider.holder].stretch).stretch();
}

PointLoops matter_of(const Objects& objects, const ColliderRecord& collider, const Extent& box) {
  const double meter = meter_of(objects, collider);
  if (collider.source.kind == ShapeKind::Tilemap) return CellReader(*tiles_of(collider.outline), meter).within(box);
  return flattened(shape_of(collider), curve_tolerance * meter, line_radius_of(collider.source));
}

std::vector<Contour> edges_of(const PointLoops& loops) {
  if (loops.empty()) return {};
  const Lattice lattice = Lattice::over(extent_of(loops));
  return contours_of(loops_of(combine(lattice.rounded(loops), {}, Boolean::Union).patches), lattice.to_plane());
}

Shape shape_of(const ColliderRecord& collider, TerrainAs terrain) {
  const ShapeSource& source = collider.source;
  switch (source.kind) {
    case ShapeKind::Tilemap: {
      const TileGrid& grid = *tiles_of(collider.outline);
      if (!grid.is_terrain() || terrain == TerrainAs::Tilemap) return tilemap_of(grid);
      // Terrain has no curves, so the size of a metre does not matter.
      return Region{edges_of(CellReader(grid, 1).within(everywhere))};
    }
    case ShapeKind::Region:
      return region_of(*source.points);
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
  const auto [turned, origin] = place_on_owner(objects, collider);
  if (collider.source.kind == ShapeKind::Tilemap) return placed_tiles(*tiles_of(collider.outline), turned, origin);
  return build_outline(shape_of(collider), turned, origin, objects.heap, line_radius_of(collider.source));
}

ColliderDef definition_of(const ColliderRecord& collider, TerrainAs terrain) {
  ColliderDef definition = settings_of(collider);
  definition.shape = shape_of(collider, terrain);
  return definition;
}

ColliderDef settings_of(const ColliderRecord& collider) {
  const Zone zone{collider.flags.has(ColliderFlag::ZoneGravity) ? std::optional(collider.zone_gravity) : std::nullopt,
                  collider.zone_wind, collider.zone_drag, collider.zone_density};
  return {.offset = collider.offset,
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
          .radius = line_radius_of(collider.source),
          .breakable = collider.breakable ? std::optional(*collider.breakable) : std::nullopt};
}

}  // namespace carom::core
