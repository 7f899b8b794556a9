// The records of bodies, colliders and joints. They live in shared pages, so a step writes to them only when a body
// wakes or falls asleep; what changes every step is in awake_bodies.hpp. Members marked "derived" can be rebuilt from
// the others, and are neither hashed nor saved.
#pragma once

#include "base/flags.hpp"
#include "base/pool.hpp"
#include "carom/body.hpp"
#include "carom/joint.hpp"
#include "geometry/parts.hpp"

namespace carom::core {

/// A velocity, a force or a displacement, with its angular part.
struct Twist {
  Vec2 linear{};
  float angular = 0;

  [[nodiscard]] bool is_zero() const { return linear == Vec2{} && angular == 0; }
};

/// Where a body is. Lanes read it as two rows of four floats.
struct Placement {
  /// Of the centre of mass.
  Transform pose{};
  /// The centre of mass as seen from the body's origin. Zero unless the body is dynamic.
  Vec2 local_center{};
  /// Derived: from the centre of mass to the farthest solid point.
  float reach = 0;
  /// Derived: the least `Piece::depth` of its solid pieces.
  float depth = 0;

  /// The frame that its pieces are in.
  [[nodiscard]] Transform origin() const {
    return {pose.position - rotate(pose.rotation, local_center), pose.rotation};
  }
};

/// Neighbours in a doubly linked list of records.
struct Neighbours {
  u32 next = none;
  /// For the first record of a list, this is the last record.
  u32 previous = none;
};

enum class BodyFlag : u16 {
  Enabled,
  FixedRotation,
  Ccd,
  CanSleep,
  GivenCenter,
  LeavesRiders,
  /// The body repeats with the world's period.
  Repeats,
  LockX,
  LockY,
};

/// Any object. An object with no body of its own (see `has_body`) but with a body above it is a *passenger* of that
/// body, its `anchor`. A static or kinematic body under an anchor is its *follower*.
struct BodyRecord {
  /// Out of date while the body is awake. For a passenger, relative to its anchor's origin.
  Placement placement{};
  /// Used while the body is not awake. A follower always uses it, for its own velocity without the inherited part.
  Twist velocity{};
  BodyType type = BodyType::Dynamic;
  Flags<BodyFlag> flags{};
  /// Derived: its place among the awake bodies while it is awake.
  u32 awake_body = none;
  /// Derived: the nearest object with a body, itself included.
  u32 anchor = none;
  /// Derived: the body that its colliders and joints belong to, or `none` while they are out of the world.
  u32 owner = none;
  /// Joint ends, as `joint * 2 + side`.
  u32 first_joint = none;

  u32 first_collider = none;
  u32 parent = none;
  u32 first_child = none;
  Neighbours siblings{};
  /// Derived: how many ancestors it has.
  u32 level = 0;
  /// Derived: its place in `Objects::arcade`.
  u32 arcade = none;
  Slot slot{};
  Tag tag = 0;

  /// In its parent's units. Unused by roots and dynamic bodies, which live in world coordinates.
  Transform local{};
  Vec2 scale{1, 1};
  /// Its own scale and all that it inherits, in its own axes.
  Matrix stretch{};

  float mass = 0;
  float inertia = 0;
  float given_mass = 0;
  float given_inertia = 0;
  Vec2 given_center{};
  float gravity_scale = 1;
  float linear_damping = 0;
  float angular_damping = 0;
  float sleep_speed = 0;
  int dominance = 0;
  /// Where `move_to` sends it.
  Transform target{};

  [[nodiscard]] bool has_body() const { return flags.has(BodyFlag::Enabled) && type != BodyType::None; }
  [[nodiscard]] bool is_dynamic() const { return has_body() && type == BodyType::Dynamic; }
  [[nodiscard]] bool is_kinematic() const { return has_body() && type == BodyType::Kinematic; }
  [[nodiscard]] bool is_arcade() const { return has_body() && type == BodyType::Arcade; }
  /// Whether the body moves by itself, in world coordinates.
  [[nodiscard]] bool is_free() const { return is_dynamic() || is_arcade(); }
  /// For an owner: whether it moves only when it is put somewhere or carried by a parent.
  [[nodiscard]] bool is_fixed() const { return type == BodyType::Static || type == BodyType::None; }
  [[nodiscard]] bool is_passenger() const { return !has_body() && anchor != none; }
};

/// The alternatives of `Shape`, in order. A region that is held as terrain counts as a tilemap.
enum class ShapeKind : u8 { Circle, Box, Capsule, Polygon, Segment, Chain, Tilemap, Region };

/// A shape as the user gave it, kept so that it can be built again at another scale. A tilemap's is in its outline.
struct ShapeSource {
  ShapeKind kind = ShapeKind::Circle;
  bool loop = false;
  float radius = 0;
  /// The ends of a capsule or a segment. A box has its size in `a`.
  Vec2 a{};
  Vec2 b{};
  /// In a region, `unspecified` follows each outline.
  std::shared_ptr<const Array<Vec2>> points{};
};

enum class ColliderFlag : u8 { Enabled, Trigger, Zone, ZoneGravity };

struct ColliderRecord {
  Material material{};
  /// Derived: in its owner's origin frame.
  Outline outline{};
  /// Derived: its box in the resting tree, while it is there.
  Bounds resting_box{};
  Layers layer = default_layer;
  Layers mask = all_layers;

  /// Derived: `none` while it is out of the world.
  u32 owner = none;
  /// Derived: its place among the proxies while its owner is awake.
  u32 proxy = none;
  /// Derived: its pairs that are at rest, as `pair * 2 + side`.
  u32 first_resting_pair = none;
  Flags<ColliderFlag> flags{};
  /// Derived: whether it is in the resting tree.
  bool rests = false;
  SideList sides{};
  Response response = Response::Block;

  int group = 0;
  u32 holder = none;
  Neighbours siblings{};
  float density = 1;
  Slot slot{};
  Tag tag = 0;
  ShapeSource source{};
  Vec2 offset{};
  float angle = 0;
  Vec2 zone_gravity{};
  Vec2 zone_wind{};
  float zone_drag = 0;
  float zone_density = 0;
  std::shared_ptr<const Breakable> breakable{};

  [[nodiscard]] bool is_trigger() const { return flags.has(ColliderFlag::Trigger, ColliderFlag::Zone); }
};

enum class JointFlag : u16 {
  Collide,
  Limits,
  Motor,
  Spring,
  Breakable,
  /// Not a joint to users: it only keeps its two bodies from meeting.
  IgnoreOnly,
  /// Not a joint to users either: a slot in the world that gives a dynamic body its `lock_x` or `lock_y`.
  AxisLock,
  SpringTarget,
  LinearSpring,
  Ratchet,
};

struct JointEnd {
  /// `none` is the world.
  u32 holder = none;
  /// Derived.
  u32 owner = none;
  Neighbours siblings{};
  /// In the holder's unscaled coordinates.
  Vec2 anchor{};
  /// The joint's axes relative to the holder's.
  Rotation frame{};
  /// Derived: this is a tether's held end, which the joint does not move even if it is a character.
  bool held = false;
};

/// What only gears, racks, pulleys, and joints that act in the whole plane have. Lanes read it in rows of four floats.
struct Linkage {
  float ratio = 0;
  float tooth = 0;
  /// For a gear: the angles that its two frames had when its slip was `winding`.
  Vec2 phases{};

  Vec2 ground_a{};
  Vec2 ground_b{};

  Spring linear_spring{};
  Vec2 velocity{};

  /// The bound on the force. That on the torque is the joint's motor's.
  float max_force = 0;
};

/// Lanes read it in rows of four floats, as far as `reaction`.
struct JointRecord {
  /// Derived: the anchors from their owners' centres of mass, and the joint's axes, in the owners' axes.
  Vec2 arm_a{};
  Vec2 arm_b{};
  Rotation frame_a{};
  Rotation frame_b{};

  Limits limits{};
  Motor motor{0, 0};

  Spring spring{};
  /// Derived: the coordinate that a spring pulls toward, or that a lock holds.
  float rest = 0;
  float stiffness = 0;

  /// The forces are the solver's last result, for the warm start.
  Vec2 held_force{};
  float spring_force = 0;
  /// The summed rotation of `b` relative to `a`. It is accurate enough to count whole turns. For a gear, its slip.
  float winding = 0;

  float motor_force = 0;
  /// The lock of a weld or a rod is its low limit.
  float low_force = 0;
  float high_force = 0;
  /// While it is solved directly: a running mean of the speed across a rod.
  float mean_swing = 0;

  Twist reaction{};
  /// 1 if the last step solved it directly, and else 0. It is 2 while it is new, and its load is not known.
  float direct = 0;

  /// While it is solved directly: running means of its bodies' spins.
  float mean_spin_a = 0;
  float mean_spin_b = 0;
  float break_force = 0;
  float break_torque = 0;
  JointType type = JointType::Revolute;
  Flags<JointFlag> flags{};
  /// Derived: whether it is in `Objects::awake_joints`.
  bool listed = false;
  /// Derived: whether both ends are in the world, on different bodies, one of them dynamic or a movable character.
  bool active = false;

  std::array<JointEnd, 2> ends{};
  Slot slot{};
  Tag tag = 0;
  float length = 0;
  float spring_target = 0;
  Linkage linkage{};

  [[nodiscard]] bool is_hidden() const { return flags.has(JointFlag::IgnoreOnly, JointFlag::AxisLock); }
  /// Its angle with the whole turns that it has made.
  [[nodiscard]] float with_turns(float angle) const {
    return angle + 2 * pi * std::floor((winding - angle) / (2 * pi) + 0.5f);
  }
  [[nodiscard]] bool is_running() const {
    return (motor.speed != 0 && motor.max_force > 0) ||
           (type == JointType::Drive && linkage.velocity != Vec2{} && linkage.max_force > 0);
  }
};

/// A joint's definition in a recording, where an anchor that is left out stands for the origin.
struct RecordedJoint : JointDef {
  RecordedJoint() { anchor = {}; }
  RecordedJoint(const JointDef& definition) : JointDef(definition) {}
};

/// Which of a joint's stored forces belongs to a row. Those of the held axes come first.
namespace joint_slot {
inline constexpr u32 spring = 2;
inline constexpr u32 motor = 3;
inline constexpr u32 low = 4;
inline constexpr u32 high = 5;
inline constexpr u32 count = 6;
/// For the rows across a rod and across a pulley's rope, which keep no force.
inline constexpr u32 sway = count;
inline constexpr u32 side_sway = count + 1;
}  // namespace joint_slot

template <class Record>
auto& force_in(Record& joint, u32 slot) {
  return *std::array{&joint.held_force.x, &joint.held_force.y, &joint.spring_force,
                     &joint.motor_force,  &joint.low_force,    &joint.high_force}[slot];
}

}  // namespace carom::core
