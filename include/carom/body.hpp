// Bodies: the objects of a world.
#pragma once

#include <optional>
#include <vector>

#include "carom/arcade.hpp"
#include "carom/collider.hpp"
#include "carom/events.hpp"
#include "carom/query.hpp"

// X11 defines a macro of this name.
#pragma push_macro("None")
#undef None

namespace carom {

enum class BodyType : std::uint8_t {
  /// Falls and is pushed.
  Dynamic,
  /// Never moves on its own.
  Static,
  /// Goes where it is put or where its velocity takes it, and pushes dynamic bodies aside.
  Kinematic,
  /// An object without a body. Its colliders belong to the nearest body above it, or else go where it is put.
  None,
  /// Moves by simple formulas that are easy to tune. Solids block it, and nothing spins it.
  Arcade,
};

enum class WrapMode : std::uint8_t {
  None,
  /// It repeats with the world's `wrap_x`, and meets others that do across the seam.
  World,
  /// Once it has wholly left `area` it comes back in at the opposite edge.
  Screen,
  /// When its position moves out of `area` it jumps back by the area's size: for the pieces of a scrolling backdrop.
  Scroll,
};

struct Wrap {
  WrapMode mode = WrapMode::None;
  /// It does not wrap along an axis on which this has no size.
  Bounds area{};
};

struct BodyDef {
  BodyType type = BodyType::Dynamic;
  /// With a parent, `position`, `angle` and `scale` are relative to it.
  BodyId parent{};
  Vec2 position{};
  float angle = 0;
  /// A negative scale mirrors.
  Vec2 scale{1, 1};
  Vec2 velocity{};
  float angular_velocity = 0;
  /// In kg. 0 takes it from the colliders, or 1 kg where they weigh nothing.
  float mass = 0;
  /// In the body's own coordinates. Otherwise it comes from the colliders.
  std::optional<Vec2> center_of_mass{};
  /// About the centre of mass, in kg units². 0 takes it from the colliders.
  float inertia = 0;
  float gravity_scale = 1;
  /// Each step divides the velocity by `1 + damping * dt`.
  float linear_damping = 0;
  float angular_damping = 0;
  bool fixed_rotation = false;
  /// Also sweeps it against moving bodies. Static ones always stop a fast body.
  bool ccd = false;
  bool can_sleep = true;
  /// A body that is switched off is not simulated. Its colliders pass to the nearest body above it, and leave the
  /// world if there is none.
  bool enabled = true;
  Tag tag = 0;
  /// Whether the arcade bodies that it supports move with it.
  bool carry_riders = true;
  Wrap wrap{};
  /// In force while its type is `Arcade`.
  ArcadeDef arcade{};
  /// With false a dynamic body starts asleep, and still. `Body::definition` always gives true.
  bool awake = true;
  /// Keep its centre of mass from moving along an axis of the world.
  bool lock_x = false;
  bool lock_y = false;
  /// It may fall asleep while no part of it is faster than this. 0 leaves that to the engine.
  float sleep_speed = 0;
  /// A dynamic body is not moved by touching one of a lower dominance. From -1000 to 1000.
  int dominance = 0;
};

/// A handle to a body: cheap to copy, and usable while its world lives. Calls on a stale one throw `Error`.
/// Everything is in world coordinates unless its name says `local`.
class Body {
 public:
  Body() = default;

  [[nodiscard]] BodyId id() const { return id_; }
  operator BodyId() const { return id_; }
  friend bool operator==(const Body&, const Body&) = default;
  [[nodiscard]] bool exists() const;
  /// Removes it with its colliders, its joints and its children.
  void remove() const;

  Collider add(const ColliderDef& collider) const;
  [[nodiscard]] std::vector<Collider> colliders() const;
  [[nodiscard]] std::vector<Joint> joints() const;
  /// Its settings and state as they are now.
  [[nodiscard]] BodyDef definition() const;

  [[nodiscard]] Vec2 position() const;
  /// From -pi to pi.
  [[nodiscard]] float angle() const;
  [[nodiscard]] Pose pose() const;
  /// Between the pose before the last step (0) and the present one (1). A teleport is not interpolated.
  [[nodiscard]] Pose interpolated_pose(float fraction) const;
  [[nodiscard]] Vec2 to_world(Vec2 local_point) const;
  [[nodiscard]] Vec2 to_local(Vec2 world_point) const;
  /// For a projectile that leaves at `speed` along its heading, and inherits its velocity.
  [[nodiscard]] Vec2 muzzle_velocity(float speed) const;
  /// Teleports it and its children, and keeps their speed.
  void set_position(Vec2 position) const;
  void set_angle(float angle) const;
  /// A kinematic body travels there during the next step, pushing and carrying, and then stops.
  void move_to(Vec2 position, std::optional<float> angle = {}) const;
  /// Moves it now, as far as solids allow, sliding along those that it meets.
  Slide move_and_slide(Vec2 motion, const Filter& filter = {}) const;

  /// Where it has none, a handle that does not exist.
  [[nodiscard]] Body parent() const;
  [[nodiscard]] std::vector<Body> children() const;
  /// Relative to the parent, in the parent's units.
  [[nodiscard]] Pose local_pose() const;
  [[nodiscard]] Vec2 local_position() const;
  [[nodiscard]] float local_angle() const;
  [[nodiscard]] Vec2 scale() const;
  /// Keeps its place in the world. The default id makes it a root.
  void set_parent(BodyId parent) const;
  void set_local_position(Vec2 position) const;
  void set_local_angle(float angle) const;
  /// Rebuilds its shapes and mass, and those of its children.
  void set_scale(Vec2 scale) const;

  /// Of the centre of mass.
  [[nodiscard]] Vec2 velocity() const;
  [[nodiscard]] float angular_velocity() const;
  /// For a kinematic child these two are relative to its parent. Static bodies and plain objects ignore them.
  void set_velocity(Vec2 velocity) const;
  void set_angular_velocity(float angular_velocity) const;
  /// Forces and torques last one step. They and impulses act on dynamic bodies, at the centre of mass by default,
  /// and on arcade bodies without turning them.
  void apply_force(Vec2 force, std::optional<Vec2> point = {}) const;
  void apply_torque(float torque) const;
  void apply_impulse(Vec2 impulse, std::optional<Vec2> point = {}) const;
  void apply_angular_impulse(float impulse) const;

  /// 0 unless the body is dynamic or arcade. Only a dynamic one has inertia.
  [[nodiscard]] float mass() const;
  [[nodiscard]] float inertia() const;
  [[nodiscard]] Vec2 center_of_mass() const;
  /// These take the same values as `BodyDef`.
  void set_mass(float mass) const;
  void set_inertia(float inertia) const;
  void set_center_of_mass(std::optional<Vec2> local_center) const;

  [[nodiscard]] BodyType type() const;
  [[nodiscard]] bool enabled() const;
  [[nodiscard]] bool awake() const;
  [[nodiscard]] Tag tag() const;
  [[nodiscard]] float gravity_scale() const;
  [[nodiscard]] float linear_damping() const;
  [[nodiscard]] float angular_damping() const;
  [[nodiscard]] bool fixed_rotation() const;
  [[nodiscard]] bool ccd() const;
  [[nodiscard]] bool can_sleep() const;
  [[nodiscard]] bool carry_riders() const;
  [[nodiscard]] Wrap wrap() const;
  [[nodiscard]] bool lock_x() const;
  [[nodiscard]] bool lock_y() const;
  [[nodiscard]] float sleep_speed() const;
  [[nodiscard]] int dominance() const;
  void set_type(BodyType type) const;
  void set_enabled(bool enabled) const;
  void set_gravity_scale(float scale) const;
  void set_linear_damping(float damping) const;
  void set_angular_damping(float damping) const;
  void set_fixed_rotation(bool fixed) const;
  void set_ccd(bool ccd) const;
  void set_can_sleep(bool can_sleep) const;
  void set_tag(Tag tag) const;
  void wake() const;
  /// Stops a dynamic body and puts it to sleep, with all that it touches or is joined to. If one of those cannot
  /// sleep, nothing changes.
  void sleep() const;
  void set_lock_x(bool locked) const;
  void set_lock_y(bool locked) const;
  void set_sleep_speed(float speed) const;
  void set_dominance(int dominance) const;
  void set_carry_riders(bool carry) const;
  void set_wrap(const Wrap& wrap) const;
  /// Breaks its breakable colliders into new bodies. If it has no others, it becomes the largest piece, and dynamic.
  Cut shatter(const Shatter& shatter = {}) const;
  /// Falls through the one-way platform that it stands on. Answers whether it could.
  bool drop_through() const;

  [[nodiscard]] ArcadeDef arcade() const;
  [[nodiscard]] ArcadeStatus arcade_status() const;
  [[nodiscard]] float thrust() const;
  /// What carries it. Where nothing does, a handle that does not exist.
  [[nodiscard]] Body support() const;
  void set_arcade(const ArcadeDef& settings) const;
  void set_thrust(float thrust) const;
  /// For a car.
  void drive(float throttle, float steering) const;
  /// For a platformer.
  void control(const PlatformerInput& input) const;
  /// Has an arcade body move with one that it touches on any side, until they part. The default id lets go.
  void set_support(BodyId support) const;

  /// What it touched at the end of the last step, as `Stay` events with this body as `a`.
  [[nodiscard]] std::vector<Event> contacts() const;

 private:
  friend struct core::Access;
  core::Engine* engine_ = nullptr;
  BodyId id_{};
  std::uint32_t timeline_ = 0;
};

}  // namespace carom

#pragma pop_macro("None")
