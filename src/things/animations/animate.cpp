// Applies animations to their bodies, and executes the commands on animations.
#include "arcade/medium.hpp"
#include "base/checks.hpp"
#include "base/sort.hpp"
#include "bodies/hierarchy.hpp"
#include "bodies/period.hpp"
#include "dynamics/islands/activity.hpp"
#include "state/workspace.hpp"
#include "things/animations/animations.hpp"
#include "things/lookup.hpp"

namespace carom::core {

namespace {

/// A tween that flips a body passes through a scale of 0, which no shape can have.
constexpr float thinnest_flip = 1e-3f;

/// Scratch for a step.
struct ActingAnimations {
  static constexpr u32 number = Animations::number;
  Heap heap;
  Array<u32> indices{heap};
};

bool can_be_animated(const Objects& objects, BodyId body) {
  return objects.bodies.holds(body) && objects.bodies[body.index].type != BodyType::Dynamic;
}

/// The awake body of a kinematic body whose own velocity is stored there, and is overwritten by travelling to a goal.
const AwakeBody* drifter(const Objects& objects, u32 body) {
  const BodyRecord& record = objects.bodies[body];
  if (!record.is_kinematic() || record.awake_body == none || is_follower(objects, record)) return nullptr;
  return &objects.awake_bodies[record.awake_body];
}

// A parent can take a goal beyond the world's limits. The body then stays as it is, and the step goes on.
template <class Command>
void attempt(Edit& edit, const Command& command) {
  try {
    execute(edit, command);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
  }
}

void put_body(Edit& edit, BodyId body, const Transform& pose) {
  const Transform now = local_of(edit.objects, body.index);
  if (pose.position != now.position) attempt(edit, command::SetPosition{body, pose.position, true});
  if (pose.rotation != now.rotation) attempt(edit, command::SetAngle{body, angle_of(pose.rotation), true});
}

// Where a parent will be at the end of the step, if an animation takes it there.
Transform goal_of(const Objects& objects, u32 body) {
  const BodyRecord& record = objects.bodies[body];
  const bool is_guided =
      record.awake_body != none && objects.awake_bodies[record.awake_body].flags.has(AwakeBodyFlag::Guided);
  return is_guided && record.is_fixed() ? record.target : origin_of(objects, body);
}

bool is_in_range(const Objects& objects, const Transform& pose) {
  return contains(grown({}, objects.tolerances.range), {pose.position, pose.position});
}

void guide(Edit& edit, u32 body, const Transform& target) {
  Objects& objects = edit.objects;
  wake(objects, edit.pairs, body, edit.pending);
  objects.awake_bodies[objects.bodies[body].awake_body].flags.set(AwakeBodyFlag::Guided);
  objects.any_steered = true;
  BodyRecord& record = objects.bodies.edit(body);
  record.velocity = {};
  record.target = target;
}

// The body is rotated at once, and moves to its position in the arcade stage.
void glide(Edit& edit, u32 body, const Transform& target) {
  Objects& objects = edit.objects;
  const BodyId id = objects.bodies.id_of(body);
  if (target.rotation != origin_of(objects, body).rotation)
    attempt(edit, command::SetAngle{id, angle_of(target.rotation), false});
  if (objects.settings.mode == Mode::Detect) return attempt(edit, command::SetPosition{id, target.position, false});
  wake(objects, edit.pairs, body, edit.pending);
  Array<Glide>& glides = edit.engine.workspace->arcade.glides;
  if (objects.bodies[body].parent != none) glides.erase_if([&](const Glide& each) { return each.body == body; });
  glides.push_back({body, target.position});
}

bool has_own_speed(const Objects& objects, const BodyRecord& body) {
  if (body.awake_body == none) return false;
  const AwakeBody& awake_body = objects.awake_bodies[body.awake_body];
  return !awake_body.flags.has(AwakeBodyFlag::Guided, AwakeBodyFlag::Arrived) && !awake_body.velocity.is_zero();
}

// Moves the descendants of a static body or a plain object along with it. Followers move by themselves.
void take_children_along(Edit& edit, u32 root, const Transform& from, const Transform& to) {
  Objects& objects = edit.objects;
  walk_down(objects, root, [&](u32 body) {
    const BodyRecord& record = objects.bodies[body];
    if (body == root || record.owner != body || is_follower(objects, record)) return true;
    const Transform target =
        record.is_fixed() ? goal_of(objects, record.parent) * unscaled(objects.bodies[record.parent], record.local)
                          : to * relative(from, origin_of(objects, body));
    if (!is_in_range(objects, target)) return false;
    if (record.is_arcade()) {
      glide(edit, body, target);
    } else if (record.is_dynamic() || has_own_speed(objects, record)) {
      attempt(edit, command::SetPosition{objects.bodies.id_of(body), target.position, false});
      if (from.rotation != to.rotation)
        attempt(edit, command::SetAngle{objects.bodies.id_of(body), angle_of(target.rotation), false});
    } else {
      guide(edit, body, {target.position, renormalized(target.rotation)});
      return true;
    }
    return false;
  });
}

// The body travels to `pose`, so that it pushes bodies in its way and carries riders.
void send_body(Edit& edit, u32 body, const Transform& pose) {
  Objects& objects = edit.objects;
  const u32 parent = objects.bodies[body].parent;
  const bool is_fixed = objects.bodies[body].is_fixed();
  if (is_fixed && pose == local_of(objects, body)) return;
  if (is_follower(objects, objects.bodies[body])) {
    wake(objects, edit.pairs, body, edit.pending);
    objects.any_steered = true;
    objects.bodies.edit(body).local = pose;
    return;
  }
  const Transform target = parent == none ? pose : goal_of(objects, parent) * unscaled(objects.bodies[parent], pose);
  if (!is_in_range(objects, target)) return;
  if (objects.bodies[body].is_arcade()) return glide(edit, body, target);
  const Transform from = origin_of(objects, body);
  guide(edit, body, target);
  if (!is_fixed) return;
  if (parent != none) objects.bodies.edit(body).local = pose;
  take_children_along(edit, body, from, target);
}

Twist drift_of(const Edit& edit, u32 body, std::span<const u32> group) {
  const AwakeBody* awake_body = drifter(edit.objects, body);
  if (awake_body == nullptr || awake_body->flags.has(AwakeBodyFlag::Guided)) return {};
  if (!awake_body->flags.has(AwakeBodyFlag::Arrived)) return awake_body->velocity;
  for (const u32 index : group) {
    const AnimationRecord& animation = edit.state.things.edit<Animations>().pool[index];
    if (animation.started) return animation.drift;
  }
  return {};
}

// Where the body would be after this step without its animations.
Goal unanimated_goal(const Objects& objects, u32 body, const Twist& drift, float dt) {
  const BodyRecord& record = objects.bodies[body];
  const AwakeBody* awake_body = drifter(objects, body);
  if (awake_body == nullptr) return {local_of(objects, body), record.scale};
  Transform pose = awake_body->flags.has(AwakeBodyFlag::Guided) ? record.target : awake_body->placement.pose;
  pose.position = pose.position + dt * drift.linear;
  if (drift.angular != 0) pose.rotation = renormalized(rotation_of(dt * drift.angular) * pose.rotation);
  if (record.parent != none) pose = local_for(objects.bodies[record.parent], goal_of(objects, record.parent), pose);
  return {pose, record.scale};
}

// Once a repeating body has crossed the seam, it is in a different image from its animation. The image is taken from
// where the animation was before this step, so that a step of more than half the world still goes the right way.
float seam_shift(const Objects& objects, AnimationRecord animation, const Goal& start, float dt) {
  Goal before = start;
  animation.time = std::max(0.0, animation.time - static_cast<double>(animation.rate) * static_cast<double>(dt));
  apply_animation(animation, objects.settings.up, before);
  return period_of(objects) * std::floor((start.pose.position.x - before.pose.position.x) / period_of(objects) + 0.5f);
}

// Teleports the body when its tween restarts. Travelling back would sweep away everything in between.
void jump_to_new_runs(Edit& edit, BodyId body, std::span<const u32> group, float dt) {
  for (const u32 index : group) {
    Goal goal{local_of(edit.objects, body.index)};
    if (start_over(edit.state.things.edit<Animations>().pool[index], dt, goal)) put_body(edit, body, goal.pose);
  }
}

// Sets the velocity along the animated axes so that this step's gravity cancels it.
void hold_arcade_body(Edit& edit, BodyId body, std::span<const u32> group, float dt) {
  wake(edit.objects, edit.pairs, body.index, edit.pending);
  const BodyRecord& record = edit.objects.bodies[body.index];
  Vec2& velocity = edit.objects.awake_bodies[record.awake_body].velocity.linear;
  const Vec2 against = Vec2{} - dt * medium_of(edit.objects, edit.objects.arcade[record.arcade], dt, edit.list).gravity;
  for (const u32 index : group) {
    const auto [x, y] = axes_of(edit.state.things.edit<Animations>().pool[index]);
    velocity = {x ? against.x : velocity.x, y ? against.y : velocity.y};
  }
}

void animate_body(Edit& edit, std::span<const u32> group, float dt) {
  auto& pool = edit.state.things.edit<Animations>().pool;
  const BodyId body = pool[group.front()].body();
  const Twist drift = drift_of(edit, body.index, group);
  Goal goal = unanimated_goal(edit.objects, body.index, drift, dt);
  for (const u32 index : group) undo_wobble(pool[index], goal);
  const Goal start = goal;
  const bool wraps = repeats(edit.objects, body.index) && edit.objects.bodies[body.index].parent == none;
  for (const u32 index : group) {
    AnimationRecord& animation = pool.edit(index);
    const float shift = wraps ? seam_shift(edit.objects, animation, start, dt) : 0;
    apply_animation(animation, edit.objects.settings.up, goal);
    if (shift != 0) goal.pose.position.x += shift;
    animation.started = true;
    animation.drift = drift;
  }
  if (goal.scale != edit.objects.bodies[body.index].scale) {
    const auto thick = [](float scale) { return std::copysign(max(abs(scale), thinnest_flip), scale); };
    attempt(edit, command::SetScale{body, {thick(goal.scale.x), thick(goal.scale.y)}});
  }
  if (edit.objects.bodies[body.index].owner == body.index) {
    jump_to_new_runs(edit, body, group, dt);
    send_body(edit, body.index, goal.pose);
  } else {
    put_body(edit, body, goal.pose);
  }
  if (edit.objects.bodies[body.index].is_arcade()) hold_arcade_body(edit, body, group, dt);
}

void remove_animation(Edit& edit, u32 index) {
  const AnimationRecord animation = edit.state.things.edit<Animations>().pool[index];
  edit.state.things.edit<Animations>().pool.remove(index);
  const BodyId body = animation.body();
  if (!animation.started || !can_be_animated(edit.objects, body)) return;
  const AwakeBody* awake_body = drifter(edit.objects, body.index);
  if (awake_body != nullptr && awake_body->flags.has(AwakeBodyFlag::Arrived) &&
      !awake_body->flags.has(AwakeBodyFlag::Guided) && !animation.drift.is_zero()) {
    attempt(edit, command::SetVelocity{body, animation.drift.linear});
    attempt(edit, command::SetAngularVelocity{body, animation.drift.angular});
  }
  if (!animation.is_wobble()) return;
  Goal goal{local_of(edit.objects, body.index)};
  undo_wobble(animation, goal);
  put_body(edit, body, goal.pose);
}

}  // namespace

void Animations::before_step(Edit& edit, float dt) {
  Array<u32>& acting = edit.engine.transient.edit<ActingAnimations>().indices;
  acting.clear();
  for (u32 index = 0; index < pool.end(); ++index) {
    if (!pool[index].slot.occupied()) continue;
    AnimationRecord& animation = pool.edit(index);
    animation.time += static_cast<double>(animation.rate) * static_cast<double>(dt);
    if (can_be_animated(edit.objects, animation.body()) && !is_waiting(animation)) acting.push_back(index);
  }
  const auto rank = [&](u32 index) {
    const u32 body = pool[index].body().index;
    return std::tuple(edit.objects.bodies[body].level, body, pool[index].settings.index(), pool[index].order, index);
  };
  sort_items(acting, [&](u32 x, u32 y) { return rank(x) < rank(y); });
  for (u32 first = 0, end = 0; first < acting.size(); first = end) {
    while (end < acting.size() && pool[acting[end]].body() == pool[acting[first]].body()) ++end;
    animate_body(edit, {&acting[first], end - first}, dt);
  }
}

void Animations::after_step(Edit& edit, float /*dt*/) {
  for (u32 index = 0; index < pool.end(); ++index) {
    if (!pool[index].slot.occupied()) continue;
    const BodyId body = pool[index].body();
    if (!body || can_be_animated(edit.objects, body)) {
      if (!has_ended(pool[index])) continue;
      edit.state.events.push_back({.type = EventType::AnimationEnd,
                                   .a = {.body = body, .body_tag = body ? edit.objects.bodies[body.index].tag : 0},
                                   .point = body ? origin_of(edit.objects, body.index).position : Vec2{},
                                   .animation = pool.id_of(index),
                                   .tag = pool[index].tag()});
    }
    remove_animation(edit, index);
  }
}

namespace command {

AnimationId execute(Edit& edit, const AddAnimation& command) {
  Animations& animations = edit.state.things.edit<Animations>();
  check_count("animations", animations.pool.count + 1);
  AnimationRecord animation = make_animation(edit.objects, command.animation, animations.made);
  const BodyId body = animation.body();
  if (body || !std::holds_alternative<TweenDef>(animation.settings)) {
    index_of(edit.objects, body);
    if (!can_be_animated(edit.objects, body))
      throw Error("body", "a dynamic body cannot be animated: make it kinematic");
  }
  // Teleport the body to the start of its path. Travelling there would sweep away everything in between.
  if (std::holds_alternative<PathDef>(animation.settings)) {
    Goal goal{local_of(edit.objects, body.index)};
    apply_animation(animation, edit.objects.settings.up, goal);
    put_body(edit, body, goal.pose);
  }
  ++animations.made;
  return animations.pool.id_of(animations.pool.add(animation));
}

void execute(Edit& edit, const SetAnimationRate& command) {
  const u32 index = index_in<Animations>(edit.state, command.animation);
  check_rate(command.rate);
  edit.state.things.edit<Animations>().pool.edit(index).rate = command.rate;
}

void execute(Edit& edit, const RemoveAnimation& command) {
  remove_animation(edit, index_in<Animations>(edit.state, command.animation));
}

}  // namespace command

}  // namespace carom::core
