// Joints hold two bodies together.
#pragma once

#include <optional>

#include "carom/types.hpp"

namespace carom {

/// Each joint has one free coordinate on which its limits, motor and spring act.
enum class JointType : std::uint8_t {
  /// A hinge. The coordinate is the angle of `b` against `a`, 0 when the joint is made.
  Revolute,
  /// A slider along `axis`, without turning. The coordinate is the travel.
  Prismatic,
  /// Slides along `axis` and turns freely. Limits and spring act on the travel, the motor on the turning.
  Wheel,
  /// No freedom. A spring lets it bend.
  Weld,
  /// A rod of `length`. A spring, a motor or limits free the length.
  Distance,
  /// At most `length` apart. A spring makes it stretch.
  Rope,
  /// Drags `b` by its anchor toward a target, through a spring (5 Hz unless given) of at most `motor.max_force`.
  Target,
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
  Vec2 anchor{};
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

  /// Its settings, with the anchors and the axis where they are now.
  [[nodiscard]] JointDef definition() const;
  [[nodiscard]] Tag tag() const;
  /// The free coordinate: an angle (which counts whole turns), a travel or a length.
  [[nodiscard]] float coordinate() const;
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
  /// Where a target joint pulls its body to. It throws for any other.
  [[nodiscard]] Vec2 target() const;

  void set_limits(std::optional<Limits> limits) const;
  void set_motor(std::optional<Motor> motor) const;
  void set_spring(std::optional<Spring> spring) const;
  void set_length(float length) const;
  void set_target(Vec2 target) const;
  void set_breaking(float force, float torque) const;
  void set_tag(Tag tag) const;

 private:
  friend struct core::Access;
  core::Engine* engine_ = nullptr;
  JointId id_{};
};

}  // namespace carom
