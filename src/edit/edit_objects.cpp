// The commands that add, remove and arrange objects.
#include "base/checks.hpp"
#include "bodies/hierarchy.hpp"
#include "bodies/lists.hpp"
#include "bodies/properties.hpp"
#include "dynamics/islands/activity.hpp"
#include "edit/arcade_edits.hpp"
#include "edit/structure.hpp"
#include "state/engine.hpp"

namespace carom::core::command {

namespace {

/// Limits on a scale, both alone and combined with the scales that it inherits.
constexpr float least_scale = 1e-4f;
constexpr float most_scale = 1e4f;

void check_scale(Vec2 scale) {
  check_within("scale", scale, most_scale);
  if (min(abs(scale.x), abs(scale.y)) < least_scale)
    throw Error("scale", "must be at least " + text_of(least_scale) + " in size");
}

float longest_axis(const Matrix& stretch) { return max(length(stretch.x), length(stretch.y)); }
float shortest_axis(const Matrix& stretch) { return abs(determinant(stretch)) / longest_axis(stretch); }

void check_inherited_scale(float least, float most) {
  if (!(least >= 0.99f * least_scale && most <= 1.01f * most_scale)) {
    throw Error("scale", "together with those of parents and children it must be from " + text_of(least_scale) +
                             " to " + text_of(most_scale) + " in size");
  }
}

void check_type(BodyType type) {
  if (type > BodyType::Arcade) throw Error("type", "is not a body type");
}

auto sibling_links(Objects& objects) {
  return [&objects](u32 body) -> Neighbours& { return objects.bodies.edit(body).siblings; };
}

void set_parent_link(Objects& objects, u32 body, u32 parent) {
  if (const u32 old = objects.bodies[body].parent; old != none) {
    u32& first = objects.bodies.edit(old).first_child;
    first = list_remove(first, body, sibling_links(objects));
    refresh_awake_body(objects, old);
  }
  objects.bodies.edit(body).parent = parent;
  if (parent == none) return;
  note_related(objects, objects.bodies[parent].owner);
  u32& first = objects.bodies.edit(parent).first_child;
  first = list_append(first, body, sibling_links(objects));
  refresh_awake_body(objects, parent);
}

Transform in_parent(const Objects& objects, u32 parent, const Transform& origin) {
  return parent == none ? origin : local_for(objects.bodies[parent], origin_of(objects, parent), origin);
}

// Changes a part of the pose, in the world or in the parent.
template <class Change>
void teleport(Edit& edit, BodyId id, bool local, Change change) {
  Objects& objects = edit.objects;
  const u32 body = index_of(objects, id);
  const u32 parent = objects.bodies[body].parent;
  Transform origin = origin_of(objects, body);
  Transform own = local_of(objects, body);
  if (local) {
    change(own);
    origin = in_world(objects, parent, own);
  } else {
    change(origin);
    own = in_parent(objects, parent, origin);
  }
  check_within("position", origin.position, objects.tolerances.range);
  begin_restructuring(edit, body, Cause::Moved);
  objects.bodies.edit(body).local = own;
  restructure(edit, body, origin, Cause::Moved);
}

template <class Change>
void change_role(Edit& edit, u32 body, Change change) {
  const Transform origin = origin_of(edit.objects, body);
  begin_restructuring(edit, body, Cause::Role);
  change(edit.objects.bodies.edit(body));
  restructure(edit, body, origin, Cause::Role);
}

// Turning or resizing is not a teleport: a body that aims or flips between steps is still interpolated smoothly.
template <class Change>
void keeping_last_travel(Edit& edit, u32 root, Change change) {
  Objects& objects = edit.objects;
  const auto awake_body_of = [&](u32 body) {
    const BodyRecord& record = objects.bodies[body];
    return record.owner == body && record.awake_body != none ? &objects.awake_bodies[record.awake_body] : nullptr;
  };
  const AwakeBody* before = awake_body_of(root);
  const Vec2 travel = before == nullptr ? Vec2{} : before->placement.pose.position - before->previous.position;
  change();
  if (travel == Vec2{}) return;
  walk_down(objects, root, [&](u32 body) {
    if (body != root && objects.bodies[body].is_free()) return false;
    if (AwakeBody* awake_body = awake_body_of(body)) {
      awake_body->previous.position -= travel;
      awake_body->travel.angular = 0;
    }
    return true;
  });
}

// The part's own centre of mass is known only once it is a body.
void leave_with_speed(Edit& edit, u32 part, Vec2 carrier_center, const Twist& carrier) {
  const Objects& objects = edit.objects;
  const Vec2 arm = placement_of(objects, part).pose.position - carrier_center;
  const Vec2 top{objects.tolerances.top_speed, objects.tolerances.top_speed};
  const BodyId id = objects.bodies.id_of(part);
  execute(edit, SetVelocity{id, min(max(carrier.linear + carrier.angular * perpendicular(arm), -top), top)});
  if (objects.bodies[part].is_dynamic())
    execute(edit, SetAngularVelocity{id, clamp(carrier.angular, -top_spin, top_spin)});
}

// The scale that keeps the body's world size under `parent`, as nearly as a scale along its own axes can.
Vec2 scale_under(const Objects& objects, u32 body, u32 parent) {
  const Rotation rotation = in_parent(objects, parent, origin_of(objects, body)).rotation;
  const Matrix inherited = stretch_under(parent == none ? Matrix{} : objects.bodies[parent].stretch, rotation, {1, 1});
  const Matrix stretch = objects.bodies[body].stretch;
  const auto size_along = [](Vec2 wanted, Vec2 unit) {
    return (dot(wanted, unit) < 0 ? -length(wanted) : length(wanted)) / length(unit);
  };
  return {size_along(stretch.x, inherited.x), size_along(stretch.y, inherited.y)};
}

void reparent(Edit& edit, u32 body, u32 parent, Vec2 scale) {
  const Transform local = in_parent(edit.objects, parent, origin_of(edit.objects, body));
  change_role(edit, body, [&](BodyRecord& record) {
    record.local = local;
    record.scale = scale;
    set_parent_link(edit.objects, body, parent);
  });
}

void check_body(const BodyDef& body, const Tolerances& tolerances) {
  check_type(body.type);
  check_within("position", body.position, tolerances.range);
  check_within("angle", body.angle, largest_angle);
  check_scale(body.scale);
  check_within("velocity", body.velocity, tolerances.top_speed);
  check_within("angular_velocity", body.angular_velocity, top_spin);
  for_each_property([&]<class Property> { Property::check(body.*Property::row.given, tolerances); });
  check_arcade(body.arcade, tolerances);
  if (!body.awake && body.type == BodyType::Arcade) throw Error("awake", "an arcade body sleeps only when it is idle");
}

}  // namespace

BodyId execute(Edit& edit, const AddBody& command) {
  Objects& objects = edit.objects;
  const BodyDef& def = command.body;
  check_body(def, objects.tolerances);
  check_wrap(def.wrap, objects);
  check_count("bodies", objects.bodies.count + 1);
  check_collider_count(objects, command.colliders);
  if (def.lock_x || def.lock_y) check_count("joints and ignored pairs", objects.joints.count + 2);
  const u32 parent = def.parent ? index_of(objects, def.parent, "parent") : none;
  const Transform local{def.position, rotation_of(def.angle)};
  const Transform origin = in_world(objects, parent, local);
  check_within("position", origin.position, objects.tolerances.range);
  const Matrix stretch =
      stretch_under(parent == none ? Matrix{} : objects.bodies[parent].stretch, local.rotation, def.scale);
  check_inherited_scale(shortest_axis(stretch), longest_axis(stretch));
  for (std::size_t i = 0; i < command.colliders.size(); ++i) {
    try {
      check_collider(command.colliders[i], objects.tolerances);
      const Vec2 center = apply(origin, stretch * command.colliders[i].offset);
      check_containment(objects, command.colliders[i], def.type == BodyType::Arcade, center, longest_axis(stretch));
    } catch (const Error& error) {
      throw Error("colliders[" + std::to_string(i) + "]." + error.argument(), error.cause());
    }
  }

  return add_checked_body(edit, def, command.colliders);
}

void execute(Edit& edit, const RemoveBody& command) {
  Objects& objects = edit.objects;
  const u32 root = index_of(objects, command.body);
  const u32 owner_above = objects.bodies[root].owner == root ? none : objects.bodies[root].owner;
  Array<u32>& doomed = edit.list;
  doomed.clear();
  walk_down(objects, root, [&](u32 body) {
    doomed.push_back(body);
    wake_free(edit, objects.bodies[body].owner);
    while (objects.bodies[body].first_joint != none) remove_joint(edit, objects.bodies[body].first_joint / 2);
    return true;
  });
  for (const u32 body : doomed)
    for_each_held_collider(objects, body, [&](u32 collider) { remove_collider(edit, collider); });
  for (const u32 body : doomed) put_to_rest(objects, body);
  set_parent_link(objects, root, none);
  for (const u32 body : doomed) {
    remove_arcade_record(objects, body);
    store_wrap(objects, body, {});
    objects.bodies.remove(body);
  }
  refresh_owner(edit, owner_above);
}

void execute(Edit& edit, const SetPosition& command) {
  check_within("position", command.position, edit.objects.tolerances.range);
  teleport(edit, command.body, command.local, [&](Transform& pose) { pose.position = command.position; });
}

void execute(Edit& edit, const SetAngle& command) {
  check_within("angle", command.angle, largest_angle);
  keeping_last_travel(edit, index_of(edit.objects, command.body), [&] {
    teleport(edit, command.body, command.local, [&](Transform& pose) { pose.rotation = rotation_of(command.angle); });
  });
}

void execute(Edit& edit, const SetScale& command) {
  Objects& objects = edit.objects;
  const u32 body = index_of(objects, command.body);
  check_scale(command.scale);
  const Vec2 old = objects.bodies[body].scale;
  if (old == command.scale) return;
  const Vec2 ratio{abs(command.scale.x / old.x), abs(command.scale.y / old.y)};
  const Transform origin = origin_of(objects, body);
  // Well below the distance at which a save would fail to load.
  const float farthest = 0.1f * farthest_flight * objects.tolerances.range;
  walk_down(objects, body, [&](u32 each) {
    const BodyRecord& record = objects.bodies[each];
    if (each == body) {
      const Matrix resized = record.stretch * Matrix{{ratio.x, 0}, {0, ratio.y}};
      check_inherited_scale(shortest_axis(resized), longest_axis(resized));
    } else {
      check_inherited_scale(shortest_axis(record.stretch) * min(ratio.x, ratio.y),
                            longest_axis(record.stretch) * max(ratio.x, ratio.y));
      if (length(origin_of(objects, each).position - origin.position) * max(ratio.x, ratio.y) > farthest)
        throw Error("scale", "would take a child more than " + text_of(farthest) + " away");
    }
    return true;
  });
  keeping_last_travel(edit, body, [&] {
    begin_restructuring(edit, body, Cause::Scaled);
    objects.bodies.edit(body).scale = command.scale;
    restructure(edit, body, origin, Cause::Scaled);
  });
}

void execute(Edit& edit, const SetParent& command) {
  Objects& objects = edit.objects;
  const u32 body = index_of(objects, command.body);
  const u32 parent = command.parent ? index_of(objects, command.parent, "parent") : none;
  if (parent == objects.bodies[body].parent) return;
  u32 above = parent;
  const bool has_children = objects.bodies[body].first_child != none;
  while (has_children && above != none && objects.bodies[above].level > objects.bodies[body].level)
    above = objects.bodies[above].parent;
  if (above == body) throw Error("parent", "would make a cycle: it is the body itself or one below it");

  const Vec2 scale = scale_under(objects, body, parent);
  check_scale(scale);
  reparent(edit, body, parent, scale);
}

void execute(Edit& edit, const SetType& command) {
  const u32 body = index_of(edit.objects, command.body);
  check_type(command.type);
  const Objects& objects = edit.objects;
  if (objects.bodies[body].type == command.type) return;
  const u32 carrier = objects.bodies[body].is_passenger() ? objects.bodies[body].anchor : none;
  const Vec2 center = carrier == none ? Vec2{} : placement_of(objects, carrier).pose.position;
  const u32 awake_body = carrier == none ? none : objects.bodies[carrier].awake_body;
  const Twist carried = awake_body == none ? Twist{} : objects.awake_bodies[awake_body].velocity;
  change_role(edit, body, [&](BodyRecord& record) { record.type = command.type; });
  if (carrier != none && objects.bodies[body].is_free()) leave_with_speed(edit, body, center, carried);
}

void execute(Edit& edit, const EnableBody& command) {
  const u32 body = index_of(edit.objects, command.body);
  if (edit.objects.bodies[body].flags.has(BodyFlag::Enabled) == command.enabled) return;
  change_role(edit, body, [&](BodyRecord& record) { record.flags.set(BodyFlag::Enabled, command.enabled); });
}

}  // namespace carom::core::command

carom::BodyId carom::core::add_checked_body(Edit& edit, const BodyDef& def, std::span<const ColliderDef> colliders) {
  Objects& objects = edit.objects;
  const u32 parent = def.parent ? def.parent.index : none;
  const Transform local{def.position, rotation_of(def.angle)};
  const Transform origin = in_world(objects, parent, local);
  BodyRecord record{.velocity = {def.velocity, def.angular_velocity},
                    .type = def.type,
                    .tag = def.tag,
                    .local = local,
                    .scale = def.scale};
  record.flags.set(BodyFlag::Enabled, def.enabled);
  for_each_property([&]<class Property> { Property::set(record, def.*Property::row.given); });
  const u32 body = objects.bodies.add(record);
  if (def.wrap.mode != WrapMode::None) store_wrap(objects, body, def.wrap);
  if (!(def.arcade == ArcadeDef{})) arcade_record(objects, body).settings = def.arcade;
  objects.any_platformer |= def.arcade.platformer.has_value();
  command::set_parent_link(objects, body, parent);
  for (const ColliderDef& collider : colliders) attach_collider(objects, body, collider);
  restructure(edit, body, origin, Cause::Added);
  if (def.lock_x || def.lock_y) refresh_locks(edit, body);
  if (!def.awake && objects.bodies[body].is_dynamic()) put_to_sleep(objects, body);
  return objects.bodies.id_of(body);
}

void carom::core::set_aside(Edit& edit, u32 body) {
  Objects& objects = edit.objects;
  const u32 parent = objects.bodies[body].parent;
  if (parent != none && objects.bodies[parent].anchor != none) {
    const Vec2 scale = command::scale_under(objects, body, none);
    const auto allowed = [](float x) {
      return std::copysign(clamp(abs(x), command::least_scale, command::most_scale), x);
    };
    command::reparent(edit, body, none, {allowed(scale.x), allowed(scale.y)});
  }
  command::change_role(edit, body, [](BodyRecord& record) { record.flags.set(BodyFlag::Enabled, false); });
  objects.bodies.edit(body).velocity = {};
}
