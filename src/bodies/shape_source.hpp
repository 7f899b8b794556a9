// Between a user's shape and the form in which a collider keeps it.
#pragma once

#include "bodies/objects.hpp"
#include "geometry/regions/flattening.hpp"

namespace carom::core {

/// The caller then builds the outline.
void set_source(Objects& objects, ColliderRecord& collider, const Shape& shape, GridRole role = GridRole::Plain);
/// Gives it a grid that has been placed for it.
void set_grid(Objects& objects, ColliderRecord& collider, const Outline& grid);
/// This too leaves the outline to the caller.
void set_breakable(Objects& objects, ColliderRecord& collider, const std::optional<Breakable>& breakable);

/// Whether it may be held as terrain: it is solid, and part of a static body.
bool suits_terrain(const Objects& objects, const ColliderRecord& collider);
/// A collider's shape in chunks. Nothing if it is too small to gain by that, or too intricate to fit.
std::optional<Outline> terrain_of(const Objects& objects, const ColliderRecord& collider);
/// Makes terrain of a new breakable region that suits it, and a region of terrain that no longer does. Answers whether
/// it has changed the shape, and then it has built the outline too.
bool settle_terrain(Objects& objects, ColliderRecord& collider, bool is_new);

inline constexpr ShapeLoad most_load{.points = 8'000'000, .cells = u64{1} << 28};
/// What each shape of a kind of tile counts for, beside any points of its own.
inline constexpr u64 points_per_tile = 4;

ShapeLoad load_of(const Shape& shape);
ShapeLoad load_of(const ColliderRecord& collider);
ShapeLoad load_of(const TileGrid& grid);
/// Throws an `Error` if that is more than a world holds.
void check_count(const ShapeLoad& wanted);
/// Users see terrain as a region, and a save holds its chunks.
enum class TerrainAs : bool { Region, Tilemap };
Shape shape_of(const ColliderRecord& collider, TerrainAs terrain = TerrainAs::Region);
ColliderDef definition_of(const ColliderRecord& collider, TerrainAs terrain = TerrainAs::Region);
/// The same without its shape.
ColliderDef settings_of(const ColliderRecord& collider);

/// From the shape's own coordinates to those of its outline.
Mapping shape_to_owner(const Objects& objects, const ColliderRecord& collider);
/// A metre in the shape's own units.
double meter_of(const Objects& objects, const ColliderRecord& collider);
/// Its area, in its own coordinates, as loops that may overlap. Of a grid, at least what is in `box`.
PointLoops matter_of(const Objects& objects, const ColliderRecord& collider, const Extent& box = everywhere);
/// The edges of the area where these loops have a winding number.
std::vector<Contour> edges_of(const PointLoops& loops);

/// A collider's shape as it sits on its owner.
Outline outline_of(const Objects& objects, const ColliderRecord& collider);

inline bool is_line(const ShapeSource& source) {
  return source.kind == ShapeKind::Segment || source.kind == ShapeKind::Chain;
}
/// The `radius` of a collider's definition.
inline float line_radius_of(const ShapeSource& source) { return is_line(source) ? source.radius : 0; }

}  // namespace carom::core
