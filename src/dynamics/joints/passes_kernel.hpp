// Loads joints from their records, runs the lane solver's passes on them, and stores them back.
#pragma once

#include "dynamics/joints/joint_kernel.hpp"

CAROM_LANES_BEGIN

CAROM_INLINE JointLanes joints_in(const BatchJob& job, const Link* constraints, const JointRecord& spare) {
  fetch_ahead(job.schedule, constraints, [&](const Link& constraint) {
    // The constraints after the last joint are contacts.
    if (constraint.record >= job.objects.joints.end()) return;
    const JointRecord& joint = job.objects.joints[constraint.record];
    prefetch(&joint);
    prefetch(&joint.held_force);
    prefetch(&joint.type);
  });
  JointLanes joints;
  for (u32 lane = 0; lane < width; ++lane)
    joints.at[lane] = constraints[lane].record == none ? &spare : &job.objects.joints[constraints[lane].record];
  return joints;
}

template <class Joint, u32 Index>
CAROM_INLINE void load_free_axis(JointRow<Joint>& row, const Axes<Joint>& axes,
                                 const std::array<Float, joint_slot::count>& stored, float h) {
  if constexpr (has_rows<Joint, Index>) {
    RowLoader rows{row, stored, h, 0.0f};
    give_rows<Joint, Index>(row, axes[Index].position, rows);
    row.along[Index] = rows.sum;
  }
}

template <class Joint>
CAROM_INLINE void load_drive(JointRow<Joint>& row, const JointLanes& joints, const JointPose& pose,
                             const Axes<Joint>& axes, const LaneBody& a, const LaneBody& b, const Substeps& substeps) {
  constexpr bool implicit = std::is_same_v<Joint, ServoJoint>;
  Drive& drive = row.drive = drive_of<Joint>(joints);
  if (const Float stiffness = drive.has_spring ? joints.get(&JointRecord::spring).w : Float(0.0f);
      any(stiffness > 0.0f)) [[unlikely]]
    drive.frequency =
        frequency_of(drive.frequency, stiffness, spring_inverse_mass<Joint, sprung_axis<Joint>()>(axes, a, b));
  row.spring = spring_softness(drive.frequency, drive.damping_ratio, substeps, implicit);
  if constexpr (is_planar<Joint>) {
    row.planar = planar_drive_of<Joint>(joints, drive);
    row.pull = spring_softness(row.planar.frequency, row.planar.damping_ratio, substeps, implicit);
    row.bounds = pull_bounds(row.planar, pose.gap, pose.drift, inverse_or_zero(a.inverse_mass + b.inverse_mass));
    row.wanted = {0.0f, 0.0f};
  }
}

template <class Joint>
void prepare_joints(const BatchJob& job, const Group& group, u32 begin, u32 end) {
  const BodyRows bodies(job.schedule);
  const float h = job.substeps.h;
  const JointRecord spare{};
  for (u32 index = begin; index < end; ++index) {
    const Link* constraints = job.schedule.constraints.data() + group.first_constraint + std::size_t{index} * width;
    const JointLanes joints = joints_in(job, constraints, spare);
    JointRow<Joint>& row = rows_of<JointRow<Joint>>(job.schedule, group)[index];
    fetch_next_row(job.schedule, row);
    set_ends(row.ends, constraints);
    LaneBody a = bodies.get(row.ends.a);
    LaneBody b = bodies.get(row.ends.b);
    const Quad pose_a = gather([&](u32 lane) {
      return &end_pose(job.objects, job.schedule.awake_bodies[constraints[lane].a], joints.at[lane]->ends[0]);
    });
    const Quad pose_b = gather([&](u32 lane) {
      return &end_pose(job.objects, job.schedule.awake_bodies[constraints[lane].b], joints.at[lane]->ends[1]);
    });
    const Float mass = inverse_or_zero(a.inverse_mass + b.inverse_mass);
    row.frame = frame_of<Joint>(joints, pose_a, pose_b, a.inverse_mass * mass);
    const JointPose pose =
        pose_of(row.frame, a, b, small_turn(a.turning), small_turn(b.turning), job.substeps.widest_tear);
    if constexpr (is_geared<Joint>) row.gearing = gearing_of(joints, pose_a, pose_b);
    if constexpr (std::is_same_v<Joint, GearJoint>) row.phases = phases_of(joints, pose_a, pose_b);
    const Axes<Joint> axes = axes_of<Joint>(pose, row.gearing, a, b);

    const Quad held = joints.get(&JointRecord::held_force);
    row.along[0] = h * held.x;
    row.along[1] = held_count<Joint> == 2 ? h * held.y : Float(0.0f);
    if constexpr (is_driven<Joint>) {
      const Quad free = joints.get(&JointRecord::motor_force);
      load_drive(row, joints, pose, axes, a, b, job.substeps);
      for (Float& impulse : row.impulse) impulse = 0.0f;
      row.earlier = {0.0f, 0.0f};
      const std::array<Float, joint_slot::count> stored{held.x, held.y, held.z, free.x, free.y, free.z};
      load_free_axis<Joint, 0>(row, axes, stored, h);
      load_free_axis<Joint, 1>(row, axes, stored, h);
      load_free_axis<Joint, 2>(row, axes, stored, h);
    }
    row.total = {0.0f, 0.0f};
    row.total_moment = 0.0f;
    row.applied = whole_impulse(row, axes);
    apply(a, b, row.applied);
    bodies.set(row.ends.a, a);
    bodies.set(row.ends.b, b);
  }
}

template <class Joint>
CAROM_INLINE void store_joints(const BatchJob& job, const JointRow<Joint>& row, const JointLanes& joints,
                               const LaneBody& a, const LaneBody& b) {
  const float inverse_h = job.substeps.inverse_h;
  Float angle = row.frame.angle + (b.turning - a.turning);
  if constexpr (std::is_same_v<Joint, GearJoint>) {
    angle = kept_slip(joints, row.frame.angle, a.turning, b.turning);
    store_phases(joints, row.phases + Vec{a.turning, b.turning});
  }
  Float spring_force = 0.0f;
  if constexpr (is_driven<Joint>) {
    // A limit that took impulse back must not warm start with a negative force.
    const Float low = row.impulse[joint_slot::low];
    spring_force = inverse_h * row.impulse[joint_slot::spring];
    joints.set(&JointRecord::motor_force, {inverse_h * row.impulse[joint_slot::motor],
                                           inverse_h * select(row.drive.is_locked(), low, max(low, 0.0f)),
                                           inverse_h * max(row.impulse[joint_slot::high], 0.0f), 0.0f});
  }
  joints.set(&JointRecord::held_force, {inverse_h * row.along[0], inverse_h * row.along[1], spring_force, angle});
  const Float inverse_dt = 1 / job.dt;
  joints.set(&JointRecord::reaction,
             {inverse_dt * row.total.x, inverse_dt * row.total.y, inverse_dt * row.total_moment, 0.0f});
}

template <class Joint, bool Relax>
void solve_joints(const BatchJob& job, const Group& group, u32 begin, u32 end) {
  const BodyRows bodies(job.schedule);
  const Substeps substeps = job.substeps;
  JointRow<Joint>* rows = rows_of<JointRow<Joint>>(job.schedule, group);
  JointRecord spare{};
  for (u32 index = begin; index < end; ++index) {
    JointRow<Joint>& row = rows[index];
    fetch_next_row(job.schedule, row);
    LaneBody a = bodies.get(row.ends.a);
    LaneBody b = bodies.get(row.ends.b);
    solve_joint<Joint, Relax>(row, substeps, a, b);
    bodies.set(row.ends.a, a);
    bodies.set(row.ends.b, b);
    if constexpr (Relax) {
      const Link* constraints = job.schedule.constraints.data() + group.first_constraint + std::size_t{index} * width;
      store_joints(job, row, joints_in(job, constraints, spare), a, b);
    }
  }
}

template <class Joint>
void run_joints(const BatchJob& job, const Group& group, Pass pass, u32 begin, u32 end) {
  if (pass == Pass::Prepare) prepare_joints<Joint>(job, group, begin, end);
  if (pass == Pass::Solve) solve_joints<Joint, false>(job, group, begin, end);
  if (pass == Pass::Relax) solve_joints<Joint, true>(job, group, begin, end);
}

CAROM_LANES_END
