// The rows of joints for a `RowSystem`, made for one joint in each lane.
#pragma once

#include "dynamics/joints/types.hpp"
#include "dynamics/rows/row_system.hpp"

CAROM_LANES_BEGIN

/// As a `Row`. Not every lane's joint need have it.
struct LaneRow {
  Quad jacobian;
  Float error, target, gain, low, high;
  Float speed;
  Vec skew;
  Mask present;
  /// For a limit: the lanes in which it is a rigid row.
  Mask locked;
  RowKind kind;
  u8 slot;
  bool turns, paired, is_split;
  /// Where each lane's row is in the system.
  std::array<Row*, width> places;
};

/// Joints of one kind. All up to `widest_tear` is constant during a step.
struct JointSource {
  static constexpr u32 most_rows = 6;

  LinkKind kind;
  JointLanes joints;
  JointFrame frame;
  Gearing gearing;
  Vec phases;
  Drive drive;
  PlanarDrive planar;
  Float stiffness;
  /// Angles are scaled to lengths by this size of the joint's bodies.
  Float lever;
  float widest_tear;

  Float mean_swing;
  /// At the last write: how far from each centre of mass the joint's force acts, and how long a rod is.
  Float lever_a, lever_b, span;
  /// The target of a rigid row or a limit only makes up for the curve of its path.
  std::array<LaneRow, most_rows> all_rows;
  u32 row_count;

  [[nodiscard]] CAROM_INLINE std::span<LaneRow> rows() { return {all_rows.data(), row_count}; }
};

/// One of a joint's bodies, at some moment of the step.
struct LaneMotion {
  LaneBody body;
  /// The lasting part of its spin. A body in a taut chain also oscillates rapidly, and that must not be amplified.
  Float steady_spin;
};

/// As `core::steady_part`.
CAROM_INLINE Float steady_part(Float speed, Float mean) {
  return select(speed * mean <= 0.0f, Float(0.0f), select(abs(speed) < abs(mean), speed, mean));
}

CAROM_INLINE Mask every_lane() { return Float(0.0f) <= Float(0.0f); }

/// Writes the rows of one axis.
template <class AnyAxis>
struct AxisWriter {
  LaneRow*& next;
  const Drive& drive;
  const AnyAxis& axis;
  bool turns;
  /// The factor that converts the coordinate to a length.
  Float unit;
  Float speed;
  float h;
  /// For a spring: the mass that its frequency is for.
  Float mass = 0.0f;
  Float frequency = 0.0f;
  Float damping_ratio = 0.0f;

  CAROM_INLINE LaneRow& add(RowKind kind, u32 slot, float sign, Float error) const {
    LaneRow& row = *next++;
    const Float scale = sign * unit;
    row.jacobian = {scale * axis.direction.x, scale * axis.direction.y, scale * axis.arm_a, scale * axis.arm_b};
    row.is_split = std::is_same_v<AnyAxis, SplitAxis>;
    if constexpr (std::is_same_v<AnyAxis, SplitAxis>) row.skew = scale * (axis.direction_a - axis.direction);
    row.error = unit * error;
    row.target = scale * ((-0.5f * h) * axis.curvature);
    row.gain = 0.0f;
    row.low = kind == RowKind::Limit ? 0.0f : -unbounded;
    row.high = unbounded;
    row.speed = scale * speed;
    row.present = every_lane();
    row.locked = !every_lane();
    row.kind = kind;
    row.slot = static_cast<u8>(slot);
    row.turns = turns;
    row.paired = false;
    return row;
  }
  [[nodiscard]] CAROM_INLINE Float impulse_of(Float force) const {
    return select(abs(force) >= unbounded, force, force * (h / unit));
  }

  // The spring's force is the mean of those a sub-step before and after, which neither adds nor takes energy however
  // stiff it is. With v0 the speed before:  impulse = -h k (C + h (v - v0) / 2) - h c v.
  CAROM_INLINE void spring(u32 slot, Float stretch, Float low, Float high) const {
    LaneRow& row = add(RowKind::Spring, slot, 1, stretch);
    const Float phase = h * frequency;
    const Float elastic = 0.5f * phase * phase;
    const Float whole = elastic + 2.0f * damping_ratio * phase;
    row.gain = min(whole * mass / (unit * unit), unbounded);
    row.target = elastic * inverse_or_zero(whole) * (row.speed - 2.0f * row.error / h);
    row.low = impulse_of(low);
    row.high = impulse_of(high);
    if (slot == joint_slot::spring) row.present = drive.sprung;
  }
  CAROM_INLINE void motor(u32 slot, Float target, Float force) const {
    LaneRow& row = add(RowKind::Motor, slot, 1, 0.0f);
    row.target = row.target + unit * target;
    row.high = impulse_of(force);
    row.low = -row.high;
    if (slot == joint_slot::motor) row.present = drive.motor_force > 0.0f;
  }
  CAROM_INLINE void stop(u32 slot, float sign, Float gap, Mask locked) const {
    LaneRow& row = add(RowKind::Limit, slot, sign, gap);
    row.low = select(locked, Float(-unbounded), Float(0.0f));
    row.present = gap < 0.5f * unbounded;
    row.locked = locked;
  }
  [[nodiscard]] CAROM_INLINE Float speed_to_close(Float gap) const { return max(gap, 0.0f) / h; }
};

template <class Joint>
class JointWriter {
 public:
  /// `borne` is the impulse that the joint gave `b` in the sub-step before.
  CAROM_INLINE JointWriter(JointSource& source, const LaneMotion& a, const LaneMotion& b, float h, const Vec& borne)
      : source_(source), a_(a.body), b_(b.body), h_(h), borne_(borne), next_(source.all_rows.data()) {
    pose_ = pose_of(source.frame, a_, b_, turn(a_.turning), turn(b_.turning), source.widest_tear);
    // Beyond a radian in a sub-step the series is no good.
    const float fastest = 1 / h;
    pose_.spin_a = clamp(a.steady_spin, -fastest, fastest);
    pose_.inward_a = inward_of(pose_.arm_a, pose_.spin_a);
    pose_.inward = inward_of(pose_.arm_b, clamp(b.steady_spin, -fastest, fastest)) - pose_.inward_a;
    if constexpr (count_of<Joint>(role::sway) > 0) {
      const Float speed = cross(direction_of(pose_.gap, {0.0f, 0.0f}).unit, pose_.drift);
      swing_ = steady_part(speed, source.mean_swing);
      source.mean_swing = 0.5f * (source.mean_swing + speed);
      pose_.swing_squared = min(swing_ * swing_, dot(pose_.gap, pose_.gap) / (h * h));
    }
  }

  CAROM_INLINE void write() {
    const Axes<Joint> axes = axes_of<Joint>(pose_, source_.gearing, a_, b_);
    write_axis<0>(axes);
    write_axis<1>(axes);
    write_axis<2>(axes);
    source_.row_count = static_cast<u32>(next_ - source_.all_rows.data());
    // A slider bears on A where B's anchor is.
    const Vec arm_a = held_count<Joint> > 0 ? pose_.arm_a + pose_.gap : pose_.arm_a;
    source_.lever_a = sqrt(dot(arm_a, arm_a));
    source_.lever_b = sqrt(dot(pose_.arm_b, pose_.arm_b));
  }

 private:
  using Rows = AxisWriter<AxisOf<Joint>>;

  // How the end of an arm accelerates as it turns, over a sub-step.
  [[nodiscard]] CAROM_INLINE Vec inward_of(const Vec& arm, Float spin) const {
    return (-spin * spin) * (arm + (spin * (h_ * (1.0f / 3))) * perpendicular(arm));
  }
  [[nodiscard]] CAROM_INLINE Float mass() const { return 1.0f / max(a_.inverse_mass + b_.inverse_mass, 1e-37f); }

  // Tension resists a swing like a spring. Where that is too stiff for the mass that swings, this row adds mass.
  CAROM_INLINE void write_sway(const Rows& rows, u32 slot, Float span, Float swinging) const {
    LaneRow& row = rows.add(RowKind::Spring, slot, 1, 0.0f);
    row.gain = max((2 * h_) * sqrt(dot(borne_, borne_)) / span - swinging, 0.0f);
    row.target = swing_;
    row.high = select(row.gain > 0.0f, Float(unbounded), Float(0.0f));
    row.low = -row.high;
  }

  template <u32 Index>
  CAROM_INLINE void tune_spring(const Axes<Joint>& axes, Float frequency, Float damping_ratio, Float stiffness,
                                Rows& rows) const {
    const Float inverse_mass = spring_inverse_mass<Joint, Index>(axes, a_, b_);
    rows.mass = inverse_or_zero(inverse_mass);
    rows.frequency = frequency_of(frequency, stiffness, inverse_mass);
    rows.damping_ratio = damping_ratio;
  }

  template <u32 Index>
  CAROM_INLINE void write_planar_axis(const Axes<Joint>& axes, Rows& rows) const {
    PlanarDrive planar = source_.planar;
    if constexpr (Joint::roles[Index] == role::pull) {
      const Float stiffness = std::is_same_v<Joint, TargetJoint> ? source_.stiffness : Float(0.0f);
      tune_spring<Index>(axes, planar.frequency, planar.damping_ratio, stiffness, rows);
      planar.frequency = rows.frequency;
      const Vec bounds = pull_bounds(planar, pose_.gap, pose_.drift, mass());
      const Float bound = Index == 0 ? bounds.x : bounds.y;
      rows.spring(Index, axes[Index].position, -bound, bound);
    } else {
      const Vec wanted = rotate(pose_.axis, planar.velocity);
      const Vec slip = Vec{speed_along(axes[0], a_, b_), speed_along(axes[1], a_, b_)} - wanted;
      const Vec bounds = slip_bounds(planar, Float(1 / h_) * borne_, slip, mass(), 1 / h_);
      rows.motor(Index, Index == 0 ? wanted.x : wanted.y, Index == 0 ? bounds.x : bounds.y);
    }
  }

  template <u32 Index>
  CAROM_INLINE void write_axis(const Axes<Joint>& axes) {
    if constexpr (Index < axis_count<Joint>) {
      constexpr u32 roles = Joint::roles[Index];
      constexpr bool turns = (roles & role::turns) != 0;
      const AxisOf<Joint>& axis = axes[Index];
      const Drive& drive = source_.drive;
      Rows rows{next_, drive, axis, turns, turns ? source_.lever : Float(1.0f), speed_along(axis, a_, b_), h_};
      const float shortest = 1e-2f * source_.widest_tear;
      if constexpr ((roles & role::held) != 0) {
        rows.add(RowKind::Rigid, Index, 1, axis.position).paired = Index + 1 < held_count<Joint>;
      } else if constexpr (roles == role::sway) {
        source_.span = max(axes[0].position, shortest);
        write_sway(rows, joint_slot::sway, source_.span, mass());
      } else if constexpr (roles == role::side_sway) {
        const Float inverse_mass = select(dot(axis.direction, axis.direction) > 0.0f, b_.inverse_mass, a_.inverse_mass);
        write_sway(rows, joint_slot::side_sway, max(axis.position, shortest), 1.0f / max(inverse_mass, 1e-37f));
      } else if constexpr ((roles & role::planar) != 0) {
        write_planar_axis<Index>(axes, rows);
      } else if constexpr (roles != role::idle) {
        if (drive.has_spring) tune_spring<Index>(axes, drive.frequency, drive.damping_ratio, source_.stiffness, rows);
        give_drive_rows<roles>(drive, axis.position, rows);
      }
    }
  }

  JointSource& source_;
  const LaneBody& a_;
  const LaneBody& b_;
  float h_;
  const Vec& borne_;
  LaneRow* next_;
  JointPose pose_;
  Float swing_ = 0.0f;
};

template <class Joint>
void write_rows_of(JointSource& source, const LaneMotion& a, const LaneMotion& b, float h, const Vec& borne) {
  JointWriter<Joint>(source, a, b, h, borne).write();
}

/// The poses are those of the two centres of mass.
template <class Joint>
void read_records_of(JointSource& source, const Quad& pose_a, const Quad& pose_b, Float share) {
  const JointLanes& joints = source.joints;
  source.frame = frame_of<Joint>(joints, pose_a, pose_b, share);
  if constexpr (is_geared<Joint>) source.gearing = gearing_of(joints, pose_a, pose_b);
  if constexpr (std::is_same_v<Joint, GearJoint>) {
    source.phases = phases_of(joints, pose_a, pose_b);
    // The row must be as firm for the body that it turns less.
    source.lever = source.lever / min(abs(source.gearing.ratio), 1.0f);
  }
  if constexpr (is_driven<Joint>) {
    source.drive = drive_of<Joint>(joints);
    source.stiffness = joints.get(&JointRecord::spring).w;
  }
  if constexpr (is_planar<Joint>) source.planar = planar_drive_of<Joint>(joints, source.drive);
}

template <class... Joints>
struct RowMakers {
  static constexpr std::array readers{read_records_of<Joints>...};
  static constexpr std::array writers{write_rows_of<Joints>...};
};

/// Readies a source for a step. `links` are between awake bodies, and of one kind.
inline void start_source(JointSource& source, const Objects& objects, const std::array<Link, width>& links,
                         Float inverse_mass_a, Float inverse_mass_b) {
  source.kind = kind_of(links[0]);
  for (u32 lane = 0; lane < width; ++lane) source.joints.at[lane] = &objects.joints[links[lane].record];
  const Quad arms = source.joints.get(&JointRecord::arm_a);
  std::array<Quad, 2> poses;
  std::array<Vec, 2> carries;
  source.lever = objects.tolerances.margin;
  for (u32 side = 0; side < 2; ++side) {
    const auto end_in = [&](u32 lane) { return side == 0 ? links[lane].a : links[lane].b; };
    std::array<const AwakeBody*, width> bodies;
    for (u32 lane = 0; lane < width; ++lane) bodies[lane] = &awake_body_at(objects, end_in(lane));
    poses[side] =
        gather([&](u32 lane) { return &end_pose(objects, end_in(lane), source.joints.at[lane]->ends[side]); });
    carries[side] = front(gather([&](u32 lane) { return &bodies[lane]->carry; }));
    const Float reach = gather([&](u32 lane) { return &bodies[lane]->placement.local_center; }).z;
    const Vec arm = side == 0 ? front(arms) : back(arms);
    const Mask moves = (side == 0 ? inverse_mass_a : inverse_mass_b) > 0.0f;
    source.lever = select(moves, max(source.lever, max(reach, sqrt(dot(arm, arm)))), source.lever);
  }
  source.widest_tear = widest_tear_in_meters * objects.tolerances.meter;
  source.mean_swing = source.joints.get(&JointRecord::motor_force).w;
  source.span = 0.0f;
  const Float share = inverse_mass_a / max(inverse_mass_a + inverse_mass_b, 1e-37f);
  JointTypes<RowMakers>::readers[static_cast<u32>(source.kind)](source, poses[0], poses[1], share);
  // Without this the rounding of positions would shake a taut chain, and keep its brakes slipping.
  source.frame.apart = source.frame.apart + (carries[1] - carries[0]);
}

/// Makes the rows for a sub-step. Which of them there are stays the same throughout a step.
CAROM_INLINE void write_rows(JointSource& source, const LaneMotion& a, const LaneMotion& b, float h, const Vec& borne) {
  JointTypes<RowMakers>::writers[static_cast<u32>(source.kind)](source, a, b, h, borne);
}

CAROM_LANES_END
