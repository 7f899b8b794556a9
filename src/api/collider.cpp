// The public `Collider`.
#include "base/checks.hpp"
#include "bodies/shape_source.hpp"
#include "edit/handles.hpp"
#include "geometry/convex.hpp"

namespace carom {

using namespace core;
using namespace core::command;

namespace {

const TileGrid& grid_of(const ColliderRecord& collider) {
  const TileGrid* grid = tiles_of(collider.outline);
  if (grid == nullptr || grid->is_terrain()) throw Error("collider", "is not a tilemap");
  return *grid;
}

// Also for one that is out of the world.
Transform outline_frame(const Reading<Collider>& collider) {
  const u32 anchor = collider.objects.bodies[collider.record().holder].anchor;
  return origin_of(collider.objects, anchor == none ? collider.record().holder : anchor);
}

}  // namespace

bool Collider::exists() const { return Access::is_current(*this) && engine_->state.objects.colliders.holds(id_); }
void Collider::remove() const { send<RemoveCollider>(*this); }

Body Collider::holder() const {
  const Reading collider(*this);
  return Access::handle(collider.engine, collider.objects.bodies.id_of(collider.record().holder));
}

Body Collider::body() const {
  const Reading collider(*this);
  const u32 anchor = collider.objects.bodies[collider.record().holder].anchor;
  return anchor == none ? holder() : Access::handle(collider.engine, collider.objects.bodies.id_of(anchor));
}

ColliderDef Collider::definition() const { return definition_of(Reading(*this).record()); }

Bounds Collider::bounds() const {
  const Reading collider(*this);
  const ColliderRecord& record = collider.record();
  const Transform frame = outline_frame(collider);
  Bounds box = empty_bounds;
  if (const TileGrid* grid = tiles_of(record.outline); grid != nullptr && grid->is_terrain()) {
    search_parts(record.outline, bounds_of(record.outline.piece, {}), Tiles::Solid,
                 [&](u32 part) { box = merged(box, bounds_of(grid->piece_at(part), frame)); });
    if (box.min.x <= box.max.x) return box;
  }
  for (const Piece& piece : record.outline.pieces()) box = merged(box, bounds_of(piece, frame));
  return box;
}

Material Collider::material() const { return Reading(*this).record().material; }
Tag Collider::tag() const { return Reading(*this).record().tag; }

Shape Collider::shape() const { return definition().shape; }
Vec2 Collider::offset() const { return Reading(*this).record().offset; }
float Collider::angle() const { return Reading(*this).record().angle; }
float Collider::density() const { return Reading(*this).record().density; }
bool Collider::trigger() const { return Reading(*this).record().flags.has(ColliderFlag::Trigger); }
std::optional<Zone> Collider::zone() const { return settings_of(Reading(*this).record()).zone; }
Layers Collider::layer() const { return Reading(*this).record().layer; }
Layers Collider::mask() const { return Reading(*this).record().mask; }
bool Collider::enabled() const { return Reading(*this).record().flags.has(ColliderFlag::Enabled); }
std::optional<Sides> Collider::solid_sides() const { return Reading(*this).record().sides.given(); }
Response Collider::response() const { return Reading(*this).record().response; }
int Collider::group() const { return Reading(*this).record().group; }
bool Collider::one_sided() const { return Reading(*this).record().sides.one_sided; }
float Collider::radius() const { return line_radius_of(Reading(*this).record().source); }

void Collider::set_shape(const Shape& shape, Vec2 offset, float angle) const {
  send<SetShape>(*this, shape, offset == unspecified ? this->offset() : offset,
                 angle == unspecified.x ? this->angle() : angle);
}
void Collider::set_material(const Material& material) const { send<SetMaterial>(*this, material); }
void Collider::set_density(float density) const { send<SetDensity>(*this, density); }
void Collider::set_trigger(bool trigger) const { send<SetTrigger>(*this, trigger); }
void Collider::set_zone(const std::optional<Zone>& zone) const { send<SetZone>(*this, zone); }
void Collider::set_layers(Layers layer, Layers mask) const { send<SetLayers>(*this, layer, mask); }
void Collider::set_enabled(bool enabled) const { send<EnableCollider>(*this, enabled); }
void Collider::set_tag(Tag tag) const { send<TagCollider>(*this, tag); }

void Collider::set_solid_sides(std::optional<Sides> sides) const { send<SetSolidSides>(*this, sides); }
void Collider::set_response(Response response) const { send<SetResponse>(*this, response); }
void Collider::set_group(int group) const { send<SetGroup>(*this, group); }
void Collider::set_one_sided(bool one_sided) const { send<SetOneSided>(*this, one_sided); }
void Collider::set_radius(float radius) const { send<SetRadius>(*this, radius); }
void Collider::set_tile(Cell cell, TileIndex tile) const { send<SetTile>(*this, cell, tile); }

TileIndex Collider::tile(Cell cell) const {
  const TileGrid& grid = grid_of(Reading(*this).record());
  return grid.index_of(cell) == none ? TileIndex{0} : grid.cells[grid.index_of(cell)];
}

Cell Collider::cell_at(Vec2 world_point) const {
  const Reading collider(*this);
  check_within("world_point", world_point, collider.objects.tolerances.range);
  const TileSet& set = *grid_of(collider.record()).set;
  const Point place = set.in_cells(precise_unapply(outline_frame(collider), wide(world_point)) - set.origin);
  const auto whole = [](double cells, int first) {
    return static_cast<int>(std::clamp(std::floor(cells + 0.5) + first, -2e9, 2e9));
  };
  return {whole(place.x, set.source.first.column), whole(place.y, set.source.first.row)};
}

Vec2 Collider::cell_center(Cell cell) const {
  const Reading collider(*this);
  const TileSet& set = *grid_of(collider.record()).set;
  const Cell first = set.source.first;
  return narrow(precise_apply(outline_frame(collider), set.center_of(static_cast<double>(cell.column) - first.column,
                                                                     static_cast<double>(cell.row) - first.row)));
}

}  // namespace carom
