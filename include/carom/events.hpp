// What a step reports, and the one question that it may ask.
#pragma once

#include <functional>

#include "carom/collider.hpp"

namespace carom {

enum class EventType : std::uint8_t {
  /// Two colliders parted, or one was removed or switched off. Every `Enter` has exactly one.
  Exit,
  /// Two colliders began to overlap, or one began to block the other.
  Enter,
  /// Two colliders that entered before the last step still touch. Listed only on request.
  Stay,
  /// A joint carried more than its breaking force or torque and was removed.
  JointBreak,
  /// A path or a tween reached its end and was removed. `a` is its body.
  AnimationEnd,
  /// A timer ran out.
  Timer,
  /// The next four have an arcade body as `a`. It met a solid that it was not touching on that side, at `speed`.
  Impact,
  /// It became grounded, on `b`.
  Land,
  /// It ceased to be grounded, or parted from the support that it was given. `b` may be stale.
  LoseSupport,
  /// `b` began to press it into another solid.
  Crush,
  /// Body `a`, of any type, went beyond the range of coordinates or the solver lost hold of it. It was stopped and
  /// switched off, and taken from its parent `b` if it would have become part of that. Place it and switch it on again.
  /// A `soft_body` that does is stopped until it is placed.
  OutOfRange,
  /// Two solids collided at a `speed` above the world's `hit_speed`, whether or not they already touched.
  Hit,
  /// Body `a` was made from a part of body `b`, at `point`, in this step or by a cut before it.
  Split,
  /// A sliver of `a` at `point` was too small to keep, and was dropped. Its ids may be stale.
  Dust,
  /// `soft_body` ceased to touch `b`, or `other_soft_body`. Every `SoftEnter` has exactly one. The ids may be stale.
  SoftExit,
  /// `soft_body` began to touch the solid or overlap the trigger `b`, or to touch `other_soft_body`.
  SoftEnter,
  /// `soft_body` tore or was cut at `point`. If a part came away, that is `other_soft_body`.
  Tear,
};

struct Event {
  EventType type = EventType::Enter;
  /// The step in which it happened. The first is 1.
  std::uint64_t step = 0;
  /// In an `Exit` the ids may be stale; the tags still tell who it was. A `JointBreak` has no colliders.
  Party a{};
  Party b{};
  Vec2 point{};
  /// From `b` toward `a`. Zero for a trigger and in an `Exit`.
  Vec2 normal{};
  /// How fast the two were closing along the normal, before the response.
  float speed = 0;
  /// Along the normal, over the whole step, in kg units/s.
  float impulse = 0;
  JointId joint{};
  AnimationId animation{};
  TimerId timer{};
  /// Of the joint, the animation, the timer or the soft body.
  Tag tag = 0;
  /// The load that broke a joint, with the signs of `Joint::reaction_force` and `Joint::reaction_torque`.
  Vec2 force{};
  float torque = 0;
  /// Of a new piece or of dust, in square units.
  float area = 0;
  SoftBodyId soft_body{};
  SoftBodyId other_soft_body{};

  /// The same event with `a` and `b` exchanged, and the normal, the force and the torque turned round.
  [[nodiscard]] Event swapped() const;
  /// The same event with `body` as `a`, or nothing if it has no part in it.
  [[nodiscard]] std::optional<Event> seen_from(BodyId body) const;
};

/// A contact on its way to the solver. Changes to `enabled` and `material` last for this step.
struct PreSolve {
  Party a{};
  Party b{};
  Vec2 point{};
  /// From `b` toward `a`.
  Vec2 normal{};
  /// Negative where they overlap. Contacts are made a little before shapes touch.
  float separation = 0;
  /// How fast the two are closing along the normal.
  float speed = 0;
  bool enabled = true;
  /// Both surfaces combined.
  Material material{};
};

/// Runs on the thread that called `step`. It may read the world; an edit throws.
using PreSolveCallback = std::function<void(PreSolve&)>;

}  // namespace carom
