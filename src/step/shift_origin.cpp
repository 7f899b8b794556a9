// The command that moves the world's origin. It is here because it must reach every kind of thing.
#include "base/checks.hpp"
#include "collision/proxies.hpp"
#include "dynamics/islands/activity.hpp"
#include "edit/structure.hpp"
#include "state/engine.hpp"
#include "state/workspace.hpp"
#include "things/kinds.hpp"

namespace carom::core::command {

namespace {

/// Calls `visit(point)` for each point of a body or a joint that is kept in the world's coordinates. `reach` gives a
/// record, to read or to change.
template <class Reach, class Visit>
void for_each_place(Objects& objects, Reach reach, Visit visit) {
  for (u32 index = 0; index < objects.bodies.end(); ++index) {
    if (!objects.bodies[index].slot.occupied() || objects.bodies[index].is_passenger()) continue;
    auto& body = reach(objects.bodies, index);
    if (body.awake_body == none) {
      visit(body.placement.pose.position);
      continue;
    }
    AwakeBody& awake_body = objects.awake_bodies[body.awake_body];
    visit(awake_body.placement.pose.position);
    visit(awake_body.previous.position);
    if (awake_body.flags.has(AwakeBodyFlag::Guided)) visit(body.target.position);
  }
  for (u32 index = 0; index < objects.joints.end(); ++index) {
    if (!objects.joints[index].slot.occupied() || objects.joints[index].is_hidden()) continue;
    auto& joint = reach(objects.joints, index);
    if (joint.ends[0].holder == none) visit(joint.ends[0].anchor);
    if (joint.type != JointType::Pulley) continue;
    visit(joint.linkage.ground_a);
    visit(joint.linkage.ground_b);
  }
  for (AreaWrap& each : objects.area_wraps) {
    if (!each.is_used()) continue;
    visit(each.wrap.area.min);
    visit(each.wrap.area.max);
  }
}

void shift_colliders(Objects& objects) {
  for (u32 index = 0; index < objects.colliders.end(); ++index) {
    const ColliderRecord& collider = objects.colliders[index];
    if (!collider.slot.occupied() || collider.owner == none) continue;
    if (collider.proxy != none) {
      place_collider(objects, index, false);
      continue;
    }
    // Its owner may be partly awake, and must not give it a proxy.
    const Bounds box =
        grown(bounds_of(collider.outline.piece, frame_of(objects, collider)), box_margin(objects.tolerances));
    objects.resting.remove(index);
    objects.resting.insert(index, box);
    objects.colliders.edit(index).resting_box = box;
  }
}

void shift_reports(State& state, Vec2 origin) {
  for (ArcadeBody& arcade : state.objects.arcade) {
    if (arcade.status.support.body) arcade.status.support_point -= origin;
  }
  for (ArcadeTouch& touch : state.objects.arcade_touches) touch.point -= origin;
  for (Event& event : state.pending_events) {
    if (event.point != Vec2{}) event.point -= origin;
  }
  for (Bounds& area : state.objects.disturbed_areas) area = {area.min - origin, area.max - origin};
  for (Event& event : state.events) {
    if (event.point != Vec2{}) event.point -= origin;
  }
}

}  // namespace

void execute(Edit& edit, const ShiftOrigin& command) {
  Objects& objects = edit.objects;
  const Vec2 origin = command.origin;
  const float range = objects.tolerances.range;
  check_within("origin", origin, range);
  const auto check = [&](Vec2 point) {
    const auto farthest = [](Vec2 v) { return max(abs(v.x), abs(v.y)); };
    if (farthest(point - origin) > max(range, farthest(point)))
      throw Error("origin", "would leave something more than " + text_of(range) + " away");
  };
  const auto shift = [&](Vec2& point) { point -= origin; };
  std::optional<Limits>& span = objects.settings.wrap_x;
  for_each_place(objects, [](const auto& pool, u32 index) -> auto& { return pool[index]; }, check);
  if (span) {
    for (const float end : {span->low, span->high}) check({end, origin.y});
  }
  for_each_type(Kinds{}, [&]<class Kind> {
    if constexpr (requires { &Kind::shift; }) {
      if (const Kind* things = edit.state.things.find<Kind>()) things->check_shift(objects, check);
    }
  });

  for_each_place(objects, [](auto& pool, u32 index) -> auto& { return pool.edit(index); }, shift);
  if (span) span = {span->low - origin.x, span->high - origin.x};
  for (u32 index = 0; index < objects.joints.end(); ++index) {
    if (objects.joints[index].slot.occupied()) derive_joint(objects, index);
  }
  shift_colliders(objects);
  shift_reports(edit.state, origin);
  for_each_type(Kinds{}, [&]<class Kind> {
    if constexpr (requires { &Kind::shift; }) {
      if (edit.state.things.find<Kind>() != nullptr) edit.state.things.edit<Kind>().shift(edit, origin);
    }
  });
  ++edit.engine.version;
  edit.state.origin = edit.state.origin + wide(origin);
}

}  // namespace carom::core::command
