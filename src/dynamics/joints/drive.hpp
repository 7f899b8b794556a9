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
  /// The spring's rest position, which is 0 except for a rod.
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

/// Gives `rows` the spring, the motor and the limits that `Roles` puts on an axis. Bounds are forces.
///   rows.spring(slot, stretch, low, high)
///   rows.motor(speed, force)
///   rows.stop(slot, sign, gap, locked)   keeps `gap` from going below 0, or at 0 where `locked`
///   rows.speed_to_close(gap)             how fast a stop lets its gap shrink
template <u32 Roles, class Rows>
CAROM_INLINE void give_drive_rows(const Drive& drive, Float position, Rows& rows) {
  constexpr bool limits = (Roles & role::limits) != 0;
  if ((Roles & role::spring) != 0 && drive.has_spring) {
    const Float stretch = position - drive.rest;
    const Float most = select(drive.slackens ? drive.sprung & (stretch > 0.0f) : drive.sprung, Float(unbounded), 0.0f);
    rows.spring(joint_slot::spring, stretch, -most, drive.slackens ? Float(0.0f) : most);
  }
  if ((Roles & role::motor) != 0 && drive.has_motor) {
    Float speed = drive.motor_speed;
    // A motor does not strain against its own limit.
    if (limits && (drive.has_low || drive.has_high))
      speed = min(max(speed, -rows.speed_to_close(position - drive.low)), rows.speed_to_close(drive.high - position));
    rows.motor(speed, drive.motor_force);
  }
  // Limits that meet are one row, which both pushes and pulls.
  const Mask locked = drive.is_locked();
  if (limits && drive.has_low) rows.stop(joint_slot::low, 1, position - drive.low, locked);
  if (limits && drive.has_high)
    rows.stop(joint_slot::high, -1, select(locked, Float(unbounded), drive.high - position), locked & (!locked));
}

CAROM_LANES_END
