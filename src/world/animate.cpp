// Carries what animations want over to their bodies, and the commands on them.
#include "world/animate.hpp"

#include "arcade/course.hpp"
#include "base/checks.hpp"
#include "base/sort.hpp"
#include "bodies/hierarchy.hpp"
#include "bodies/period.hpp"
#include "dynamics/islands/activity.hpp"
#include "world/engine.hpp"
#include "world/workspace.hpp"

namespace carom::core {

namespace {

/// A tween that flips a body passes through a scale of 0, which no shape can have.
constexpr float thinnest_flip = 1e-3f;

bool can_be_animated(const Objects& objects, BodyId body) {
  return objects.bodies.holds(body) && objects.bodies[body.index].type != BodyType::Dynamic;
}

/// The mover of a kinematic body that keeps its own velocity there, and so loses it by travelling to a goal.
const Mover* drifter(const Objects& objects, u32 body) {
  const BodyRecord& record = objects.bodies[body];
  if (!record.is_kinematic() || record.mover == none || is_follower(objects, record)) return nullptr;
  return &objects.movers[record.mover];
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

void send_body(Edit& edit, BodyId body, const Transform& pose) {
  Objects& objects = edit.objects;
  const u32 parent = objects.bodies[body.index].parent;
  if (is_follower(objects, objects.bodies[body.index])) {
    wake(objects, edit.pairs, body.index, edit.pending);
    objects.any_steered = true;
    objects.bodies.edit(body.index).local = pose;
    return;
  }
  const Transform target = in_world(objects, parent, pose);
  if (!contains(grown({}, objects.tolerances.range), {target.position, target.position})) return;
  execute(edit, command::MoveTo{body, target.position, {}});
  objects.bodies.edit(body.index).target = target;
}

Twist drift_of(const Edit& edit, u32 body, std::span<const u32> group) {
  const Mover* mover = drifter(edit.objects, body);
  if (mover == nullptr || mover->flags.has(MoverFlag::Guided)) return {};
  if (!mover->flags.has(MoverFlag::Arrived)) return mover->velocity;
  for (const u32 index : group) {
    const AnimationRecord& animation = edit.state.props.animations.pool[index];
    if (animation.started) return animation.drift;
  }
  return {};
}

// Where the body would be after this step without its animations.
Goal unanimated_goal(const Objects& objects, u32 body, const Twist& drift, float dt) {
  const BodyRecord& record = objects.bodies[body];
  const Mover* mover = drifter(objects, body);
  if (mover == nullptr) return {local_of(objects, body), record.scale};
  Transform pose = mover->flags.has(MoverFlag::Guided) ? record.target : mover->placement.pose;
  pose.position = pose.position + dt * drift.linear;
  if (drift.angular != 0) pose.rotation = renormalized(rotation_of(dt * drift.angular) * pose.rotation);
  if (record.parent != none) pose = local_for(objects.bodies[record.parent], origin_of(objects, record.parent), pose);
  return {pose, record.scale};
}

// A body that repeats is in another image than its animation once it has crossed the seam. The image is taken from
// where the animation was before this step, so that a step of more than half the world still goes the right way.
float seam_shift(const Objects& objects, AnimationRecord animation, const Goal& start, float dt) {
  Goal before = start;
  animation.time = std::max(0.0, animation.time - static_cast<double>(animation.rate) * static_cast<double>(dt));
  apply_animation(animation, objects.settings.up, before);
  return period_of(objects) * std::floor((start.pose.position.x - before.pose.position.x) / period_of(objects) + 0.5f);
}

// A body that travelled back to the start of its tween would sweep away all that is between.
void jump_to_new_runs(Edit& edit, BodyId body, std::span<const u32> group, float dt) {
  for (const u32 index : group) {
    Goal goal{local_of(edit.objects, body.index)};
    if (start_over(edit.state.props.animations.pool[index], dt, goal)) put_body(edit, body, goal.pose);
  }
}

// Along the animated axes its velocity is left so that the step's gravity brings it to nothing.
void hold_arcade_body(Edit& edit, BodyId body, std::span<const u32> group, float dt) {
  const BodyRecord& record = edit.objects.bodies[body.index];
  Vec2& velocity = edit.objects.movers[record.mover].velocity.linear;
  const Vec2 against = Vec2{} - dt * gravity_on(edit.objects, edit.objects.arcade[record.arcade]);
  for (const u32 index : group) {
    const auto [x, y] = axes_of(edit.state.props.animations.pool[index]);
    velocity = {x ? against.x : velocity.x, y ? against.y : velocity.y};
  }
}

void animate_body(Edit& edit, std::span<const u32> group, float dt) {
  auto& pool = edit.state.props.animations.pool;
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
  if (edit.objects.bodies[body.index].is_kinematic()) {
    jump_to_new_runs(edit, body, group, dt);
    send_body(edit, body, goal.pose);
    return;
  }
  put_body(edit, body, goal.pose);
  if (edit.objects.bodies[body.index].is_arcade()) hold_arcade_body(edit, body, group, dt);
}

void remove_animation(Edit& edit, u32 index) {
  const AnimationRecord animation = edit.state.props.animations.pool[index];
  edit.state.props.animations.pool.remove(index);
  const BodyId body = animation.body();
  if (!animation.started || !can_be_animated(edit.objects, body)) return;
  const Mover* mover = drifter(edit.objects, body.index);
  if (mover != nullptr && mover->flags.has(MoverFlag::Arrived) && !mover->flags.has(MoverFlag::Guided) &&
      !animation.drift.is_zero()) {
    attempt(edit, command::SetVelocity{body, animation.drift.linear});
    attempt(edit, command::SetAngularVelocity{body, animation.drift.angular});
  }
  if (!animation.is_wobble()) return;
  Goal goal{local_of(edit.objects, body.index)};
  undo_wobble(animation, goal);
  put_body(edit, body, goal.pose);
}

}  // namespace

void animate_bodies(Edit& edit, float dt) {
  auto& pool = edit.state.props.animations.pool;
  Array<u32>& acting = edit.engine.workspace->animations;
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

void end_animations(Edit& edit) {
  const auto& pool = edit.state.props.animations.pool;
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
  Animations& animations = edit.state.props.animations;
  check_room("animations", animations.pool.count + 1);
  AnimationRecord animation = make_animation(edit.objects, command.animation, animations.made);
  const BodyId body = animation.body();
  if (body || !std::holds_alternative<TweenDef>(animation.settings)) {
    index_of(edit.objects, body);
    if (!can_be_animated(edit.objects, body))
      throw Error("body", "a dynamic body cannot be animated: make it kinematic");
  }
  // A body that travelled to the start of its path would sweep away all that is between.
  if (std::holds_alternative<PathDef>(animation.settings)) {
    Goal goal{local_of(edit.objects, body.index)};
    apply_animation(animation, edit.objects.settings.up, goal);
    put_body(edit, body, goal.pose);
  }
  ++animations.made;
  return animations.pool.id_of(animations.pool.add(animation));
}

void execute(Edit& edit, const SetAnimationRate& command) {
  const u32 index = index_of(edit.state.props, command.animation);
  check_rate(command.rate);
  edit.state.props.animations.pool.edit(index).rate = command.rate;
}

void execute(Edit& edit, const RemoveAnimation& command) {
  remove_animation(edit, index_of(edit.state.props, command.animation));
}

}  // namespace command

}  // namespace carom::core
