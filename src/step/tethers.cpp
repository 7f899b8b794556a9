// Pulls the arcade bodies at the ends of tethers. A dynamic body or a character is pulled by the tether's joint.
#include "arcade/stage.hpp"
#include "arcade/sweeps/neighbourhood.hpp"
#include "dynamics/islands/activity.hpp"
#include "step/arcade_stages.hpp"
#include "things/ropes/ropes.hpp"
#include "things/ropes/tether.hpp"

namespace carom::core {

namespace {

struct TiedBody {
  /// The end as it would be after the step.
  TetherEnd end{};
  Vec2 start{};
  const BodyRecord* record = nullptr;

  /// Whether the solver pulls this body.
  bool is_pulled = false;
};

TiedBody tied_at(const ArcadeJob& job, const RopeEnd& end) {
  const Objects& objects = job.objects;
  const Vec2 pin = pin_of(objects, end);
  const u32 owner = end.body ? objects.bodies[end.body.index].owner : none;
  if (owner == none) return {{pin}, pin};
  const BodyRecord& body = objects.bodies[owner];
  TiedBody tied{{pin + narrow(motion_at(job, owner, wide(pin)))}, pin, &body};
  tied.is_pulled = body.is_dynamic() || (is_pushed(objects, body) && !end.held);
  if (body.awake_body == none) return tied;
  if (body.is_arcade() && !end.held && !tied.is_pulled) {
    tied.end.velocity = job.workspace.movements[body.arcade].velocity.linear;
    tied.end.yields = true;
  } else if (body.is_dynamic()) {
    tied.end.velocity = objects.awake_bodies[body.awake_body].velocity.linear;
    tied.end.position = pin + job.dt * tied.end.velocity;
  }
  return tied;
}

void give_way(const ArcadeJob& job, const TiedBody& tied, const TetherPull& pull) {
  if (!tied.end.yields) return;
  job.workspace.movements[tied.record->arcade].velocity.linear = pull.velocity;
  shift_arcade_body(job, tied.record->arcade, wide(pull.shift));
}

// The bodies share the correction by mass. A tether that is still stretched shows that the dynamic body is stuck.
void pull_against_dynamic(const ArcadeJob& job, const TiedBody& tied, const TiedBody& dynamic, float max_length) {
  if (!tied.end.yields) return;
  const bool is_stuck = length(tied.start - dynamic.start) > max_length + job.objects.tolerances.release;
  const float share = is_stuck ? 1 : dynamic.record->mass / (dynamic.record->mass + tied.record->mass);
  if (const auto pull = pull_toward(tied.end, dynamic.end, share, max_length)) give_way(job, tied, *pull);
}

}  // namespace

void ready_tethers(Edit& edit) {
  Objects& objects = edit.objects;
  const auto& ropes = edit.state.things.find<Ropes>()->pool;
  for (u32 rope = 0; rope < ropes.end(); ++rope) {
    if (!ropes[rope].slot.occupied() || !objects.joints.holds(ropes[rope].tether)) continue;
    const u32 joint = ropes[rope].tether.index;
    const RopeDef& settings = ropes[rope].settings;
    for (u32 side = 0; side < 2; ++side) {
      const JointEnd& end = objects.joints[joint].ends[side];
      const bool held =
          end.holder != none && (settings.head.body.index == end.holder ? settings.head : settings.tail).held;
      if (end.owner != none && is_idle(objects.bodies[end.owner]) && !is_pushed(objects, objects.bodies[end.owner]))
        wake(objects, edit.pairs, end.owner, edit.pending);
      if (end.held == held) continue;
      objects.joints.edit(joint).ends[side].held = held;
      list_joint(objects, joint);
    }
  }
}

void pull_tethers(Edit& edit, const ArcadeJob& job) {
  const Objects& objects = edit.objects;
  const auto& ropes = edit.state.things.find<Ropes>()->pool;
  for (u32 rope = 0; rope < ropes.end() && objects.settings.mode == Mode::Simulate; ++rope) {
    if (!ropes[rope].slot.occupied() || !objects.joints.holds(ropes[rope].tether)) continue;
    const RopeDef settings = current_settings(objects, ropes[rope]);
    const TiedBody head = tied_at(job, settings.head);
    const TiedBody tail = tied_at(job, settings.tail);
    if (head.is_pulled) {
      pull_against_dynamic(job, tail, head, settings.max_length);
    } else if (tail.is_pulled) {
      pull_against_dynamic(job, head, tail, settings.max_length);
    } else if (const auto pulls = pull_tether(head.end, tail.end, settings.max_length)) {
      give_way(job, head, (*pulls)[0]);
      give_way(job, tail, (*pulls)[1]);
    }
  }
}

}  // namespace carom::core
