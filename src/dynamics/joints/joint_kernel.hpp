// Solves joints in lanes, one joint at a time: its free axes first, and then its held ones as a block.
#pragma once

#include "dynamics/joints/types.hpp"

CAROM_LANES_BEGIN

/// What only a joint with a spring, a motor or limits has.
struct DriveRow {
  Drive drive;
  LaneSoftness spring;
  /// By slot.
  std::array<Float, joint_slot::count> impulse;
  /// The impulses of the two limits, summed over the sub-steps so far.
  std::array<Float, 2> earlier;
};
struct NoDriveRow {};

/// What only a joint that pulls or drives a point has.
struct PlanarRow : DriveRow {
  PlanarDrive planar;
  LaneSoftness pull;
  /// The bounds of its two rows, and the velocity that they drive at, in the world's axes.
  Vec bounds, wanted;
};

struct GearingRow {
  Gearing gearing;
  /// For a gear, its `phases_of`.
  Vec phases;
};
struct NoGearingRow {
  static constexpr bool gearing = false;
};

/// The impulse along a `SplitAxis`. A gets the opposite of `linear_a`.
struct SplitImpulse : Impulse {
  Vec linear_a;
};

CAROM_INLINE Impulse impulse_along(const Axis& axis, Float impulse) {
  return {impulse * axis.direction, impulse * axis.arm_a, impulse * axis.arm_b};
}
CAROM_INLINE SplitImpulse impulse_along(const SplitAxis& axis, Float impulse) {
  return {impulse_along(static_cast<const Axis&>(axis), impulse), impulse * axis.direction_a};
}
CAROM_INLINE SplitImpulse operator+(const SplitImpulse& x, const SplitImpulse& y) {
  return {static_cast<const Impulse&>(x) + y, x.linear_a + y.linear_a};
}
CAROM_INLINE SplitImpulse operator-(const SplitImpulse& x, const SplitImpulse& y) {
  return {static_cast<const Impulse&>(x) - y, x.linear_a - y.linear_a};
}
CAROM_INLINE void apply(LaneBody& a, LaneBody& b, const SplitImpulse& impulse) {
  const Vec velocity_a = a.velocity - a.inverse_mass * impulse.linear_a;
  apply(a, b, static_cast<const Impulse&>(impulse));
  a.velocity = velocity_a;
}

template <class Joint>
using ImpulseOf = decltype(impulse_along(AxisOf<Joint>{}, 0.0f));

template <class Joint>
struct JointRow
    : std::conditional_t<is_planar<Joint>, PlanarRow, std::conditional_t<is_driven<Joint>, DriveRow, NoDriveRow>>,
      std::conditional_t<is_geared<Joint>, GearingRow, NoGearingRow> {
  Ends ends;
  JointFrame frame;
  /// The whole impulse along each axis.
  std::array<Float, axis_count<Joint>> along;
  /// The impulse that these applied to the bodies in the last pass.
  ImpulseOf<Joint> applied;
  /// Over the step: the impulse on `b`, and its moment about the anchor.
  Vec total;
  Float total_moment;
};

/// A joint that holds an angle converges more slowly, and must be softer.
template <class Joint>
CAROM_INLINE const Softness& softness_for(const Substeps& substeps) {
  return count_of<Joint>(role::turns | role::oriented) == 0 ? substeps.pin : substeps.joint;
}

// A slow spring is explicit, so that it keeps oscillating. As it nears the stiffness of a rigid joint it becomes as
// implicit and as damped as that joint, since the lane solver is not stable with anything stiffer. A spring that is
// tuned to more mass than it meets must be `implicit`, for the same reason.
CAROM_INLINE LaneSoftness spring_softness(Float frequency, Float damping_ratio, const Substeps& substeps,
                                          bool implicit) {
  const Float phase = min(substeps.h * frequency, joint_phase);
  const Float square = phase * phase;
  const Float share = square * (1 / (joint_phase * joint_phase));
  Float g = (share * share * share) * (square + (2 * joint_damping_ratio) * phase) + 2.0f * damping_ratio * phase;
  if (implicit) g = max(g, square);
  const Float leak = 1.0f / (1.0f + g);
  return {substeps.inverse_h * square * leak, g * leak, leak};
}

/// Takes the stored forces of one axis's rows as their impulses, and sums them.
struct RowLoader {
  DriveRow& row;
  const std::array<Float, joint_slot::count>& stored;
  float h;
  Float sum;

  CAROM_INLINE void take(u32 slot, float sign, Float low, Float high) {
    row.impulse[slot] = h * clamp(stored[slot], low, high);
    sum = sum + sign * row.impulse[slot];
  }
  CAROM_INLINE void spring(u32 slot, Float /*stretch*/, Float low, Float high) { take(slot, 1, low, high); }
  CAROM_INLINE void motor(u32 slot, Float /*speed*/, Float force) { take(slot, 1, -force, force); }
  CAROM_INLINE void stop(u32 slot, float sign, Float gap, Mask locked) {
    take(slot, sign, select(locked, Float(-unbounded), 0.0f), select(gap < 0.5f * unbounded, Float(unbounded), 0.0f));
  }
  CAROM_INLINE static Float speed_to_close(Float gap) { return gap; }
};

/// Solves one axis's rows in turn. The relaxing pass leaves springs alone, and corrects no positions.
/// `Retuned` says that a spring's frequency is for `spring_mass`, and not for the effective mass along the axis.
template <bool Relax, bool Retuned>
struct RowSolver {
  DriveRow& row;
  const Substeps& substeps;
  const Softness& soft;
  const LaneSoftness& springiness;
  /// The fastest that an error is corrected.
  float strongest_bias;
  Float inverse_mass, mass, spring_mass;
  Float speed;
  Float change;

  CAROM_INLINE void settle(u32 slot, float sign, Float wanted) {
    const Float step = sign * (wanted - row.impulse[slot]);
    row.impulse[slot] = wanted;
    change = change + step;
    speed = speed + inverse_mass * step;
  }
  CAROM_INLINE void spring(u32 slot, Float stretch, Float low, Float high) {
    if constexpr (Relax) return;
    const Float impulse = row.impulse[slot];
    const Float lack = spring_mass * (springiness.stiffness * stretch + springiness.damping * speed);
    const Float resistance =
        Retuned ? 1.0f / (springiness.leak + springiness.damping * spring_mass * inverse_mass) : Float(1.0f);
    const Float wanted = impulse - resistance * (lack + springiness.leak * impulse);
    settle(slot, 1, clamp(wanted, substeps.h * low, substeps.h * high));
  }
  CAROM_INLINE void motor(u32 slot, Float target, Float force) {
    const Float bound = substeps.h * force;
    settle(slot, 1, clamp(row.impulse[slot] - mass * (speed - target), -bound, bound));
  }
  // A limit may take back what it pushed earlier in the step, or a joint that starts beyond it would be flung.
  CAROM_INLINE void stop(u32 slot, float sign, Float gap, Mask locked) {
    const Float impulse = row.impulse[slot];
    Float& earlier = row.earlier[slot - joint_slot::low];
    const Mask closed = (gap <= 0.0f) | locked;
    const Float open_speed = substeps.inverse_h * min(select(closed, Float(0.0f), gap), 1e15f);
    if constexpr (Relax) {
      const Float rigid = impulse - mass * (sign * speed + open_speed);
      const Float least = select(locked, Float(-unbounded), select(closed, impulse - earlier, Float(0.0f)));
      settle(slot, sign, select((impulse > 0.0f) | closed, max(rigid, least), impulse));
    } else {
      const Float bias = select(closed, clamp(soft.stiffness * gap, -strongest_bias, strongest_bias), open_speed);
      const Float damping = select(closed, Float(soft.damping), Float(1.0f));
      const Float least = select(locked, Float(-unbounded), select(closed, -earlier, Float(0.0f)));
      settle(slot, sign, max(damping * impulse - mass * (bias + damping * (sign * speed)), least));
      earlier = earlier + row.impulse[slot];
    }
  }
  [[nodiscard]] CAROM_INLINE Float speed_to_close(Float gap) const {
    const Float opening = Relax ? Float(0.0f) : max(soft.stiffness * gap, -strongest_bias);
    return select(gap > 0.0f, substeps.inverse_h * min(gap, 1e15f), opening);
  }
};

template <class Joint, u32 Index, class Rows>
CAROM_INLINE void give_rows(const JointRow<Joint>& row, Float position, Rows& rows) {
  if constexpr (Joint::roles[Index] == role::pull) {
    const Float bound = Index == 0 ? row.bounds.x : row.bounds.y;
    rows.spring(Index, position, -bound, bound);
  } else if constexpr (Joint::roles[Index] == role::slip) {
    rows.motor(Index, Index == 0 ? row.wanted.x : row.wanted.y, Index == 0 ? row.bounds.x : row.bounds.y);
  } else {
    give_drive_rows<Joint::roles[Index]>(row.drive, position, rows);
  }
}

template <class Joint, u32 Index>
inline constexpr bool has_rows =
    Index < axis_count<Joint> && (Joint::roles[Index] & (role::driven | role::planar | role::run_out)) != 0;

template <class Joint>
CAROM_INLINE ImpulseOf<Joint> whole_impulse(const JointRow<Joint>& row, const Axes<Joint>& axes) {
  ImpulseOf<Joint> sum = impulse_along(axes[0], row.along[0]);
  constexpr u32 forceless = role::sway | role::side_sway | role::idle;
  if constexpr ((Joint::roles[1] & forceless) == 0) sum = sum + impulse_along(axes[1], row.along[1]);
  if constexpr (axis_count<Joint> > 2 && (Joint::roles.back() & forceless) == 0)
    sum = sum + impulse_along(axes[2], row.along[2]);
  return sum;
}

template <class Joint>
CAROM_INLINE Float eased(const Axes<Joint>& axes, u32 index, const Substeps& substeps) {
  if (index >= held_count<Joint>) return 0.0f;
  if ((Joint::roles[index] & role::turns) != 0) return axes[index].position;
  return clamp(axes[index].position, -substeps.widest_tear, substeps.widest_tear);
}

/// What solving the free axes passes on to the held axes.
struct Reactions {
  /// The impulses on the held axes that are only reactions to the impulses on the free axes.
  Vec answering;
  Vec error;
};

// The free coordinate, like its impulse, is evaluated as if the held axes' errors were closed. Otherwise a small body
// on a long arm gains energy.
template <class Joint, u32 Index, bool Relax>
CAROM_INLINE void solve_free_axis(JointRow<Joint>& row, const Axes<Joint>& axes, const HeldMass& held,
                                  const Substeps& substeps, Reactions& reactions, LaneBody& a, LaneBody& b) {
  if constexpr (has_rows<Joint, Index>) {
    const auto [axis, reaction] = free_axis<Joint>(axes, Index, held, a, b);
    const Softness& soft = softness_for<Joint>(substeps);
    const Float inverse_mass = inverse_mass_along(axis, a, b);
    const Float mass = inverse_or_zero(inverse_mass);
    constexpr bool retuned = count_of<Joint>(role::pull) > 0;
    const LaneSoftness* springiness = &row.spring;
    if constexpr (Joint::roles[Index] == role::pull) springiness = &row.pull;
    RowSolver<Relax, retuned> rows{
        row,
        substeps,
        soft,
        *springiness,
        (Joint::roles[Index] & role::turns) != 0 ? huge : soft.stiffness * substeps.widest_tear,
        inverse_mass,
        mass,
        retuned ? inverse_or_zero(spring_inverse_mass<Joint, Index>(axes, a, b)) : mass,
        speed_along(axis, a, b),
        0.0f};
    give_rows<Joint, Index>(row, axis.position - dot(reaction, reactions.error), rows);
    apply(a, b, impulse_along(axis, rows.change));
    row.along[Index] = row.along[Index] + rows.change;
    if constexpr (held_count<Joint> > 0) row.along[0] = row.along[0] - rows.change * reaction.x;
    if constexpr (held_count<Joint> > 1) row.along[1] = row.along[1] - rows.change * reaction.y;
    reactions.answering = reactions.answering - row.along[Index] * reaction;
  }
}

template <class Joint>
CAROM_INLINE Float moment_of(const JointRow<Joint>& row) {
  for (u32 i = 0; i < axis_count<Joint>; ++i) {
    if ((Joint::roles[i] & role::turns) != 0) return row.along[i];
  }
  return 0.0f;
}

template <class Joint, bool Relax>
CAROM_INLINE void solve_joint(JointRow<Joint>& row, const Substeps& substeps, LaneBody& a, LaneBody& b) {
  const JointPose pose = pose_of(row.frame, a, b, small_turn(a.turning), small_turn(b.turning), substeps.widest_tear);
  const Axes<Joint> axes = axes_of<Joint>(pose, row.gearing, a, b);
  // The warm start used the last pass's lever arms, so it is corrected here. The relaxing pass has no warm start.
  const ImpulseOf<Joint> before = whole_impulse(row, axes);
  const Float moment_before = moment_of(row);
  if constexpr (!Relax) apply(a, b, before - row.applied);
  if constexpr (count_of<Joint>(role::slip) > 0) {
    row.wanted = rotate(pose.axis, row.planar.velocity);
    row.bounds = slip_bounds(row.planar, substeps.inverse_h * Vec{row.along[0], row.along[1]},
                             Vec{speed_along(axes[0], a, b), speed_along(axes[1], a, b)} - row.wanted,
                             inverse_or_zero(a.inverse_mass + b.inverse_mass), substeps.inverse_h);
  }

  const HeldMass mass = held_mass<Joint>(axes, a, b);
  Reactions reactions{{0.0f, 0.0f}, {eased<Joint>(axes, 0, substeps), eased<Joint>(axes, 1, substeps)}};
  solve_free_axis<Joint, 0, Relax>(row, axes, mass, substeps, reactions, a, b);
  solve_free_axis<Joint, 1, Relax>(row, axes, mass, substeps, reactions, a, b);
  solve_free_axis<Joint, 2, Relax>(row, axes, mass, substeps, reactions, a, b);
  if constexpr (held_count<Joint> > 0) {
    const LaneSoftness soft = in_lanes(softness_for<Joint>(substeps));
    const Vec speed{speed_along(axes[0], a, b), speed_along(axes[1], a, b)};
    const Vec change = Relax ? -mass.times(speed)
                             : -mass.times(soft.stiffness * reactions.error + soft.damping * speed) -
                                   soft.leak * (Vec{row.along[0], row.along[1]} - reactions.answering);
    Impulse impulse = impulse_along(axes[0], change.x);
    row.along[0] = row.along[0] + change.x;
    if constexpr (held_count<Joint> == 2) {
      impulse = impulse + impulse_along(axes[1], change.y);
      row.along[1] = row.along[1] + change.y;
    }
    apply(a, b, impulse);
  }
  row.applied = whole_impulse(row, axes);
  row.total = row.total + (Relax ? row.applied.linear - before.linear : row.applied.linear);
  row.total_moment = row.total_moment + (Relax ? moment_of(row) - moment_before : moment_of(row));
}

CAROM_LANES_END
