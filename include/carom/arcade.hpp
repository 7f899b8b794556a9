// The settings of arcade bodies. Lengths are in world units; one that is left open takes a default in metres.
#pragma once

#include <optional>

#include "carom/types.hpp"

namespace carom {

/// A top-down car. Forward is the world's `up` at angle 0.
struct Car {
  /// The acceleration at full throttle. Otherwise 6 m/s².
  std::optional<float> engine_power{};
  /// In radians a second, from a quarter of `max_speed` on.
  float turn_rate = 3.4906585f;
  /// Per second: how fast sideways and forward speed die away.
  float grip = 4;
  float drag = 0.6f;
  /// From -1 to 1. Positive steering raises the angle.
  float throttle = 0;
  float steering = 0;
  /// The velocity keeps the old heading through a turn, so that low grip slides.
  bool drift = false;
  /// The sideways speed above which it is `skidding`. 0 takes a fifth of `max_speed`.
  float skid_speed = 0;

  friend bool operator==(const Car&, const Car&) = default;
};

/// Walks on slopes and steps, and has mass among dynamic bodies. Its feet point the way that it falls.
struct Character {
  /// In radians. On slopes up to this it stands still and keeps its horizontal speed; off steeper ones it slides.
  float max_slope = 0.87266463f;
  float step_height = 0;
  /// It keeps to ground that falls away by this much in a step, beyond what a walkable slope does.
  float snap = 0;
  /// When it jumps into a ceiling by no more than this width, it is moved aside.
  float corner_correction = 0;
  /// The most with which it pushes dynamic bodies, in kg units/s². Otherwise twice its weight on Earth.
  std::optional<float> push_force{};
  /// No dynamic body or joint moves it, and no blow gives it speed. It still pushes, and weighs on what it stands on.
  bool immovable = false;

  friend bool operator==(const Character&, const Character&) = default;
};

/// A ready controller, which steers a character from `Body::control`.
struct Platformer {
  /// Otherwise 3 m/s and 1 m.
  std::optional<float> run_speed{};
  std::optional<float> jump_height{};
  /// In seconds: from standing to `run_speed`, and back, on the ground.
  float run_up_time = 0.1f;
  float stop_time = 0.06f;
  /// The share of those accelerations that it has in the air.
  float air_control = 0.6f;
  /// The share of its rising speed that is left when the button is let go.
  float jump_cut = 0.4f;
  /// In seconds: a jump still counts this long after leaving the ground, and when pressed this long before landing.
  float coyote_time = 0.1f;
  float jump_buffer = 0.1f;
  /// The speeds away from a wall and upward. Zero allows no wall jumps.
  Vec2 wall_jump{};
  /// In seconds: how long a wall jump overrules steering.
  float wall_jump_time = 0.15f;
  /// Triggers on these layers can be climbed.
  Layers ladders = 0;
  /// As shares of `run_speed`.
  float climb_speed = 0.6f;
  float crouch_speed = 0.4f;
  /// Crouching lowers the top of its first solid collider, an upright box or capsule, by up to this much.
  float crouch_depth = 0;
  /// As a share of `run_speed`, through the water.
  float swim_speed = 0.6f;
  /// The share of a jump's speed that the button gives under water.
  float stroke = 0.5f;
  /// The share of its weight with which the stick pumps a swing.
  float pump = 0.2f;
  /// On ground with less friction than this it speeds up and stops more slowly, in proportion. At 0 it never slips.
  float slip_friction = 0;

  friend bool operator==(const Platformer&, const Platformer&) = default;
};

/// The buttons as they are held. They stay so until the next call.
struct PlatformerInput {
  /// From -1 to 1, along x, or along the ground where gravity is turned.
  float move = 0;
  bool jump = false;
  /// Climbs and swims up.
  bool up = false;
  /// Crouches, climbs and swims down, and with `jump` drops through a one-way platform.
  bool down = false;
};

struct ArcadeDef {
  /// Added to gravity: wind, or a gravity of its own.
  Vec2 acceleration{};
  /// An acceleration along its heading, which is the world's `up` at angle 0.
  float thrust = 0;
  /// Caps its speed while it has thrust, and a car's. Otherwise no cap, and 5 m/s for a car.
  std::optional<float> max_speed{};
  /// Cap its falling speed: anywhere, and while it touches a wall.
  std::optional<float> max_fall_speed{};
  std::optional<float> wall_slide_speed{};
  /// The least closing speed that reports an `Impact`. Otherwise 0.4 m/s.
  std::optional<float> impact_threshold{};
  /// It takes along the speed of what carried it when it leaves that.
  bool keep_platform_speed = false;
  /// Its speed toward a wall is not lost, so it goes on when the wall ends.
  bool keep_wall_speed = false;
  /// It does not move by itself, but stays this far from its parent, in the world's axes and without turning.
  std::optional<Vec2> attachment{};
  std::optional<Car> car{};
  std::optional<Character> character{};
  /// Makes it a character too.
  std::optional<Platformer> platformer{};
  /// It feels no zone's gravity, wind or water.
  bool ignore_zones = false;

  friend bool operator==(const ArcadeDef&, const ArcadeDef&) = default;
};

/// How an arcade body stood at the end of the last step.
struct ArcadeStatus {
  /// It touches a surface that faces up, and is not moving away.
  bool grounded = false;
  bool on_ceiling = false;
  /// -1 or 1 where it touches a wall on that side along x.
  std::int8_t wall = 0;
  /// It is pressed between solids, and overlaps one.
  bool crushed = false;
  bool skidding = false;
  bool climbing = false;
  bool crouching = false;
  /// What it stands on or was given by `Body::set_support`. Without one the ids name nothing.
  Party support{};
  Vec2 support_point{};
  /// Out of the support.
  Vec2 support_normal{};
  /// A character that is in a zone with a density, and does not just wade in it.
  bool swimming = false;
  /// A character that hangs from a joint or a tether.
  bool swinging = false;
};

/// Magnitudes, toward down and up.
struct Jump {
  float gravity = 0;
  float speed = 0;
};

/// For a jump that rises by `height` in `time` seconds. With a `dt`, and a whole number of steps in that time, an
/// arcade body rises by exactly that; with 0 it is the continuous answer.
[[nodiscard]] Jump jump_for(float height, float time, float dt = 0);
/// The same under a given gravity, to within `gravity * dt * dt / 8`.
[[nodiscard]] float jump_speed(float height, float gravity, float dt = 0);
/// The `linear_damping` that halves an arcade body's speed in this many seconds.
[[nodiscard]] float damping_for_half_life(float seconds, float dt = 0);
/// `speed` in the direction of `input`, so that diagonals are no faster. An `analog` stick keeps its partial travel.
[[nodiscard]] Vec2 direct_velocity(Vec2 input, float speed, bool analog = false);

}  // namespace carom
