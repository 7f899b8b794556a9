// Puts the rows of a `JointSource` into a `RowSystem`, and takes their impulses back to the joints' records.
#pragma once

#include "base/lanes/doubles.hpp"
#include "dynamics/joints/lane_rows.hpp"

CAROM_LANES_BEGIN

CAROM_INLINE Float impulse_in(const LaneRow& row) {
  return collect([&](u32 lane) { return narrow(row.places[lane]->impulse); });
}

/// What a row asks for, and how firmly.
struct RowAim {
  Float target, correction, gain, low, high;
};

CAROM_INLINE RowAim plain_aim(const LaneRow& row) { return {row.target, 0.0f, row.gain, row.low, row.high}; }

CAROM_INLINE void place(const LaneRow& row, const RowAim& aim, Float impulse) {
  const std::array<Row*, width> at = row.places;
  scatter_widened([&](u32 lane) { return &at[lane]->direction; }, row.jacobian);
  scatter_widened([&](u32 lane) { return &at[lane]->error; }, {row.error, aim.target, aim.correction, aim.gain});
  scatter_widened([&](u32 lane) { return &at[lane]->low; }, {aim.low, aim.high, impulse, 0.0f});
  if (!row.is_split) return;
  const auto x = spread(row.skew.x);
  const auto y = spread(row.skew.y);
  for (u32 lane = 0; lane < width; ++lane) at[lane]->skew = {wide(x[lane]), wide(y[lane])};
}

/// By `joint_slot`, with room for the rows that keep no force.
using StoredForces = std::array<Float, joint_slot::side_sway + 1>;

/// Adds the joints of the first lanes to a system, with the impulses that their stored forces give in a sub-step of
/// length `h`. Each of `links` has its joint's bodies in the system, and in `record` the number for its `RowRange`. The
/// rows that a joint lacks go to `sink`, and the other lanes repeat the last joint.
inline void add_joints(JointSource& source, std::span<const Link> links, Float inverse_mass, float h, float dt,
                       RowSystem& system, Row& sink) {
  const Quad held = source.joints.get(&JointRecord::held_force);
  const Quad free = source.joints.get(&JointRecord::motor_force);
  const StoredForces forces{held.x, held.y, held.z, free.x, free.y, free.z, 0.0f, 0.0f};
  struct Start {
    Float impulse;
    u32 present, locked, low, high;
  };
  std::array<Start, JointSource::most_rows> starts;
  for (u32 k = 0; const LaneRow& row : source.rows()) {
    const Float stored = h * forces[row.slot];
    const Float impulse = clamp(row.turns ? stored / source.lever : stored, row.low, row.high);
    Mask low = impulse <= 0.999f * row.low;
    Mask high = impulse >= 0.999f * row.high;
    // The bounds of a point's two motors turn with its slip, so the last impulse says little about them.
    if (row.kind == RowKind::Motor && row.slot < joint_slot::spring) {
      const Float miss = row.target - row.speed;
      const Mask slips = abs(miss) > row.high * inverse_mass;
      low = (slips & (miss <= 0.0f)) | (low & (!slips));
      high = high | slips;
    }
    starts[k++] = {select(row.present, impulse, Float(0.0f)), bits(row.present), bits(row.locked), bits(low),
                   bits(high)};
  }

  const auto count = static_cast<u32>(links.size());
  u32 end = system.rows.size();
  system.rows.reserve(end + count * source.row_count);
  for (u32 lane = 0; lane < count; ++lane) {
    const u32 first = end;
    for (u32 k = 0; LaneRow & row : source.rows()) {
      const Start& start = starts[k++];
      const auto has = [&](u32 lanes) { return (lanes >> lane & 1) != 0; };
      Row& placed = *(row.places[lane] = has(start.present) ? system.rows.data() + end++ : &sink);
      placed.a = links[lane].a;
      placed.b = links[lane].b;
      placed.grip = 0;
      placed.first_load = placed.loads = 0;
      placed.kind = has(start.locked) ? RowKind::Rigid : row.kind;
      placed.bound = has(start.low) ? Bound::Low : has(start.high) ? Bound::High : Bound::Between;
      placed.slot = row.slot;
      placed.paired = row.paired;
      placed.is_split = row.is_split;
      placed.turns = row.turns;
      placed.skew = {};
    }
    const JointRecord& joint = *source.joints.at[lane];
    system.joints.push_made([&] {
      return RowJoint{{links[lane].record, first, end - first},
                      wide(dt) * wide(joint.break_force),
                      wide(dt) * wide(joint.break_torque),
                      wide(dt) / wide(h)};
    });
  }
  system.rows.resize(end);
  for (u32 k = 0; LaneRow & row : source.rows()) {
    for (u32 lane = count; lane < width; ++lane) row.places[lane] = row.places[count - 1];
    place(row, plain_aim(row), starts[k++].impulse);
  }
}

/// Keeps the rows' impulses as the joints' forces. The turnings are those of their bodies in the step.
inline void store_joints(JointSource& source, float h, Float turning_a, Float turning_b) {
  const JointLanes& joints = source.joints;
  StoredForces forces;
  for (Float& force : forces) force = 0.0f;
  for (const LaneRow& row : source.rows()) {
    const Float impulse = clamp(impulse_in(row), row.low, row.high);
    forces[row.slot] = select(row.present, (row.turns ? impulse * source.lever : impulse) / h, forces[row.slot]);
  }
  Float winding = source.frame.angle + (turning_b - turning_a);
  if (source.kind == LinkKind::Gear) {
    winding = kept_slip(joints, source.frame.angle, turning_a, turning_b);
    store_phases(joints, source.phases + Vec{turning_a, turning_b});
  }
  joints.set(&JointRecord::held_force, {forces[0], forces[1], forces[joint_slot::spring], winding});
  joints.set(&JointRecord::motor_force,
             {forces[joint_slot::motor], forces[joint_slot::low], forces[joint_slot::high], source.mean_swing});
}

CAROM_LANES_END
