// Bodies that wrap around to the other side.
#include "base/sort.hpp"
#include "dynamics/islands/activity.hpp"
#include "edit/arcade_edits.hpp"
#include "state/engine.hpp"
#include "state/workspace.hpp"
#include "step/arcade_stages.hpp"

namespace carom::core {

namespace {

// Unlike a teleport it keeps the last step's motion, for interpolation.
void jump_by(Edit& edit, u32 body, Vec2 shift) {
  Objects& objects = edit.objects;
  const Vec2 position = origin_of(objects, body).position + shift;
  if (!(max(abs(position.x), abs(position.y)) <= objects.tolerances.range)) return;
  const AwakeBody before = objects.awake_bodies[objects.bodies[body].awake_body];
  execute(edit, command::SetPosition{objects.bodies.id_of(body), position, false});
  AwakeBody& awake_body = objects.awake_bodies[objects.bodies[body].awake_body];
  awake_body.previous = {before.previous.position + shift, before.previous.rotation};
  awake_body.carry = before.carry;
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
  // These hold a body against the ground wherever it is.
  const bool is_placeless = joint.flags.has(JointFlag::AxisLock) || joint.type == JointType::Friction ||
                            joint.type == JointType::Gear ||
                            (joint.type == JointType::Drive && !joint.flags.has(JointFlag::LinearSpring));
  if (is_placeless && (joint.ends[0].owner == none || objects.bodies[joint.ends[0].owner].is_fixed())) return false;
  return joint.active || (joint.type == JointType::Rope && std::ranges::any_of(joint.ends, is_arcade) &&
                          std::ranges::all_of(joint.ends, is_present));
}

// Jointed bodies wrap together when the first of them has left, and not at all if one of them cannot. For each awake
// body, `seen` holds the first body of the last articulation that it was found in.
bool list_articulation(Edit& edit, u32 first, Array<u32>& articulation, Array<u32>& seen) {
  const Objects& objects = edit.objects;
  articulation.assign(std::span(&first, 1));
  while (objects.joints.count > 0 && seen.size() < objects.awake_bodies.size()) seen.push_back(none);
  bool can_go = true;
  for (u32 next = 0; next < articulation.size() && can_go; ++next) {
    for_each_joint(objects, articulation[next], [&](u32 joint, u32 side) {
      const u32 other = objects.joints[joint].ends[1 - side].owner;
      if (!ties(objects, objects.joints[joint]) || other == first) return;
      can_go = can_go && other != none && other > first && repeats(objects, other) &&
               objects.bodies[other].awake_body != none;
      if (can_go && std::exchange(seen[objects.bodies[other].awake_body], first) != first)
        articulation.push_back(other);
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
  for (const AwakeBody& awake_body : objects.awake_bodies) {
    const bool moves = !awake_body.flags.has(AwakeBodyFlag::Fixed, AwakeBodyFlag::Follower);
    if (moves && repeats(objects, awake_body.body) && periods_out(awake_body.body) != 0)
      workspace.keys.push_back(awake_body.body);
  }
  sort_items(workspace.keys);
  for (const u64 key : workspace.keys) {
    const Vec2 shift{-periods_out(static_cast<u32>(key)) * period_of(objects), 0};
    if (shift.x == 0 || !list_articulation(edit, static_cast<u32>(key), workspace.order, workspace.seen)) continue;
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
  const Vec2 travel = objects.awake_bodies[objects.bodies[each.body].awake_body].travel.linear;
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
  return carrier.awake_body != none && !carrier.flags.has(BodyFlag::LeavesRiders) ? support.index : none;
}

// A rider is narrower than its platform, so it waits, or it would reappear before there is anything to stand on.
Vec2 shift_without_carrier(const Objects& objects, const AreaWrap& rider, Vec2 shift) {
  const u32 carrier = wrapping_carrier(objects, rider);
  if (carrier == none) return shift;
  const Vec2 travel = objects.awake_bodies[objects.bodies[carrier].awake_body].travel.linear;
  return {shift.x * travel.x < 0 ? 0 : shift.x, shift.y * travel.y < 0 ? 0 : shift.y};
}

// Each is a rider's support, above the rider's place among the wraps.
void list_riders(const Objects& objects, Array<u64>& riders) {
  riders.clear();
  for (u32 place = 0; place < objects.area_wraps.size(); ++place) {
    const BodyRecord& record = objects.bodies[objects.area_wraps[place].body];
    const BodyId support = record.is_arcade() ? objects.arcade[record.arcade].status.support.body : BodyId{};
    if (support) riders.push_back(u64{support.index} << 32 | place);
  }
  sort_items(riders);
}

void jump_with_riders(Edit& edit, u32 first, Vec2 shift, std::span<const u64> riders) {
  Array<u32>& stack = edit.engine.workspace->arcade.pending;
  stack.assign(std::span(&first, 1));
  for (u32 next = 0; next < stack.size(); ++next) {
    for (const u64 key : std::ranges::equal_range(riders, u64{stack[next]}, {}, [](u64 each) { return each >> 32; })) {
      const AreaWrap& each = edit.objects.area_wraps[static_cast<u32>(key)];
      if (each.body != first && wrapping_carrier(edit.objects, each) != none) stack.push_back(each.body);
    }
  }
  while (!stack.empty()) jump_by(edit, stack.pop_back(), shift);
}

}  // namespace

void wrap_bodies(Edit& edit) {
  const Objects& objects = edit.objects;
  if (objects.settings.wrap_x) wrap_around_world(edit);
  Array<u64>& riders = edit.engine.workspace->collision.parts;
  bool any_jumped = false;
  for (const AreaWrap& each : objects.area_wraps) {
    if (!each.is_used() || objects.bodies[each.body].awake_body == none) continue;
    Vec2 shift = shift_within(objects, each);
    if (shift != Vec2{}) shift = shift_without_carrier(objects, each, shift);
    if (shift == Vec2{}) continue;
    if (!std::exchange(any_jumped, true)) list_riders(objects, riders);
    jump_with_riders(edit, each.body, shift, riders);
  }
  shift_support_points(edit.objects, edit.engine.workspace->arcade.leaps);
}

}  // namespace carom::core
