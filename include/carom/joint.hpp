// Joints hold two bodies together.
#pragma once

#include <optional>

#include "carom/types.hpp"

namespace carom {

/// Each joint has one free coordinate on which its limits, motor and spring act.
enum class JointType : std::uint8_t {
  /// A hinge. The coordinate is the angle of `b` against `a`.
  Revolute,
  /// A slider along `axis`, without turning. The coordinate is the travel.
  Prismatic,
  /// Slides along `axis` and turns freely. Limits and spring act on the travel, the motor on the turning.
  Wheel,
  /// No freedom. A `spring` lets it bend, and a `linear_spring` lets it give.
  Weld,
  /// A rod of `length`. A spring, a motor or limits free the length.
  Distance,
  /// At most `length` apart. A spring makes it stretch.
  Rope,
  /// Drags `b` by its anchor toward a target, through a spring (5 Hz unless given) of at most `motor.max_force`.
  Target,
  /// Resists `b` sliding and turning against `a`, with at most `max_force` and `max_torque`: the floor of a top-down
  /// game.
  Friction,
  /// Drives `b` at `velocity` and `angular_velocity` against `a`, with at most `max_force` and `max_torque`. With a
  /// `linear_spring` it draws the anchors together instead, and with a `spring` it turns `b` to `spring_target`.
  Drive,
  /// `b` turns `ratio` times as far as `a`. The coordinate is the slip: the turning of `b` beyond that.
  Gear,
  /// The pinion `b` travels `ratio` along the `axis` of the rack `a` for each radian that it turns against `a`.
  /// The coordinate is the travel.
  Rack,
  /// A rope from `anchor` over the fixed points `ground_a` and `ground_b` to `anchor_b`. The coordinate is the
  /// length on the side of `a` plus `ratio` times that on the side of `b`, and is at most `length`. A spring makes it
  /// stretch.
  Pulley,
  /// A pin in a slot: slides along `axis` and turns freely. The coordinate is the travel.
  Slot,
};

struct Limits {
  float low = 0;
  float high = 0;
};

struct Motor {
  /// In radians or units a second.
  float speed = 0;
  /// A torque for a motor that turns. The default is the most that is allowed, and stops for nothing.
  float max_force = 1e18f;
};

struct Spring {
  float hertz = 0;
  /// 1 stops it without overshoot.
  float damping_ratio = 0;
};

/// Points and the axis are in world coordinates at the time the joint is made.
struct JointDef {
  JointType type = JointType::Revolute;
  /// The default id stands for the world itself.
  BodyId a{};
  BodyId b{};
  /// Otherwise the position of `b`. A rod, a rope, a pulley or a gear then holds each body at its own position.
  Vec2 anchor = unspecified;
  /// Where `b` is held, if not at `anchor`.
  std::optional<Vec2> anchor_b{};
  Vec2 axis{1, 0};
  /// Otherwise the distance between the anchors.
  std::optional<float> length{};
  std::optional<Limits> limits{};
  std::optional<Motor> motor{};
  std::optional<Spring> spring{};
  /// Whether the two bodies still collide.
  bool collide = false;
  /// 0 never breaks.
  float break_force = 0;
  float break_torque = 0;
  Tag tag = 0;
  /// The joint's angle as the bodies now stand. For a gear, its slip.
  float angle = 0;
  /// An anchor and an axis in each body's own coordinates. They take the place of `anchor`, `anchor_b` and `axis`, and
  /// `angle` then only counts whole turns. Give both or neither.
  std::optional<Pose> frame_a{};
  std::optional<Pose> frame_b{};
  /// The coordinate that the spring pulls toward. Otherwise `length` where there is one, and else 0.
  std::optional<float> spring_target{};
  /// The spring's force or torque for each unit or radian, in place of `spring.hertz`. 0 leaves it to that.
  float stiffness = 0;
  /// For a weld or a drive joint: draws the anchors together.
  std::optional<Spring> linear_spring{};
  /// For a friction joint, otherwise 0, and for a drive joint, otherwise unlimited.
  std::optional<float> max_force{};
  std::optional<float> max_torque{};
  /// For a drive joint. The velocity is along `axis` and across it, and so turns with `a`.
  Vec2 velocity{};
  float angular_velocity = 0;
  /// For a gear, a rack or a pulley. Otherwise 1, but a rack needs one.
  std::optional<float> ratio{};
  /// For a gear: `b` may run ahead the positive way, and never falls back.
  bool ratchet = false;
  /// The angle between a ratchet's teeth, by which it may fall back. 0 holds at once.
  float tooth = 0;
  /// For a pulley.
  std::optional<Vec2> ground_a{};
  std::optional<Vec2> ground_b{};
};

/// A handle to a joint: cheap to copy, and usable while its world lives. Calls on a stale one throw `Error`.
class Joint {
 public:
  Joint() = default;

  [[nodiscard]] JointId id() const { return id_; }
  operator JointId() const { return id_; }
  friend bool operator==(const Joint&, const Joint&) = default;
  [[nodiscard]] bool exists() const;
  void remove() const;

  /// Its settings, with the anchors, the axis and the angle as they are now. Adding it makes the same joint again.
  [[nodiscard]] JointDef definition() const;
  [[nodiscard]] Tag tag() const;
  /// The free coordinate: an angle (which counts whole turns), a travel or a length.
  [[nodiscard]] float coordinate() const;
  /// How fast the coordinate changes.
  [[nodiscard]] float speed() const;
  /// How fast `b` turns against `a`, as a wheel's motor counts it.
  [[nodiscard]] float angular_speed() const;
  /// What it exerted on `b` at its anchor, averaged over the last step.
  [[nodiscard]] Vec2 reaction_force() const;
  [[nodiscard]] float reaction_torque() const;
  [[nodiscard]] std::optional<Limits> limits() const;
  [[nodiscard]] std::optional<Motor> motor() const;
  [[nodiscard]] std::optional<Spring> spring() const;
  [[nodiscard]] float break_force() const;
  [[nodiscard]] float break_torque() const;
  /// The length that it keeps, or 0 for a type that has none.
  [[nodiscard]] float length() const;
  /// Where a target joint or a drive joint pulls its body to. It throws for any other.
  [[nodiscard]] Vec2 target() const;
  /// Each end's anchor and axis, in its body's own coordinates.
  [[nodiscard]] Pose frame_a() const;
  [[nodiscard]] Pose frame_b() const;
  /// The angle of `b` less that of `a` at which the joint's angle is 0.
  [[nodiscard]] float reference_angle() const;
  [[nodiscard]] std::optional<float> spring_target() const;
  [[nodiscard]] float stiffness() const;
  [[nodiscard]] std::optional<Spring> linear_spring() const;
  /// These five are 0 for a type that has none.
  [[nodiscard]] float max_force() const;
  [[nodiscard]] float max_torque() const;
  [[nodiscard]] Vec2 velocity() const;
  [[nodiscard]] float angular_velocity() const;
  [[nodiscard]] float ratio() const;

  void set_limits(std::optional<Limits> limits) const;
  void set_motor(std::optional<Motor> motor) const;
  /// A `stiffness` stays in force only if the new spring has no `hertz`.
  void set_spring(std::optional<Spring> spring) const;
  void set_length(float length) const;
  void set_target(Vec2 target) const;
  void set_breaking(float force, float torque) const;
  void set_tag(Tag tag) const;
  /// The bodies are drawn to where the new frames put them.
  void set_frames(Pose a, Pose b) const;
  void set_reference_angle(float angle) const;
  void set_spring_target(std::optional<float> target) const;
  /// Takes the place of the spring's `hertz`, and adds a spring without damping if there is none.
  void set_stiffness(float stiffness) const;
  void set_linear_spring(std::optional<Spring> spring) const;
  void set_max_force(float force) const;
  void set_max_torque(float torque) const;
  void set_velocity(Vec2 velocity) const;
  void set_angular_velocity(float angular_velocity) const;
  /// Changes gear. It throws for any other joint.
  void set_ratio(float ratio) const;

 private:
  friend struct core::Access;
  core::Engine* engine_ = nullptr;
  JointId id_{};
  std::uint32_t timeline_ = 0;
};

}  // namespace carom
