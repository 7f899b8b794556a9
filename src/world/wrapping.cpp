// Bodies that come back in at the other side.
#include "base/checks.hpp"
#include "base/sort.hpp"
#include "dynamics/islands/activity.hpp"
#include "world/arcade_edits.hpp"
#include "world/engine.hpp"
#include "world/structure.hpp"
#include "world/workspace.hpp"

namespace carom::core {

namespace {

u32 place_among_wraps(const Objects& objects, u32 body) {
  const auto is_before_body = [&](const AreaWrap& each) { return each.body < body; };
  const Array<AreaWrap>& wraps = objects.area_wraps;
  return static_cast<u32>(std::partition_point(wraps.begin(), wraps.end(), is_before_body) - wraps.begin());
}

// Unlike a teleport it keeps the last step's motion, for interpolation.
void jump_by(Edit& edit, u32 body, Vec2 shift) {
  Objects& objects = edit.objects;
  const Vec2 position = origin_of(objects, body).position + shift;
  if (!(max(abs(position.x), abs(position.y)) <= objects.tolerances.range)) return;
  const Mover before = objects.movers[objects.bodies[body].mover];
  execute(edit, command::SetPosition{objects.bodies.id_of(body), position, false});
  Mover& mover = objects.movers[objects.bodies[body].mover];
  mover.previous = {before.previous.position + shift, before.previous.rotation};
  mover.carry = before.carry;
  if (!objects.arcade.empty()) edit.engine.workspace->arcade.leaps.push_back({body, shift});
}

void shift_support_points(Objects& objects, Array<Leap>& leaps) {
  if (leaps.empty()) return;
  const auto is_before_body = [](const Leap& leap, u32 body) { return leap.body < body; };
  sort_items(leaps,
             [](const Leap& x, const Leap& y) { return std::pair(x.body, x.shift.x) < std::pair(y.body, y.shift.x); });
  for (ArcadeBody& rider : objects.arcade) {
    const BodyId support = rider.status.support.body;
    if (!objects.bodies.holds(support)) continue;
    const Leap* leap = std::lower_bound(leaps.begin(), leaps.end(), support.index, is_before_body);
    for (; leap != leaps.end() && leap->body == support.index; ++leap) rider.status.support_point += leap->shift;
  }
  leaps.clear();
}

// The joint of a tether between arcade bodies is not solved, but the tether holds.
bool ties(const Objects& objects, const JointRecord& joint) {
  const auto is_arcade = [&](const JointEnd& end) {
    return end.owner != none && objects.bodies[end.owner].is_arcade();
  };
  const auto is_present = [](const JointEnd& end) { return end.holder == none || end.owner != none; };
  return joint.active || (joint.type == JointType::Rope && std::ranges::any_of(joint.ends, is_arcade) &&
                          std::ranges::all_of(joint.ends, is_present));
}

// Bodies that are jointed go together, when the first of them has left, and not at all if one of them cannot.
// `seen` has for each mover the first body of the last figure that it was found in.
bool list_figure(Edit& edit, u32 first, Array<u32>& figure, Array<u32>& seen) {
  const Objects& objects = edit.objects;
  figure.assign(std::span(&first, 1));
  while (objects.joints.count > 0 && seen.size() < objects.movers.size()) seen.push_back(none);
  bool can_go = true;
  for (u32 next = 0; next < figure.size() && can_go; ++next) {
    for_each_joint(objects, figure[next], [&](u32 joint, u32 side) {
      const u32 other = objects.joints[joint].ends[1 - side].owner;
      if (!ties(objects, objects.joints[joint]) || other == first) return;
      can_go =
          can_go && other != none && other > first && repeats(objects, other) && objects.bodies[other].mover != none;
      if (can_go && std::exchange(seen[objects.bodies[other].mover], first) != first) figure.push_back(other);
    });
  }
  return can_go;
}

void wrap_around_world(Edit& edit) {
  const Objects& objects = edit.objects;
  const Limits span = *objects.settings.wrap_x;
  const auto periods_out = [&](u32 body) {
    return std::floor((origin_of(objects, body).position.x - span.low) / period_of(objects));
  };
  ArcadeWorkspace& workspace = edit.engine.workspace->arcade;
  workspace.keys.clear();
  workspace.seen.clear();
  for (const Mover& mover : objects.movers) {
    const bool moves = !mover.flags.has(MoverFlag::Fixed, MoverFlag::Follower);
    if (moves && repeats(objects, mover.body) && periods_out(mover.body) != 0) workspace.keys.push_back(mover.body);
  }
  sort_items(workspace.keys);
  for (const u64 key : workspace.keys) {
    const Vec2 shift{-periods_out(static_cast<u32>(key)) * period_of(objects), 0};
    if (shift.x == 0 || !list_figure(edit, static_cast<u32>(key), workspace.order, workspace.seen)) continue;
    for (const u32 body : workspace.order) jump_by(edit, body, shift);
  }
}

Vec2 shift_within(const Objects& objects, const AreaWrap& each) {
  const Vec2 position = origin_of(objects, each.body).position;
  Bounds own{position, position};
  if (each.wrap.mode == WrapMode::Screen) {
    for_each_collider(objects, each.body, [&](u32 collider) {
      own = merged(own, bounds_of(objects.colliders[collider].outline.piece, origin_of(objects, each.body)));
    });
  }
  const Vec2 travel = objects.movers[objects.bodies[each.body].mover].travel.linear;
  Vec2 shift;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const float low = each.wrap.area.min.*axis;
    const float high = each.wrap.area.max.*axis;
    const bool screen = each.wrap.mode == WrapMode::Screen;
    if (high == low) continue;
    if (own.max.*axis < low && travel.*axis < 0) shift.*axis = screen ? high - own.min.*axis : high - low;
    if (own.min.*axis > high && travel.*axis > 0) shift.*axis = screen ? low - own.max.*axis : low - high;
  }
  return shift;
}

// The platform with which a rider wraps, or `none`. Both must wrap around the screen.
u32 wrapping_carrier(const Objects& objects, const AreaWrap& rider) {
  const BodyRecord& record = objects.bodies[rider.body];
  if (rider.wrap.mode != WrapMode::Screen || !record.is_arcade()) return none;
  const BodyId support = objects.arcade[record.arcade].status.support.body;
  if (!objects.bodies.holds(support) || wrap_of(objects, support.index).mode != WrapMode::Screen) return none;
  const BodyRecord& carrier = objects.bodies[support.index];
  return carrier.mover != none && !carrier.flags.has(BodyFlag::LeavesRiders) ? support.index : none;
}

// A rider is the narrower, and would come back in before there is anything to stand on.
Vec2 shift_without_carrier(const Objects& objects, const AreaWrap& rider, Vec2 shift) {
  const u32 carrier = wrapping_carrier(objects, rider);
  if (carrier == none) return shift;
  const Vec2 travel = objects.movers[objects.bodies[carrier].mover].travel.linear;
  return {shift.x * travel.x < 0 ? 0 : shift.x, shift.y * travel.y < 0 ? 0 : shift.y};
}

void jump_with_riders(Edit& edit, u32 first, Vec2 shift) {
  Array<u32>& stack = edit.engine.workspace->arcade.pending;
  stack.assign(std::span(&first, 1));
  for (u32 next = 0; next < stack.size(); ++next) {
    for (const AreaWrap& each : edit.objects.area_wraps) {
      if (each.body != first && wrapping_carrier(edit.objects, each) == stack[next]) stack.push_back(each.body);
    }
  }
  while (!stack.empty()) jump_by(edit, stack.pop_back(), shift);
}

}  // namespace

void check_wrap(const Wrap& wrap, const Objects& objects) {
  if (wrap.mode > WrapMode::Scroll) throw Error("wrap", "is not a way to wrap");
  if (wrap.mode == WrapMode::World && !objects.settings.wrap_x) throw Error("wrap", "needs a world that has wrap_x");
  check_within("wrap.area", wrap.area.min, objects.tolerances.range);
  check_within("wrap.area", wrap.area.max, objects.tolerances.range);
  if (wrap.area.min.x > wrap.area.max.x || wrap.area.min.y > wrap.area.max.y) {
    throw Error("wrap.area", "its least corner must come first");
  }
}

Wrap wrap_of(const Objects& objects, u32 body) {
  const u32 place = place_among_wraps(objects, body);
  const Array<AreaWrap>& wraps = objects.area_wraps;
  if (place < wraps.size() && wraps[place].body == body && wraps[place].is_used()) return wraps[place].wrap;
  return {objects.bodies[body].flags.has(BodyFlag::Repeats) ? WrapMode::World : WrapMode::None};
}

void store_wrap(Objects& objects, u32 body, const Wrap& wrap) {
  Array<AreaWrap>& wraps = objects.area_wraps;
  const u32 place = place_among_wraps(objects, body);
  objects.bodies.edit(body).flags.set(BodyFlag::Repeats, wrap.mode == WrapMode::World);
  const bool in_area = wrap.mode == WrapMode::Screen || wrap.mode == WrapMode::Scroll;
  if (place < wraps.size() && wraps[place].body == body) {
    wraps[place].wrap = in_area ? wrap : Wrap{};
    while (!wraps.empty() && !wraps.back().is_used()) wraps.pop_back();
    return;
  }
  if (!in_area) return;
  wraps.push_back({body, wrap});
  std::rotate(wraps.begin() + place, wraps.end() - 1, wraps.end());
}

void wrap_bodies(Edit& edit) {
  const Objects& objects = edit.objects;
  if (objects.settings.wrap_x) wrap_around_world(edit);
  for (const AreaWrap& each : objects.area_wraps) {
    if (!each.is_used() || objects.bodies[each.body].mover == none) continue;
    Vec2 shift = shift_within(objects, each);
    if (shift != Vec2{}) shift = shift_without_carrier(objects, each, shift);
    if (shift != Vec2{}) jump_with_riders(edit, each.body, shift);
  }
  shift_support_points(edit.objects, edit.engine.workspace->arcade.leaps);
}

void command::execute(Edit& edit, const SetWrap& command) {
  Objects& objects = edit.objects;
  const u32 body = index_of(objects, command.body);
  check_wrap(command.wrap, objects);
  const bool repeated = repeats(objects, body);
  store_wrap(objects, body, command.wrap);
  if (repeats(objects, body) == repeated || objects.bodies[body].owner != body) return;
  for_each_collider(objects, body, [&](u32 collider) { refresh_collider(edit, collider, false, Cause::Role); });
}

}  // namespace carom::core
