// The data of awake bodies and colliders, in dense arrays. No result depends on the order of these arrays.
#pragma once

#include "bodies/records.hpp"

namespace carom::core {

enum class AwakeBodyFlag : u16 {
  Dynamic,
  /// Static, or an object without a body.
  Fixed,
  Ccd,
  Follower,
  HasChildren,
  /// Has a `move_to` for the next step.
  Guided,
  /// Had a `move_to` in the last step, and so stops.
  Arrived,
  /// A fixed body of which only the edited colliders have proxies.
  Partial,
  /// Was put somewhere or reshaped since the last step.
  Edited,
  Arcade,
  /// During a step: the solver diverged for this body, and it was stopped.
  Diverged,
  /// Was made, woken, moved or reshaped, and may still overlap what it was put into.
  Placed,
  /// Its `debt` has been too high, and is not repaid yet.
  Battered,
  /// The last step solved some of its links directly.
  Direct,
  /// An arcade body that walks.
  Character,
  /// It has `lock_x` or `lock_y`.
  Locked,
};

/// Two values of `AwakeBody::quiet_time`. A dozing body has been told to sleep, and does so in the next step, once its
/// contacts are known. To users it is asleep already.
inline constexpr float sleepless = -1e30f;
inline constexpr float dozing = 1e9f;

/// An awake body. Lanes read it in rows of four floats.
struct alignas(64) AwakeBody {
  Placement placement{};

  Twist velocity{};
  float inverse_mass = 0;

  /// Between steps, the forces applied. During one, the acceleration.
  Twist push{};
  float inverse_inertia = 0;

  /// Its displacement in this step: predicted before the solver, real after it.
  Twist travel{};
  /// During a step: at least 1 once an impact or the solver has set `velocity` and `travel`. In a pile it is larger, by
  /// the factor by which the pile jitters more than a lone body.
  float solved = 0;

  float gravity_scale = 0;
  float linear_damping = 0;
  float angular_damping = 0;
  /// For how long it has been slow, or `sleepless`.
  float quiet_time = 0;

  /// Its pose before the last step, or where it has been put since.
  Transform previous{};

  /// What rounding dropped from its position, so that slow bodies still move far from the origin.
  Vec2 carry{};
  u32 body = none;
  Flags<AwakeBodyFlag> flags{};
  /// The solver work that its impacts have cost and that it has not repaid yet. See `Impacts`.
  u16 debt = 0;

  [[nodiscard]] bool is_dozing() const { return quiet_time >= dozing; }
  void stir() { quiet_time = min(quiet_time, 0); }
};

enum class ProxyFlag : u32 {
  /// Its fat box changed, so its pairs must be found again.
  Moved,
  /// It was edited: its pairs must be classified again, its manifolds are invalid, and bodies that sleep on it wake.
  Changed,
  Trigger,
  /// Solid and dynamic.
  Pushed,
  /// Its pairs cannot be classified without its record: it is a compound, is not solid all round, has a
  /// group, or repeats.
  Unusual,
  Repeats,
  Bouncy,
  /// Its body may have a joint, or ignore another.
  Related,
  /// It moves too fast for a fat box to help, so its pairs are found afresh in each step.
  Hasty,
  /// Solid, and of an arcade body.
  Arcade,
};

/// The collider of an awake body.
struct alignas(32) Proxy {
  /// Bounds everything that it can touch in this step, before being swept by `travel`.
  Bounds box{};
  Vec2 travel{};
  u32 awake_body = none;
  Flags<ProxyFlag> flags{};

  Layers layer = 0;
  Layers mask = 0;
  u32 collider = none;
  /// How far a radian of its body's turning can move its outline.
  float swing = 0;
  /// The margin of its fat box.
  float padding = 0;
  PieceKind kind = PieceKind::Circle;

  /// Its bounds now.
  Bounds tight{};
  /// Its box in the tree.
  Bounds fat_box{};
};

/// A copy of what each step reads from a proxy's collider, so that it finds it in one cache line.
struct alignas(64) ProxyShape {
  Material material{};
  /// As `Outline::piece`.
  Piece piece{};
};

/// A joint with an awake dynamic body.
struct AwakeJoint {
  u32 joint = none;
  /// As the ends of a `Link`.
  u32 awake_body_a = none;
  u32 awake_body_b = none;
  /// As a joint's `Link::detail`.
  u32 role = 0;
  /// The first awake joint of its articulation, or `none` if that is too dense to be solved directly.
  u32 articulation = none;
};

}  // namespace carom::core
