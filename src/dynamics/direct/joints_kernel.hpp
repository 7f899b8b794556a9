// Writes and aims the rows of `DirectJoints`.
#pragma once

#include "dynamics/direct/direct_joints.hpp"
#include "dynamics/islands/survey.hpp"
#include "dynamics/joints/placed_rows.hpp"

CAROM_LANES_BEGIN

struct JointGroup {
  JointSource source;
  Ends ends;
  /// In `Schedule::direct_joints`. The lanes beyond `count` repeat the last joint.
  u32 first, count;

  [[nodiscard]] CAROM_INLINE u32 joint_in(u32 lane) const { return first + (lane < count ? lane : count - 1); }
};

CAROM_INLINE std::span<JointGroup> groups_of(DirectJoints& joints) {
  return {reinterpret_cast<JointGroup*>(joints.groups.data()), joints.group_ends.size()};
}

CAROM_INLINE LaneMotion motion_at(const Schedule& schedule, const DirectJoints& joints, const Offsets& offsets) {
  const Quad velocity = gather_bodies(schedule.before.data(), offsets);
  const Quad shift = gather_bodies(schedule.shifts.data(), offsets);
  const Float mean = collect([&](u32 lane) { return joints.mean_spins[offsets[lane] / u32{sizeof(BodyRow)}]; });
  return {{front(velocity), velocity.z, velocity.w, front(shift), shift.z, shift.w}, steady_part(velocity.z, mean)};
}

CAROM_INLINE void write_group(const BatchJob& job, const DirectJoints& joints, JointGroup& group, const Vec& borne) {
  write_rows(group.source, motion_at(job.schedule, joints, group.ends.a), motion_at(job.schedule, joints, group.ends.b),
             job.substeps.h, borne);
}

CAROM_INLINE void note_loads(DirectJoints& joints, const JointGroup& group, Float tension) {
  const JointSource& source = group.source;
  scatter([&](u32 lane) { return &joints.loads[group.joint_in(lane)]; },
          {source.lever_a, source.lever_b, source.span, tension});
}

CAROM_INLINE void drop_broken(DirectJoints& joints, const RowSystem& system, JointGroup& group) {
  bool any_broken = false;
  for (const RowJoint& joint : std::span(system.joints.data() + group.first, group.count)) any_broken |= joint.broken;
  for (u32 lane = 0; any_broken && lane < width; ++lane) {
    if (!system.joints[group.joint_in(lane)].broken) continue;
    for (LaneRow& row : group.source.rows()) row.places[lane] = &joints.sink;
  }
}

inline void add_direct_joints(const BatchJob& job, DirectJoints& joints, RowSystem& system) {
  const Schedule& schedule = job.schedule;
  const Array<Link>& links = schedule.direct_joints;
  joints.group_ends.clear();
  for (u32 first = 0, end = 0; first < links.size(); first = joints.group_ends.push_back(end)) {
    while (end < links.size() && end - first < width && kind_of(links[end]) == kind_of(links[first])) ++end;
  }
  joints.groups.resize(static_cast<u32>(joints.group_ends.size() * sizeof(JointGroup) / sizeof(CacheLine) + 1));
  joints.loads.resize(links.size());
  for (u32 index = 0; JointGroup & group : groups_of(joints)) {
    group.first = system.joints.size();
    group.count = joints.group_ends[index++] - group.first;
    std::array<Link, width> in_schedule, in_world, in_system;
    for (u32 lane = 0; lane < width; ++lane) {
      const Link& link = in_schedule[lane] = links[group.joint_in(lane)];
      in_world[lane] = {schedule.awake_bodies[link.a], schedule.awake_bodies[link.b], link.record, link.detail};
      in_system[lane] = {joints.places[link.a], joints.places[link.b], group.joint_in(lane), 0};
    }
    set_ends(group.ends, in_schedule.data());
    const LaneMotion a = motion_at(schedule, joints, group.ends.a);
    const LaneMotion b = motion_at(schedule, joints, group.ends.b);
    JointSource& source = group.source;
    const float h = job.substeps.h;
    start_source(source, job.objects, in_world, a.body.inverse_mass, b.body.inverse_mass);
    write_rows(source, a, b, h, Float(h) * front(source.joints.get(&JointRecord::reaction)));
    add_joints(source, {in_system.data(), group.count}, a.body.inverse_mass + b.body.inverse_mass, h, job.dt, system,
               joints.sink);
  }
}

/// Aims the rows of one group.
class Aimer {
 public:
  CAROM_INLINE Aimer(const BatchJob& job, const Firmness& firmness, const JointSource& source)
      : job_(job), firmness_(firmness), lever_(source.lever), leverage_(max(firmness.size / source.lever, 1.0f)) {}

  /// `struck` is set to the lanes in which a limit takes a blow.
  CAROM_INLINE RowAim aim(const LaneRow& row, Float impulse, u32& struck) const {
    if (row.kind == RowKind::Spring) return plain_aim(row);
    if (row.kind == RowKind::Rigid) return rigid(row);
    if (row.kind == RowKind::Motor) {
      const Float most = min(row.high, firmness_.strongest_motor * leverage_of(row));
      const Float last = clamp(impulse, -most, most);
      const Float gain = min(soft_gain(row, last), most / firmness_.slip);
      return {row.target + lean(last, gain), 0.0f, gain, -most, most};
    }
    // A row that is soft about the impulse of a blow would go on pushing after it, and rebound. A limit that swings
    // round with its bodies closes by its `target` in each sub-step, which is no blow.
    const Mask blow = (abs(impulse) <= 0.0f) & (row.speed + row.target < -least_impact * job_.objects.tolerances.meter);
    struck = bits(blow & (!row.locked));
    const Float last = max(impulse, 0.0f);
    const Float gain = select(blow, gain_of(row, firmness_.gain), soft_gain(row, last));
    const Float target = (row.target - max(row.error, 0.0f) * job_.substeps.inverse_h) + lean(last, gain);
    const RowAim held = rigid(row);
    return {select(row.locked, held.target, target), select(row.locked, held.correction, row.target),
            select(row.locked, held.gain, gain), row.low, row.high};
  }

 private:
  [[nodiscard]] CAROM_INLINE Float leverage_of(const LaneRow& row) const { return row.turns ? leverage_ : Float(1.0f); }
  [[nodiscard]] CAROM_INLINE Float gain_of(const LaneRow& row, float gain) const {
    return min(gain * leverage_of(row) * leverage_of(row), unbounded);
  }

  // Correcting an error that is only rounding would set redundant rows against each other. Speed that corrects an error
  // stays in the bodies, so a large one is left to `correct_positions`.
  [[nodiscard]] CAROM_INLINE RowAim rigid(const LaneRow& row) const {
    const Float rounding = row.turns ? angle_rounding * lever_ : Float(firmness_.rounding);
    const Float error = row.error - clamp(row.error, -rounding, rounding);
    const float fastest = firmness_.top_correction;
    const Float target = row.target - clamp(firmness_.correction_rate * error, -fastest, fastest);
    return {target, target, gain_of(row, firmness_.gain), row.low, row.high};
  }

  // A row with bounds is soft about its last impulse, so it gives very slightly but does not creep: an augmented
  // Lagrangian.
  [[nodiscard]] CAROM_INLINE Float soft_gain(const LaneRow& row, Float last) const {
    return clamp(abs(last) / firmness_.slip, gain_of(row, firmness_.least_gain), gain_of(row, firmness_.gain));
  }
  [[nodiscard]] CAROM_INLINE Float lean(Float last, Float gain) const {
    return clamp(last * inverse_or_zero(gain), -firmness_.slip, firmness_.slip);
  }

  const BatchJob& job_;
  const Firmness& firmness_;
  Float lever_;
  Float leverage_;
};

inline void aim_direct_joints(const BatchJob& job, DirectJoints& joints, const RowSystem& system,
                              const Firmness& firmness, bool moved) {
  joints.struck_limits.clear();
  for (JointGroup& group : groups_of(joints)) {
    drop_broken(joints, system, group);
    std::array<Float, JointSource::most_rows> impulses;
    Vec borne{0.0f, 0.0f};
    for (u32 k = 0; const LaneRow& row : group.source.rows()) {
      const Float impulse = impulses[k++] = impulse_in(row);
      if (!row.turns) borne = borne + select(row.present, impulse * front(row.jacobian), Vec{0.0f, 0.0f});
    }
    if (moved) write_group(job, joints, group, borne);
    note_loads(joints, group, sqrt(dot(borne, borne)));
    const Aimer aimer(job, firmness, group.source);
    for (u32 k = 0; const LaneRow& row : group.source.rows()) {
      const Float impulse = impulses[k++];
      u32 struck = 0;
      place(row, aimer.aim(row, impulse, struck), impulse);
      for (; struck != 0; struck &= struck - 1)
        joints.struck_limits.push_back(row.places[static_cast<u32>(std::countr_zero(struck))]);
    }
  }
}

inline void measure_direct_joints(const BatchJob& job, DirectJoints& joints, const RowSystem& system) {
  for (JointGroup& group : groups_of(joints)) {
    drop_broken(joints, system, group);
    const Float mean_swing = group.source.mean_swing;
    write_group(job, joints, group, {0.0f, 0.0f});
    group.source.mean_swing = mean_swing;
    note_loads(joints, group, 0.0f);
    for (const LaneRow& row : group.source.rows()) place(row, plain_aim(row), impulse_in(row));
  }
}

inline void store_direct_joints(const BatchJob& job, DirectJoints& joints, const RowSystem& system) {
  const BodyRow* shifts = job.schedule.shifts.data();
  for (JointGroup& group : groups_of(joints)) {
    drop_broken(joints, system, group);
    store_joints(group.source, job.substeps.h, gather_bodies(shifts, group.ends.a).z,
                 gather_bodies(shifts, group.ends.b).z);
  }
}

// NOLINTNEXTLINE(misc-definitions-in-headers): one source file includes this for each width
const JointKernels joint_kernels{add_direct_joints, aim_direct_joints, measure_direct_joints, store_direct_joints};

CAROM_LANES_END
