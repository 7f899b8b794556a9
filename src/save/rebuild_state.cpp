// From a save's records to the engine's arrays. Nothing in a save is trusted: list pointers and all other derived data
// are rebuilt here and not read, and each setting passes the check that the command for it makes.
#include "bodies/hierarchy.hpp"
#include "bodies/lists.hpp"
#include "bodies/shape_source.hpp"
#include "dynamics/islands/activity.hpp"
#include "edit/arcade_edits.hpp"
#include "edit/joint_settings.hpp"
#include "edit/structure.hpp"
#include "save/rebuild_pairs.hpp"

namespace carom::core {

namespace {

/// Turning a child under an uneven scale can take its stretch beyond the limits of `set_scale`, but not to these.
constexpr float least_stretch = 1e-6f;
constexpr float most_stretch = 1e6f;
/// A pending force may be at most what reaches the top speed this many times a second: once in the shortest step.
constexpr float sharpest_start = 1e6f;
constexpr u64 most_steps = u64{1} << 62;

template <class IdType, class Call>
void at(const char* kind, IdType id, Call call) {
  within([&] { return kind + (" " + std::to_string(id.index)); }, call);
}

/// Hands out each slot of a pool exactly once, with its saved generation.
template <class T, class IdType>
class Slots {
 public:
  Slots(Pool<T, IdType>& pool, const char* things, std::size_t used, const std::vector<IdType>& free)
      : pool_(pool), taken_(used + free.size()) {
    check_count(things, taken_.size());
    while (pool.end() < taken_.size()) pool.records.push_back({});
    for (auto id = free.rbegin(); id != free.rend(); ++id) {
      take(*id, false);
      pool.edit(id->index).slot = {id->generation, std::exchange(first_free_, id->index)};
    }
    pool.first_free = first_free_;
  }

  /// Makes `id` the one that the pool gives next.
  void offer(IdType id) {
    take(id, true);
    pool_.edit(id.index).slot = {id.generation - 1, first_free_};
    pool_.first_free = id.index;
  }

 private:
  void take(IdType id, bool occupied) {
    if (id.index >= taken_.size() || taken_[id.index] || Slot{id.generation}.occupied() != occupied) {
      throw Error("an id is out of range, used twice or of the wrong generation");
    }
    taken_[id.index] = true;
  }

  Pool<T, IdType>& pool_;
  std::vector<bool> taken_;
  u32 first_free_ = none;
};

void check_twist(const char* argument, const Twist& twist, float linear, float angular) {
  check_within(argument, twist.linear, linear);
  check_within(argument, twist.angular, angular);
}

void check_stretch(const Matrix& stretch) {
  const float longest = max(length(stretch.x), length(stretch.y));
  check_between("stretch", longest, least_stretch, most_stretch);
  check_between("stretch", abs(determinant(stretch)) / longest, least_stretch, most_stretch);
}

void check_body(const SavedBody& body, const Tolerances& tolerances) {
  const float far = farthest_flight * tolerances.range;
  if (body.type > BodyType::Arcade) throw Error("type", "is not a body type");
  check_within("pose", body.pose.position, far);
  // `local` is in the parent's units, which may be tiny, and may span the whole coordinate range.
  check_within("local", body.local.position, 3 * far / least_stretch);
  check_within("target", body.target.position, far);
  check_within("local_center", body.local_center, far);
  check_twist("own_velocity", body.own_velocity, tolerances.top_speed, top_spin);
  check_stretch(body.stretch);
  for_each_property([&]<class Property> { Property::check(saved_value<Property>(body), tolerances); });
  if (!body.awake) return;
  check_twist("velocity", body.awake->velocity, tolerances.top_speed, top_spin);
  check_between("quiet_time", body.awake->quiet_time, 0, largest_amount);
  check_within("carry", body.awake->carry, tolerances.range);
  check_within("previous", body.awake->previous.position, far);
  check_within("turn", body.awake->turn, largest_amount);
}

BodyRecord record_of(const SavedBody& body) {
  BodyRecord record{.placement = {body.pose, body.local_center},
                    .velocity = body.own_velocity,
                    .type = body.type,
                    .parent = body.parent,
                    .tag = body.tag,
                    .local = body.local,
                    .scale = body.scale,
                    .stretch = body.stretch,
                    .mass = body.mass,
                    .inertia = body.inertia,
                    .target = body.target};
  if (record.is_fixed()) record.velocity = {};
  record.flags.set(BodyFlag::Enabled, body.enabled);
  for_each_property([&]<class Property> { Property::set(record, saved_value<Property>(body)); });
  return record;
}

bool is_body(const Objects& objects, u32 index) {
  return index < objects.bodies.end() && objects.bodies[index].slot.occupied();
}

void add_arcade(Objects& objects, u32 index, const SavedBody& body) {
  check_wrap(body.wrap, objects);
  if (body.wrap.mode != WrapMode::None) store_wrap(objects, index, body.wrap);
  if (body.type == BodyType::Arcade && !body.arcade) throw Error("an arcade body must have its settings");
  if (!body.arcade) return;
  const Tolerances& tolerances = objects.tolerances;
  const PlatformerState& platformer = body.arcade->platformer;
  check_arcade(body.arcade->settings, tolerances);
  check_within("support_point", body.arcade->status.support_point, farthest_flight * tolerances.range);
  check_within("belt", body.arcade->belt, 2 * tolerances.top_speed);
  for (const Vec2 each :
       {body.arcade->last_velocity, body.arcade->thrown, body.arcade->ground_velocity,
        Vec2{platformer.inherited, platformer.inherited_rise}, Vec2{platformer.given, body.arcade->slip}}) {
    check_within("velocity", each, tolerances.top_speed);
  }
  check_between("soaked", body.arcade->soaked, 0, 1);
  check_within("shove", body.arcade->shove, tolerances.range);
  check_within("steep_face", body.arcade->steep_face, 2);
  check_within("support_normal", body.arcade->status.support_normal, 2);
  check_within("wall", platformer.last_wall, 1);
  check_within("move", platformer.input.move, 1);
  check_within("wall", body.arcade->status.wall, 1);
  for (const Vec2 each : {platformer.standing_a, platformer.standing_b, platformer.standing_offset}) {
    check_within("platformer", each, tolerances.range);
  }
  ArcadeBody& arcade = arcade_record(objects, index) = *body.arcade;
  arcade.body = index;
  objects.any_platformer |= arcade.settings.platformer.has_value();
  if (!arcade.settings.platformer) arcade.status.climbing = false;
}

void add_bodies(const SavedState& saved, Objects& objects) {
  Slots slots(objects.bodies, "bodies", saved.bodies.size(), saved.world.free_bodies);
  // What each stretch becomes when an edit works it out again from the scales.
  std::vector<Matrix> inherited(objects.bodies.end());
  for (const SavedBody& body : saved.bodies) {
    at("body", body.id, [&] {
      check_body(body, objects.tolerances);
      if (body.parent != none && !is_body(objects, body.parent)) throw Error("parent", "does not come before it");
      check_within("local", in_world(objects, body.parent, body.local).position,
                   farthest_flight * objects.tolerances.range);
      slots.offer(body.id);
      const u32 index = objects.bodies.add(record_of(body));
      inherited[index] =
          stretch_under(body.parent == none ? Matrix{} : inherited[body.parent], body.local.rotation, body.scale);
      check_stretch(inherited[index]);
      BodyRecord& record = objects.bodies.edit(index);
      const Role role = role_of(objects, index);
      record.anchor = role.anchor;
      record.owner = role.owner;
      add_arcade(objects, index, body);
      if (body.parent == none) return;
      BodyRecord& parent = objects.bodies.edit(body.parent);
      record.level = parent.level + 1;
      parent.first_child = list_append(parent.first_child, index,
                                       [&](u32 each) -> Neighbours& { return objects.bodies.edit(each).siblings; });
    });
  }
}

void add_colliders(const SavedState& saved, Edit& edit) {
  Objects& objects = edit.objects;
  Slots slots(objects.colliders, "colliders", saved.colliders.size(), saved.world.free_colliders);
  for (const SavedCollider& collider : saved.colliders) {
    at("collider", collider.id, [&] {
      if (!is_body(objects, collider.holder)) throw Error("holder", "is not a body");
      check_collider(collider.settings, objects.tolerances);
      check_collider_count(objects, {&collider.settings, 1});
      const Tilemap* map = std::get_if<Tilemap>(&collider.settings.shape);
      const auto is_plain = [](const Tile& tile) { return is_usual(tile, {}); };
      if (collider.role > GridRole::Terrain ||
          (collider.role == GridRole::Terrain && (map == nullptr || !std::ranges::all_of(map->tiles, is_plain))))
        throw Error("role", "does not suit its shape");
      objects.any_breakable |= collider.role == GridRole::Terrain;
      slots.offer(collider.id);
      ColliderRecord& record =
          objects.colliders.edit(attach_collider(objects, collider.holder, collider.settings, collider.role));
      record.outline = outline_of(objects, record);
      if (collider.settings.enabled) record.owner = objects.bodies[collider.holder].owner;
      edit.pairs.note(record);
    });
  }
  for (const SavedBody& body : saved.bodies) {
    if (objects.bodies[body.id.index].owner != body.id.index) continue;
    update_mass(objects, body.id.index);
    measure_extent(objects, body.id.index);
  }
}

void add_joints(const SavedState& saved, Objects& objects) {
  Slots slots(objects.joints, "joints and ignored pairs", saved.joints.size(), saved.world.free_joints);
  for (const SavedJoint& joint : saved.joints) {
    at("joint", joint.id, [&] {
      for (const Transform& end : {joint.end_a, joint.end_b})
        check_within("anchor", end.position, farthest_flight * objects.tolerances.range);
      check_within("winding", joint.winding, largest_amount);
      JointRecord record{.winding = joint.winding,
                         .reaction = joint.reaction,
                         .ends = {JointEnd{.anchor = joint.end_a.position, .frame = joint.end_a.rotation},
                                  JointEnd{.anchor = joint.end_b.position, .frame = joint.end_b.rotation}}};
      configure_joint(record, joint.settings, objects.tolerances);
      record.flags.set(JointFlag::IgnoreOnly, joint.ignore_only);
      record.flags.set(JointFlag::AxisLock, joint.axis_lock);
      check_within("phases", joint.phases, largest_angle);
      record.linkage.phases = joint.phases;
      objects.hidden_joints += record.is_hidden() ? 1U : 0U;
      slots.offer(joint.id);
      objects.joints.add(record);
    });
  }
}

void link_joint_ends(const SavedState& saved, Objects& objects) {
  const auto end_at = [&](u32 end) -> JointEnd& { return objects.joints.edit(end / 2).ends[end % 2]; };
  for (const SavedBody& body : saved.bodies) {
    at("body", body.id, [&] {
      for (const u32 end : body.joint_ends) {
        if (end / 2 >= objects.joints.end() || !objects.joints[end / 2].slot.occupied() || end_at(end).holder != none) {
          throw Error("joint_ends", "names one that does not exist or is taken");
        }
        end_at(end).holder = body.id.index;
        u32& first = objects.bodies.edit(body.id.index).first_joint;
        first = list_append(first, end, [&](u32 each) -> Neighbours& { return end_at(each).siblings; });
      }
    });
  }
  for (const SavedJoint& joint : saved.joints) {
    at("joint", joint.id, [&] {
      const auto& ends = objects.joints[joint.id.index].ends;
      if (ends[1].holder == none || ends[0].holder == ends[1].holder) throw Error("needs two different bodies");
      derive_joint(objects, joint.id.index);
    });
  }
}

void add_motion(Objects& objects, const SavedBody& body, const SavedMotion& motion) {
  const u32 index = body.id.index;
  const BodyRecord& record = objects.bodies[index];
  if (record.owner != index) throw Error("is awake without being in the world");
  if (motion.partial && !record.is_fixed()) throw Error("only a static body can be partly awake");
  if ((motion.guided || motion.arrived) && record.is_free()) throw Error("a dynamic or arcade body cannot be guided");
  const bool stands_still = motion.partial || (record.is_fixed() && !is_follower(objects, record) && !motion.arrived);
  const Twist own_velocity = record.velocity;
  add_awake_body(objects, index);
  objects.bodies.edit(index).velocity = own_velocity;
  AwakeBody& awake_body = objects.awake_bodies.back();
  awake_body.velocity = stands_still ? Twist{} : motion.velocity;
  const float force = min(
      sharpest_start * objects.tolerances.top_speed / (record.is_arcade() ? 1 / record.mass : awake_body.inverse_mass),
      1e30f);
  const float torque = min(sharpest_start * top_spin / awake_body.inverse_inertia, 1e30f);
  awake_body.push = {min(max(motion.force.linear, {-force, -force}), {force, force}),
                     clamp(motion.force.angular, -torque, torque)};
  awake_body.quiet_time = record.is_dynamic() ? motion.quiet_time : min(motion.quiet_time, 0.5f * dozing);
  objects.any_dozing |= awake_body.is_dozing();
  awake_body.carry = motion.carry;
  awake_body.previous = motion.previous;
  awake_body.travel.angular = motion.turn;
  awake_body.flags.set(AwakeBodyFlag::Guided, motion.guided);
  awake_body.flags.set(AwakeBodyFlag::Arrived, motion.arrived);
  awake_body.flags.set(AwakeBodyFlag::Partial, motion.partial);
  awake_body.flags.set(AwakeBodyFlag::Edited, motion.edited);
  awake_body.flags.set(AwakeBodyFlag::Placed, motion.placed);
  awake_body.flags.set(AwakeBodyFlag::Battered, motion.battered && motion.debt > 0);
  awake_body.flags.set(AwakeBodyFlag::Direct, motion.direct);
  awake_body.debt = static_cast<u16>(std::min(motion.debt, u32{std::numeric_limits<u16>::max()}));
  refresh_awake_body(objects, index);
}

// A collider goes to the moving tree if its owner has an awake body by then, so those at rest are placed first.
void set_in_motion(const SavedState& saved, Objects& objects) {
  std::vector<const SavedMotion*> motions(objects.bodies.end());
  for (const SavedBody& body : saved.bodies) motions[body.id.index] = body.awake ? &*body.awake : nullptr;
  const auto place = [&](bool moving) {
    for (const SavedCollider& collider : saved.colliders) {
      const u32 owner = objects.colliders[collider.id.index].owner;
      if (owner == none) continue;
      const bool moves = motions[owner] != nullptr && (!motions[owner]->partial || collider.stirred);
      if (moves == moving) place_collider(objects, collider.id.index, collider.changed);
    }
  };
  place(false);
  for (const SavedBody& body : saved.bodies) {
    if (body.awake) at("body", body.id, [&] { add_motion(objects, body, *body.awake); });
  }
  place(true);
  objects.any_asleep = objects.any_steered = true;
}

void list_joints(const SavedState& saved, Edit& edit) {
  Objects& objects = edit.objects;
  for (const SavedJoint& joint : saved.joints) {
    bool awake = false;
    bool asleep = false;
    for (const JointEnd& end : objects.joints[joint.id.index].ends) {
      if (end.owner == none || !is_pushed(objects, objects.bodies[end.owner])) continue;
      (objects.bodies[end.owner].awake_body == none ? asleep : awake) = true;
    }
    if (awake) list_joint(objects, joint.id.index);
    if (awake && asleep) wake_joint(edit, joint.id.index);
  }
}

void set_world(const SavedState& saved, Edit& edit) {
  State& state = edit.state;
  if (saved.world.step_count > most_steps || saved.world.time < 0) throw Error("its time is out of range");
  state.step_count = saved.world.step_count;
  state.time = saved.world.time;
  Layers expected = default_layer;
  for (const std::string& name : saved.world.layers) {
    expected <<= 1;
    if (execute(edit, command::NameLayer{name}) != expected) throw Error("layer", "a name is given twice");
  }
  for (const Event& event : saved.last_step.events) {
    if (event.type > EventType::Tear || event.type == EventType::Stay ||
        (!state.events.empty() && event.type < state.events.back().type)) {
      throw Error("events", "are of an unknown type or out of order");
    }
    state.events.push_back(event);
  }
  for (const Event& event : saved.touches.pending_events) {
    if (event.type != EventType::JointBreak && event.type != EventType::OutOfRange &&
        (event.type < EventType::Split || event.type > EventType::Tear))
      throw Error("pending_events", "are of a type that no edit reports");
    state.pending_events.push_back(event);
  }
  state.objects.disturbed_areas.assign(saved.touches.disturbed_areas);
  state.fell_asleep.assign(saved.last_step.fell_asleep);
  state.solved_contacts = saved.last_step.solved_contacts;
  state.crowded = saved.last_step.crowded;
  state.shortfall = {saved.last_step.iterated_joints, saved.last_step.battered_bodies, saved.last_step.soft_islands};
}

}  // namespace

void rebuild_state(const SavedState& saved, Edit& edit) {
  set_world(saved, edit);
  add_bodies(saved, edit.objects);
  add_colliders(saved, edit);
  add_joints(saved, edit.objects);
  link_joint_ends(saved, edit.objects);
  rebuild_joint_forces(saved, edit.objects);
  set_in_motion(saved, edit.objects);
  rebuild_pairs(saved, edit);
  list_joints(saved, edit);
  for_each_kind_by_number([&]<class Kind> {
    const typename Kind::Saved& things = saved_part<Kind>(saved.things);
    if (!is_usual(things, {})) edit.state.things.edit<Kind>().rebuild(things, edit.objects);
  });
}

}  // namespace carom::core
