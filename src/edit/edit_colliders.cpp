// The commands on colliders.
#include "base/checks.hpp"
#include "bodies/lists.hpp"
#include "bodies/mixing.hpp"
#include "bodies/shape_source.hpp"
#include "edit/arcade_edits.hpp"
#include "edit/bounds_check.hpp"
#include "edit/structure.hpp"
#include "state/engine.hpp"

namespace carom::core {

namespace {

constexpr float most_density = 1e9f;

void check_placed_shape(const Shape& shape, Vec2 offset, float angle, const Tolerances& tolerances) {
  check_shape(shape, tolerances);
  check_within("offset", offset, tolerances.range);
  check_within("angle", angle, largest_angle);
  const Tilemap* map = std::get_if<Tilemap>(&shape);
  for (std::size_t i = 0; map != nullptr && i < map->tiles.size(); ++i) {
    try {
      check_material(map->tiles[i].material.value_or(Material{}), tolerances);
    } catch (const Error& error) {
      throw Error("shape.tiles[" + std::to_string(i) + "]." + error.argument(), error.cause());
    }
  }
}

void check_response(Response response, bool is_circle) {
  if (response > Response::Contain) throw Error("response", "is not a response");
  if (response != Response::Block && !is_circle) throw Error("response", "only a circle can push or contain");
}

void check_line(bool is_line, bool one_sided, float radius, const Tolerances& tolerances) {
  check_between("radius", radius, radius > 0 ? tolerances.smallest : 0, tolerances.range);
  if (!is_line && one_sided) throw Error("one_sided", "is only for a chain or a segment");
  if (!is_line && radius > 0) throw Error("radius", "is only for a chain or a segment; other shapes have their own");
}

void check_zone(const std::optional<Zone>& zone, const Tolerances& tolerances) {
  if (!zone) return;
  check_within("zone.gravity", zone->gravity.value_or(Vec2{}), tolerances.range);
  check_within("zone.wind", zone->wind, tolerances.top_speed);
  check_between("zone.drag", zone->drag, 0, 1e6f);
  check_between("zone.density", zone->density, 0, most_density);
}

void check_breakable(const std::optional<Breakable>& breakable, const Tolerances& tolerances) {
  if (!breakable) return;
  constexpr std::size_t most_anchors = 1000;
  check_between("breakable.strength", breakable->strength, 0, largest_amount);
  check_between("breakable.pieces", static_cast<float>(breakable->pieces), 2, command::most_shards);
  if (breakable->anchors.size() > most_anchors) throw Error("breakable.anchors", "must be at most 1000");
  for (const Bounds& anchor : breakable->anchors) {
    check_bounds("breakable.anchors", anchor, tolerances.range);
    if (anchor.min.x == anchor.max.x || anchor.min.y == anchor.max.y)
      throw Error("breakable.anchors", "must each have an area");
  }
}

void set_zone(ColliderRecord& record, const std::optional<Zone>& given) {
  const Zone zone = given.value_or(Zone{});
  record.flags.set(ColliderFlag::Zone, given.has_value());
  record.flags.set(ColliderFlag::ZoneGravity, zone.gravity.has_value());
  record.zone_gravity = zone.gravity.value_or(Vec2{});
  record.zone_wind = zone.wind;
  record.zone_drag = zone.drag;
  record.zone_density = zone.density;
}

template <class Change>
void change_collider(Edit& edit, ColliderId id, bool reshaped, Change change) {
  const u32 collider = index_of(edit.objects, id);
  const u32 owner = edit.objects.bodies[edit.objects.colliders[collider].holder].owner;
  wake_free(edit, owner);
  change(edit.objects.colliders.edit(collider));
  refresh_collider(edit, collider, reshaped, Cause::Role);
  refresh_owner(edit, owner);
}

}  // namespace

void check_material(const Material& material, const Tolerances& tolerances) {
  check_between("friction", material.friction, 0, most_friction);
  check_between("restitution", material.restitution, 0, most_restitution);
  check_within("surface_speed", material.surface_speed, tolerances.top_speed);
  check_between("rolling_resistance", material.rolling_resistance, 0, 1e6f);
}

void check_collider(const ColliderDef& collider, const Tolerances& tolerances) {
  check_placed_shape(collider.shape, collider.offset, collider.angle, tolerances);
  check_material({collider.friction, collider.restitution, collider.surface_speed, collider.rolling_resistance},
                 tolerances);
  check_between("density", collider.density, 0, most_density);
  check_zone(collider.zone, tolerances);
  check_sides(collider.solid_sides);
  check_breakable(collider.breakable, tolerances);
  check_line(std::holds_alternative<Segment>(collider.shape) || std::holds_alternative<Chain>(collider.shape),
             collider.one_sided, collider.radius, tolerances);
  check_response(collider.response, std::holds_alternative<Circle>(collider.shape));
}

void check_collider_count(const Objects& objects, std::span<const ColliderDef> colliders) {
  check_count("colliders", u64{objects.colliders.count} + colliders.size());
  ShapeLoad load = objects.shape_load;
  for (const ColliderDef& collider : colliders) load = load + load_of(collider.shape);
  check_count(load);
}

u32 attach_collider(Objects& objects, u32 holder, const ColliderDef& collider, GridRole role) {
  ColliderRecord record{
      .material = {collider.friction, collider.restitution, collider.surface_speed, collider.rolling_resistance},
      .layer = collider.layer,
      .mask = collider.mask,
      .group = collider.group,
      .holder = holder,
      .density = collider.density,
      .tag = collider.tag,
      .offset = collider.offset,
      .angle = collider.angle};
  set_breakable(objects, record, collider.breakable);
  set_source(objects, record, collider.shape, role);
  if (is_line(record.source)) record.source.radius = collider.radius;
  record.sides = {list_of(collider.solid_sides).bits, collider.one_sided};
  record.response = collider.response;
  objects.any_container |= collider.response == Response::Contain;
  record.flags.set(ColliderFlag::Enabled, collider.enabled);
  record.flags.set(ColliderFlag::Trigger, collider.trigger);
  set_zone(record, collider.zone);
  const u32 index = objects.colliders.add(record);
  u32& first = objects.bodies.edit(holder).first_collider;
  first = list_append(first, index, [&](u32 each) -> Neighbours& { return objects.colliders.edit(each).siblings; });
  return index;
}

namespace command {

ColliderId execute(Edit& edit, const AddCollider& command) {
  const u32 holder = index_of(edit.objects, command.body);
  check_collider(command.collider, edit.objects.tolerances);
  check_collider_count(edit.objects, {&command.collider, 1});
  const BodyRecord& body = edit.objects.bodies[holder];
  check_containment(edit.objects, command.collider, body.type == BodyType::Arcade,
                    apply(origin_of(edit.objects, holder), body.stretch * command.collider.offset),
                    max(length(body.stretch.x), length(body.stretch.y)));
  const Dozers dozers(edit.objects, {body.owner, none});
  const u32 collider = attach_collider(edit.objects, holder, command.collider);
  refresh_collider(edit, collider, true, Cause::Added);
  refresh_owner(edit, edit.objects.bodies[holder].owner);
  return edit.objects.colliders.id_of(collider);
}

void execute(Edit& edit, const RemoveCollider& command) {
  const u32 collider = index_of(edit.objects, command.collider);
  const u32 owner = edit.objects.colliders[collider].owner;
  wake_free(edit, owner);
  remove_collider(edit, collider);
  refresh_owner(edit, owner);
}

void execute(Edit& edit, const SetShape& command) {
  check_placed_shape(command.shape, command.offset, command.angle, edit.objects.tolerances);
  const u32 collider = index_of(edit.objects, command.collider);
  check_response(edit.objects.colliders[collider].response, std::holds_alternative<Circle>(command.shape));
  check_count(edit.objects.shape_load - load_of(edit.objects.colliders[collider]) + load_of(command.shape));
  depart_tiles(edit, collider);
  // A crouching platformer counts as standing once it has the new shape.
  const BodyRecord& holder = edit.objects.bodies[edit.objects.colliders[collider].holder];
  if (holder.arcade != none && holder.first_collider == collider)
    edit.objects.arcade[holder.arcade].status.crouching = false;
  change_collider(edit, command.collider, true, [&](ColliderRecord& record) {
    const float radius = line_radius_of(record.source);
    set_source(edit.objects, record, command.shape);
    if (is_line(record.source)) record.source.radius = radius;
    record.sides.one_sided = record.sides.one_sided && is_line(record.source);
    record.offset = command.offset;
    record.angle = command.angle;
  });
}

void execute(Edit& edit, const SetMaterial& command) {
  check_material(command.material, edit.objects.tolerances);
  change_collider(edit, command.collider, false, [&](ColliderRecord& record) { record.material = command.material; });
}

void execute(Edit& edit, const SetDensity& command) {
  check_between("density", command.density, 0, most_density);
  change_collider(edit, command.collider, false, [&](ColliderRecord& record) { record.density = command.density; });
}

void execute(Edit& edit, const SetTrigger& command) {
  change_collider(edit, command.collider, false,
                  [&](ColliderRecord& record) { record.flags.set(ColliderFlag::Trigger, command.trigger); });
}

void execute(Edit& edit, const SetZone& command) {
  check_zone(command.zone, edit.objects.tolerances);
  change_collider(edit, command.collider, false, [&](ColliderRecord& record) { set_zone(record, command.zone); });
}

void execute(Edit& edit, const SetLayers& command) {
  change_collider(edit, command.collider, false, [&](ColliderRecord& record) {
    record.layer = command.layer;
    record.mask = command.mask;
  });
}

void execute(Edit& edit, const SetSolidSides& command) {
  check_sides(command.sides);
  change_collider(edit, command.collider, false,
                  [&](ColliderRecord& record) { record.sides.bits = list_of(command.sides).bits; });
}

void execute(Edit& edit, const SetGroup& command) {
  change_collider(edit, command.collider, false, [&](ColliderRecord& record) { record.group = command.group; });
}

void execute(Edit& edit, const SetOneSided& command) {
  const ColliderRecord& now = edit.objects.colliders[index_of(edit.objects, command.collider)];
  check_line(is_line(now.source), command.one_sided, 0, edit.objects.tolerances);
  change_collider(edit, command.collider, false,
                  [&](ColliderRecord& record) { record.sides.one_sided = command.one_sided; });
}

void execute(Edit& edit, const SetRadius& command) {
  const ColliderRecord& now = edit.objects.colliders[index_of(edit.objects, command.collider)];
  check_line(is_line(now.source), false, command.radius, edit.objects.tolerances);
  if (!is_line(now.source)) return;
  change_collider(edit, command.collider, true, [&](ColliderRecord& record) { record.source.radius = command.radius; });
}

void execute(Edit& edit, const SetResponse& command) {
  const u32 collider = index_of(edit.objects, command.collider);
  check_response(command.response, edit.objects.colliders[collider].source.kind == ShapeKind::Circle);
  edit.objects.colliders.edit(collider).response = command.response;
  edit.objects.any_container |= command.response == Response::Contain;
}

void execute(Edit& edit, const SetBreakable& command) {
  check_breakable(command.breakable, edit.objects.tolerances);
  const u32 collider = index_of(edit.objects, command.collider);
  set_breakable(edit.objects, edit.objects.colliders.edit(collider), command.breakable);
  const TileGrid* grid = tiles_of(edit.objects.colliders[collider].outline);
  if (!command.breakable || grid == nullptr || grid->set->role != GridRole::Plain) return;
  // Its parts get other numbers.
  const Shape map = tilemap_of(*grid);
  depart_tiles(edit, collider);
  change_collider(edit, command.collider, true, [&](ColliderRecord& record) { set_source(edit.objects, record, map); });
}

void execute(Edit& edit, const EnableCollider& command) {
  const ColliderRecord& now = edit.objects.colliders[index_of(edit.objects, command.collider)];
  if (now.flags.has(ColliderFlag::Enabled) == command.enabled) return;
  change_collider(edit, command.collider, false,
                  [&](ColliderRecord& record) { record.flags.set(ColliderFlag::Enabled, command.enabled); });
}

void execute(Edit& edit, const TagCollider& command) {
  edit.objects.colliders.edit(index_of(edit.objects, command.collider)).tag = command.tag;
}

}  // namespace command

}  // namespace carom::core
