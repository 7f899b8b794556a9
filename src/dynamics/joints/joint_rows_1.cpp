// Joint types are written for lanes, so their rows are made by the code for a single lane.
#define CAROM_LANE_WIDTH 1
#include "dynamics/joints/joint_rows.hpp"
#include "dynamics/joints/types.hpp"

namespace carom::core {

namespace {

using lanes::Axis;
using lanes::Float;
using lanes::Vec;

Vec in_lane(Vec2 v) { return {v.x, v.y}; }
Vec2 from_lane(const Vec& v) { return {v.x.v, v.y.v}; }
double bound_of(Float force, float scale) {
  return abs(force.v) >= lanes::unbounded ? std::copysign(boundless, wide(force.v)) : wide(force.v) * wide(scale);
}

/// Writes the rows of one axis.
struct AxisWriter {
  Row*& next;
  const Axis& axis;
  /// What the direction on `a` has beyond that on `b`.
  std::optional<Point> skew;
  /// The factor that converts the coordinate to a length.
  float unit;
  float h;
  /// For a spring: the mass that its frequency is for, and the speed along the axis.
  float mass = 0;
  float speed = 0;
  float frequency = 0;
  float damping_ratio = 0;

  Row& add(RowKind kind, u32 slot, float sign, float error) const {
    Row& row = *next++;
    const double scale = wide(sign * unit);
    row.direction = scale * wide(from_lane(axis.direction));
    row.skew = scale * skew.value_or(Point{});
    row.is_split = skew.has_value();
    row.arm_a = scale * wide(axis.arm_a.v);
    row.arm_b = scale * wide(axis.arm_b.v);
    row.error = wide(unit * error);
    row.target = scale * wide(-0.5f * h * axis.curvature.v);
    row.low = kind == RowKind::Limit ? 0 : -boundless;
    row.high = boundless;
    row.gain = row.correction = 0;
    row.paired = false;
    row.kind = kind;
    row.slot = static_cast<u8>(slot);
    return row;
  }

  // The spring's force is the mean of those a sub-step before and after, which neither adds nor takes energy however
  // stiff it is. With v0 the speed before:  impulse = -h k (C + h (v - v0) / 2) - h c v.
  void spring(u32 slot, Float stretch, Float low, Float high) const {
    Row& row = add(RowKind::Spring, slot, 1, stretch.v);
    const double phase = wide(h) * wide(frequency);
    const double elastic = 0.5 * phase * phase;
    const double whole = elastic + 2 * wide(damping_ratio) * phase;
    row.gain = whole * wide(mass) / wide(unit * unit);
    row.target = whole > 0 ? elastic / whole * (wide(unit * speed) - 2 * row.error / wide(h)) : 0;
    row.low = bound_of(low, h / unit);
    row.high = bound_of(high, h / unit);
  }
  void motor(u32 slot, Float target, Float force) const {
    Row& row = add(RowKind::Motor, slot, 1, 0);
    row.target += wide(unit * target.v);
    row.low = -(row.high = bound_of(force, h / unit));
  }
  void stop(u32 slot, float sign, Float gap, lanes::Mask locked) const {
    add(locked.v ? RowKind::Rigid : RowKind::Limit, slot, sign, gap.v);
  }
  [[nodiscard]] Float speed_to_close(Float gap) const { return max(gap.v, 0) / h; }
};

std::optional<Point> skew_of(const Axis& /*axis*/) { return {}; }
std::optional<Point> skew_of(const lanes::SplitAxis& axis) {
  return wide(from_lane(axis.direction_a)) - wide(from_lane(axis.direction));
}

lanes::LaneBody lane_body(const EndMotion& end) {
  return {in_lane(end.velocity.linear), end.velocity.angular, end.inverse_mass,
          in_lane(end.shift.linear),    end.shift.angular,    end.inverse_inertia};
}

// How the end of an arm accelerates as it turns, over a sub-step.
Vec inward_of(const Vec& arm, float spin, float h) {
  return (-spin * spin) * (arm + (spin * (h * (1.0f / 3))) * perpendicular(arm));
}

}  // namespace

Rotation turn_by(float angle) {
  const Vec turn = lanes::turn(angle);
  return {turn.x.v, turn.y.v};
}

struct JointWriter {
  JointRows& joint;
  const std::array<EndMotion, 2>& ends;
  float h;
  Vec2 borne;
  Row* next;
  lanes::LaneBody a = lane_body(ends[0]);
  lanes::LaneBody b = lane_body(ends[1]);
  float mass = 1 / max(ends[0].inverse_mass + ends[1].inverse_mass, 1e-37f);
  float swing = 0;
  lanes::JointPose pose{};

  template <class Joint>
  static void start(JointRows& joint, const Transform& a, const Transform& b) {
    const auto quad = [](const Transform& t) { return lanes::gather([&](u32) { return &t; }); };
    const lanes::JointFrame frame = lanes::frame_of<Joint>({{joint.record_}}, quad(a), quad(b), 0.0f);
    joint.arm_a_ = from_lane(frame.arm_a);
    joint.arm_b_ = from_lane(frame.arm_b);
    joint.apart_ = from_lane(frame.apart);
    joint.axis_ = from_lane(frame.axis);
    joint.angle_ = frame.angle.v;
    if constexpr (lanes::is_geared<Joint>) {
      joint.from_a_ = a.position - joint.record_->linkage.ground_a;
      joint.from_b_ = b.position - joint.record_->linkage.ground_b;
    }
    if constexpr (std::is_same_v<Joint, lanes::GearJoint>) {
      joint.phases_ = from_lane(lanes::phases_of({{joint.record_}}, quad(a), quad(b)));
      // The row must be as firm for the body that it turns less.
      joint.lever_ /= min(abs(joint.record_->linkage.ratio), 1);
    }
  }

  void find_pose(bool swings) {
    const lanes::JointFrame frame{in_lane(joint.arm_a_), in_lane(joint.arm_b_), in_lane(joint.apart_),
                                  in_lane(joint.axis_),  joint.angle_,          ends[0].inverse_mass * mass};
    pose = pose_of(frame, a, b, {ends[0].turn.c, ends[0].turn.s}, {ends[1].turn.c, ends[1].turn.s}, joint.widest_tear_);
    // Beyond a radian in a sub-step the series is no good.
    const float fastest = 1 / h;
    const auto spin_of = [&](const EndMotion& end) { return clamp(end.steady_spin, -fastest, fastest); };
    pose.spin_a = spin_of(ends[0]);
    pose.inward_a = inward_of(pose.arm_a, spin_of(ends[0]), h);
    pose.inward = inward_of(pose.arm_b, spin_of(ends[1]), h) - pose.inward_a;
    if (!swings) return;
    const Vec2 gap = from_lane(pose.gap);
    const float speed = cross(normalized(gap), from_lane(pose.drift));
    swing = steady_part(speed, joint.mean_swing_);
    joint.mean_swing_ = 0.5f * (joint.mean_swing_ + speed);
    pose.swing_squared = min(swing * swing, dot(gap, gap) / (h * h));
  }

  // Tension resists a swing like a spring. Where that is too stiff for the mass that swings, this row adds mass.
  void write_sway(const AxisWriter& rows, u32 slot, float span, float swinging) const {
    Row& row = rows.add(RowKind::Spring, slot, 1, 0);
    row.gain = wide(max(2 * h * length(borne) / span - swinging, 0));
    row.target = wide(swing);
    if (row.gain == 0) row.low = row.high = 0;
  }

  template <class Joint, u32 Index>
  void tune_spring(const lanes::Axes<Joint>& axes, Float frequency, Float damping_ratio, float stiffness,
                   AxisWriter& rows) const {
    const Float inverse_mass = lanes::spring_inverse_mass<Joint, Index>(axes, a, b);
    rows.mass = inverse_or_zero(inverse_mass).v;
    rows.speed = speed_along(axes[Index], a, b).v;
    rows.frequency = (stiffness > 0 ? lanes::frequency_of(frequency, stiffness, inverse_mass) : frequency).v;
    rows.damping_ratio = damping_ratio.v;
  }

  template <class Joint, u32 Index>
  void write_planar_axis(const lanes::Axes<Joint>& axes, const lanes::Drive& drive, AxisWriter& rows) const {
    const auto own = [](const Vec& v) { return Index == 0 ? v.x : v.y; };
    lanes::PlanarDrive planar = lanes::planar_drive_of<Joint>({{joint.record_}}, drive);
    if constexpr (Joint::roles[Index] == lanes::role::pull) {
      const float stiffness = std::is_same_v<Joint, lanes::TargetJoint> ? joint.record_->stiffness : 0;
      tune_spring<Joint, Index>(axes, planar.frequency, planar.damping_ratio, stiffness, rows);
      planar.frequency = rows.frequency;
      const Float bound = own(pull_bounds(planar, pose.gap, pose.drift, mass));
      rows.spring(Index, axes[Index].position, -bound, bound);
    } else {
      const Vec wanted = rotate(pose.axis, planar.velocity);
      const Vec slip = Vec{speed_along(axes[0], a, b), speed_along(axes[1], a, b)} - wanted;
      rows.motor(Index, own(wanted), own(slip_bounds(planar, in_lane(borne / h), slip, mass, 1 / h)));
    }
  }

  template <class Joint, u32 Index>
  void write_axis(const lanes::Axes<Joint>& axes, const lanes::Drive& drive) {
    if constexpr (Index < lanes::axis_count<Joint>) {
      constexpr u32 roles = Joint::roles[Index];
      const auto& axis = axes[Index];
      AxisWriter rows{next, axis, skew_of(axis), (roles & lanes::role::turns) != 0 ? joint.lever_ : 1, h};
      const float shortest = 1e-2f * joint.widest_tear_;
      if constexpr ((roles & lanes::role::held) != 0) {
        rows.add(RowKind::Rigid, Index, 1, axis.position.v).paired = Index + 1 < lanes::held_count<Joint>;
      } else if constexpr (roles == lanes::role::sway) {
        joint.span = max(axes[0].position.v, shortest);
        write_sway(rows, joint_slot::sway, joint.span, mass);
      } else if constexpr (roles == lanes::role::side_sway) {
        write_sway(rows, joint_slot::side_sway, max(axis.position.v, shortest),
                   1 / max(ends[from_lane(axis.direction) == Vec2{} ? 0 : 1].inverse_mass, 1e-37f));
      } else if constexpr ((roles & lanes::role::planar) != 0) {
        write_planar_axis<Joint, Index>(axes, drive, rows);
      } else if constexpr (roles != lanes::role::idle) {
        if (drive.has_spring)
          tune_spring<Joint, Index>(axes, drive.frequency, drive.damping_ratio, joint.record_->stiffness, rows);
        lanes::give_drive_rows<roles>(drive, axis.position, rows);
      }
    }
  }

  template <class Joint>
  static void write(JointWriter& writer) {
    writer.find_pose(lanes::count_of<Joint>(lanes::role::sway) > 0);
    const JointRows& joint = writer.joint;
    const lanes::Gearing gearing{joint.record_->linkage.ratio, in_lane(joint.from_a_), in_lane(joint.from_b_),
                                 joint.record_->rest};
    const lanes::Axes<Joint> axes = lanes::axes_of<Joint>(writer.pose, gearing, writer.a, writer.b);
    lanes::Drive drive{};
    if constexpr (lanes::is_driven<Joint>) drive = lanes::drive_of<Joint>({{joint.record_}});
    writer.write_axis<Joint, 0>(axes, drive);
    writer.write_axis<Joint, 1>(axes, drive);
    writer.write_axis<Joint, 2>(axes, drive);
    // A slider bears on A where B's anchor is.
    const Vec arm_a = lanes::held_count<Joint> > 0 ? writer.pose.arm_a + writer.pose.gap : writer.pose.arm_a;
    writer.joint.levers = {length(from_lane(arm_a)), length(from_lane(writer.pose.arm_b))};
  }

  template <class... Joints>
  struct Table {
    static constexpr std::array starts{start<Joints>...};
    static constexpr std::array writes{write<Joints>...};
  };
};

JointRows::JointRows(const Objects& objects, const Link& link)
    : record_(&objects.joints[link.record]),
      kind_(kind_of(link)),
      lever_(objects.tolerances.margin),
      widest_tear_(widest_tear_in_meters * objects.tolerances.meter),
      mean_swing_(record_->mean_swing) {
  for (const auto& [end, arm] : {std::pair(link.a, record_->arm_a), std::pair(link.b, record_->arm_b)}) {
    if ((end & immovable) == 0) lever_ = max(lever_, max(objects.awake_bodies[end].placement.reach, length(arm)));
  }
  lanes::JointTypes<JointWriter::Table>::starts[static_cast<u32>(kind_)](
      *this, end_pose(objects, link.a, record_->ends[0]), end_pose(objects, link.b, record_->ends[1]));
}

u32 JointRows::write(const std::array<EndMotion, 2>& ends, float h, Vec2 borne, Row* rows) {
  JointWriter writer{*this, ends, h, borne, rows};
  lanes::JointTypes<JointWriter::Table>::writes[static_cast<u32>(kind_)](writer);
  return static_cast<u32>(writer.next - rows);
}

RowJoint& JointRows::add_to(RowSystem& system, u32 link, u32 a, u32 b, const std::array<EndMotion, 2>& ends, float h,
                            float dt) {
  const u32 first = system.rows.size();
  system.rows.resize(first + most_rows);
  const u32 count = write(ends, h, h * record_->reaction.linear, &system.rows[first]);
  system.rows.resize(first + count);
  RowJoint& joint = system.joints.push_back({{link, first, count},
                                             wide(dt) * wide(record_->break_force),
                                             wide(dt) * wide(record_->break_torque),
                                             wide(dt) / wide(h)});
  for (Row& row : system.rows_of(joint)) {
    row.a = a;
    row.b = b;
    row.intact = 0;
    row.grip = 0;
    row.first_load = row.loads = 0;
    const double stored = row.slot >= joint_slot::count ? 0 : wide(force_in(*record_, row.slot));
    row.impulse = std::clamp(wide(h) * stored / (row.turns() ? wide(lever_) : 1), row.low, row.high);
    row.bound = row.impulse <= 0.999 * row.low    ? Bound::Low
                : row.impulse >= 0.999 * row.high ? Bound::High
                                                  : Bound::Between;
    // The bounds of a point's two motors turn with its slip, so the last impulse says little about them.
    if (row.kind == RowKind::Motor && row.slot < joint_slot::spring) {
      const double miss = row.target - row.along(wide(ends[0].velocity), wide(ends[1].velocity));
      if (std::fabs(miss) > row.high * wide(ends[0].inverse_mass + ends[1].inverse_mass))
        row.bound = miss > 0 ? Bound::High : Bound::Low;
    }
  }
  return joint;
}

RowJoint& add_joint_as_it_stands(const Objects& objects, const Link& link, u32 index, u32 a, u32 b, float h, float dt,
                                 RowSystem& system) {
  std::array<EndMotion, 2> ends;
  for (u32 side = 0; side < 2; ++side) {
    const AwakeBody& awake_body = awake_body_at(objects, side == 0 ? link.a : link.b);
    ends[side] = {{}, awake_body.velocity, 0, awake_body.inverse_mass, awake_body.inverse_inertia};
  }
  return JointRows(objects, link).add_to(system, index, a, b, ends, h, dt);
}

void JointRows::store(std::span<const Row> rows, float h, float turning_a, float turning_b, JointRecord& joint) const {
  for (u32 slot = 0; slot < joint_slot::count; ++slot) force_in(joint, slot) = 0;
  for (const Row& row : rows) {
    if (row.slot >= joint_slot::count) continue;
    const double impulse = std::clamp(row.impulse, row.low, row.high) * (row.turns() ? wide(lever_) : 1);
    force_in(joint, row.slot) = tidied(impulse / wide(h));
  }
  joint.winding = tidied(wide(angle_ + (turning_b - turning_a)));
  if (kind_ == LinkKind::Gear) {
    joint.winding = tidied(wide(lanes::kept_slip({{record_}}, angle_, turning_a, turning_b).v));
    joint.linkage.phases = {tidied(wide(phases_.x + turning_a)), tidied(wide(phases_.y + turning_b))};
  }
  joint.mean_swing = tidied(wide(mean_swing_));
}

}  // namespace carom::core
