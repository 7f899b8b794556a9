// Springs, motors and limits, as bounded rows on a joint's free axes.
#pragma once

#include "bodies/records.hpp"
#include "dynamics/joints/axes.hpp"

CAROM_LANES_BEGIN

inline constexpr float unbounded = 1e30f;

/// A joint's spring, motor and limits. Each joint type adapts them.
struct Drive {
  Mask sprung, motorized, limited;
  /// The spring's angular frequency.
  Float frequency;
  Float damping_ratio;
  /// The spring's rest position, and where `lock` holds the coordinate.
  Float rest;
  /// The spring only pulls.
  bool slackens;
  Float motor_speed, motor_force;
  Float low, high;
  /// Whether some lane has such a row.
  bool has_spring, has_motor, has_low, has_high;

  /// Holds the coordinate at `rest` in some lanes.
  CAROM_INLINE void lock(Mask lanes) {
    low = select(lanes, rest, low);
    high = select(lanes, rest, high);
  }
  [[nodiscard]] CAROM_INLINE Mask is_locked() const { return low >= high; }
};

/// What acts on the two axes of a point.
struct PlanarDrive {
  /// Of its spring.
  Float frequency, damping_ratio;
  Float force;
  /// In the joint's axes.
  Vec velocity;
};

/// The bounds on two rows along x and y that together may give no more than `force`. Where more is `needed`, they split
/// it along that direction.
CAROM_INLINE Vec split_bounds(Float force, const Vec& needed) {
  const auto [unit, size] = direction_of(needed, {0.0f, 0.0f});
  return force * select(size > force, Vec{abs(unit.x), abs(unit.y)}, Vec{1.0f, 1.0f});
}

CAROM_INLINE Vec pull_bounds(const PlanarDrive& drive, const Vec& gap, const Vec& drift, Float mass) {
  return split_bounds(drive.force,
                      (drive.frequency * mass) * (drive.frequency * gap + (2.0f * drive.damping_ratio) * drift));
}

/// Coulomb's cone, from the last `force` and the speed that is left to take out. Repeating this converges on a force
/// that opposes the slip, or that stops it.
CAROM_INLINE Vec slip_bounds(const PlanarDrive& drive, const Vec& force, const Vec& slip, Float mass, float inverse_h) {
  return split_bounds(drive.force, force - (mass * inverse_h) * slip);
}

/// Gives `rows` the spring, the motor and the limits that `Roles` puts on an axis. Bounds are forces.
///   rows.spring(slot, stretch, low, high)
///   rows.motor(slot, speed, force)
///   rows.stop(slot, sign, gap, locked)   keeps `gap` from going below 0, or at 0 where `locked`
///   rows.speed_to_close(gap)             how fast a stop lets its gap shrink
template <u32 Roles, class Rows>
CAROM_INLINE void give_drive_rows(const Drive& drive, Float position, Rows& rows) {
  constexpr bool limits = (Roles & role::limits) != 0;
  constexpr bool bounded = (Roles & role::bounded) != 0;
  if ((Roles & role::spring) != 0 && drive.has_spring) {
    const Float stretch = position - drive.rest;
    const Float strongest = bounded ? select(drive.motorized, drive.motor_force, Float(unbounded)) : Float(unbounded);
    const Float most = select(drive.slackens ? drive.sprung & (stretch > 0.0f) : drive.sprung, strongest, 0.0f);
    rows.spring(joint_slot::spring, stretch, -most, drive.slackens ? Float(0.0f) : most);
  }
  if ((Roles & role::motor) != 0 && drive.has_motor) {
    Float speed = drive.motor_speed;
    // A motor does not strain against its own limit.
    if (limits && (drive.has_low || drive.has_high))
      speed = min(max(speed, -rows.speed_to_close(position - drive.low)), rows.speed_to_close(drive.high - position));
    rows.motor(joint_slot::motor, speed,
               bounded ? select(drive.sprung, Float(0.0f), drive.motor_force) : drive.motor_force);
  }
  if constexpr (Roles == role::run_out)
    rows.stop(joint_slot::low, 1, select(drive.sprung, Float(unbounded), drive.rest + position),
              drive.sprung & (!drive.sprung));
  // Limits that meet are one row, which both pushes and pulls.
  const Mask locked = drive.is_locked();
  if (limits && drive.has_low) rows.stop(joint_slot::low, 1, position - drive.low, locked);
  if (limits && drive.has_high)
    rows.stop(joint_slot::high, -1, select(locked, Float(unbounded), drive.high - position), locked & (!locked));
}

CAROM_LANES_END
