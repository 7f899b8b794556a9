// Pure functions on vectors and flights. Each evaluates exactly the formula that is given, in single precision and
// from left to right, and checks nothing. Directions and normals are of unit length. Up is +y, and gravity is a
// magnitude.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <span>

#include "carom/types.hpp"

namespace carom::verbs {

/// ax * bx + ay * by
[[nodiscard]] float dot(Vec2 a, Vec2 b);
/// ax * by - ay * bx
[[nodiscard]] float cross(Vec2 a, Vec2 b);
/// sqrt(v·v)
[[nodiscard]] float length(Vec2 vector);
/// v / |v|, or zero where it has no length.
[[nodiscard]] Vec2 normalized(Vec2 vector);
/// With the engine's own sine and cosine, which `rotated({1, 0}, angle)` gives. The standard ones differ by platform.
[[nodiscard]] Vec2 rotated(Vec2 vector, float angle);
/// From +x, between -pi and pi: the engine's own atan2(y, x).
[[nodiscard]] float angle_of(Vec2 vector);
/// (px - period * floor((px - vx) / period + 0.5), py): where a viewer sees a point in a world that repeats along x.
[[nodiscard]] Vec2 nearest_image(Vec2 point, Vec2 viewer, float period);

/// -(v·n): how hard it hits a surface whose normal points at it.
[[nodiscard]] float approach_speed(Vec2 velocity, Vec2 normal);
/// v - n * (v·n) * amount, or v where it is moving away.
[[nodiscard]] Vec2 cancel_into(Vec2 velocity, Vec2 normal, float amount = 1);
/// n * normal_speed + (v - n * (v·n)) * tangent_keep
[[nodiscard]] Vec2 bounce(Vec2 velocity, Vec2 normal, float normal_speed, float tangent_keep);
/// v + w × offset
[[nodiscard]] Vec2 point_velocity(Vec2 velocity, float angular_velocity, Vec2 offset);
/// (a - b)·direction: how fast `a` gains on `b`.
[[nodiscard]] float closing_speed(Vec2 a, Vec2 b, Vec2 direction);
/// v·v / radius
[[nodiscard]] float centripetal_acceleration(Vec2 velocity, float radius);
/// v + direction * acceleration * dt
[[nodiscard]] Vec2 accelerate_along(Vec2 velocity, Vec2 direction, float acceleration, float dt);
/// v * (1 - drag * dt), which reverses it where drag * dt is above 1.
[[nodiscard]] Vec2 apply_linear_drag(Vec2 velocity, float drag, float dt);
/// (vx, vy - gravity * dt * scale)
[[nodiscard]] Vec2 apply_gravity(Vec2 velocity, float gravity, float dt, float scale = 1);
/// Raises a slower vx to `min_speed` with its sign, or with `fallback_sign` where it is 0.
[[nodiscard]] Vec2 keep_minimum_speed_x(Vec2 velocity, float min_speed, int fallback_sign);

/// speed * speed / (2 * deceleration)
[[nodiscard]] float stopping_distance(float speed, float deceleration);
/// Accelerating up to `max_speed`, and then cruising. A faster start cruises at `max_speed`.
[[nodiscard]] float time_to_cover(float distance, float initial_speed, float acceleration, float max_speed);
/// speed * speed / radius
[[nodiscard]] float centripetal_acceleration(float speed, float radius);

/// Moves `value` toward `target` by at most `step`.
[[nodiscard]] float approach(float value, float target, float step);
/// (angle + pi) mod 2 pi - pi: from -pi up to, and without, pi.
[[nodiscard]] float wrap_angle(float angle);
/// The IEEE remainder by 2 pi: from -pi to pi, with every bit of a small angle.
[[nodiscard]] float normalize_angle(float angle);

/// Edges count as inside, and as touching.
[[nodiscard]] bool contains(Bounds zone, Vec2 point);
[[nodiscard]] bool intersects(Bounds a, Bounds b);
/// Negative margins shrink it. One that is turned inside out contains nothing.
[[nodiscard]] Bounds grow(Bounds zone, Vec2 margins);

struct Flight {
  Vec2 position{};
  Vec2 velocity{};
};

struct Floor {
  float y = 0;
  float restitution = 0;
};

struct ZoneEntry {
  int zone = 0;
  /// The first is 1.
  int step = 0;
};

/// (px + vx * t, py + vy * t - 0.5 * gravity * t * t)
[[nodiscard]] Vec2 position_at(Flight flight, float gravity, float t);
/// (vx, vy - gravity * t)
[[nodiscard]] Vec2 velocity_at(Vec2 velocity, float gravity, float t);
/// vy * vy / (2 * gravity), or 0 where it is not rising.
[[nodiscard]] float apex_height(float speed_y, float gravity);
/// (rise + 0.5 * gravity * t * t) / t
[[nodiscard]] float throw_speed_y(float rise, float gravity, float t);
/// The throw that covers `delta` in exactly `t` seconds, where `gravity` pulls toward -y.
[[nodiscard]] Vec2 throw_velocity(Vec2 delta, float gravity, float t);
/// The same under any gravity, such as `World::gravity`. Use this one where y is down.
[[nodiscard]] Vec2 throw_velocity(Vec2 delta, Vec2 gravity, float t);

/// Semi-implicit Euler: vy -= gravity * dt, and then p += v * dt. `Predictor` gives what a world will really do.
void step_flight(Flight& flight, float gravity, float dt);
/// Where it is below the floor and falling, puts it on the floor with -vy * restitution, and answers true.
bool bounce_on_floor(Flight& flight, Floor floor);
[[nodiscard]] Flight predict_flight(Flight flight, float gravity, float dt, int steps, std::optional<Floor> floor = {});
/// The first step, from 1, after which the position is accepted.
[[nodiscard]] std::optional<int> first_step_where(Flight flight, float gravity, float dt, int steps,
                                                  const std::function<bool(Vec2)>& accept);
/// The first zone in which a step ends. Nothing if there is none, or if the flight drops below `floor_y` first.
[[nodiscard]] std::optional<ZoneEntry> first_zone_entered(Flight flight, float gravity, float dt, int steps,
                                                          std::span<const Bounds> zones,
                                                          float floor_y = -std::numeric_limits<float>::infinity());

/// A surface's normal with one of its two tangents.
struct NormalFrame {
  Vec2 normal{0, 1};
  Vec2 tangent{-1, 0};

  /// With the tangent (-ny, nx), and with (ny, -nx).
  [[nodiscard]] static NormalFrame left(Vec2 normal);
  [[nodiscard]] static NormalFrame right(Vec2 normal);

  /// v·n, v·t and -(v·n).
  [[nodiscard]] float along(Vec2 vector) const;
  [[nodiscard]] float across(Vec2 vector) const;
  [[nodiscard]] float into(Vec2 vector) const;
  /// n * along_normal + t * along_tangent
  [[nodiscard]] Vec2 compose(float along_normal, float along_tangent) const;
  /// (point - surface_point)·n
  [[nodiscard]] float height_of(Vec2 point, Vec2 surface_point) const;
  /// The tangent or its opposite, whichever is nearer to `direction`, or the tangent times `fallback_sign`.
  [[nodiscard]] Vec2 tangent_toward(Vec2 direction, int fallback_sign = 1) const;
};

/// Sums the normals of what a body touches, to tell the ground from walls.
class ContactNormals {
 public:
  /// Out of the surface.
  void add(Vec2 normal);
  /// It is support too where normal·up is at least `min_up`.
  void add(Vec2 normal, Vec2 up, float min_up = 0.7f);

  [[nodiscard]] bool has_any() const { return has_any_; }
  [[nodiscard]] bool has_support() const { return has_support_; }
  /// Of unit length, or zero where the normals cancel or there are none.
  [[nodiscard]] Vec2 all_direction() const;
  [[nodiscard]] Vec2 support_direction() const;

 private:
  Vec2 all_;
  Vec2 support_;
  bool has_any_ = false;
  bool has_support_ = false;
};

}  // namespace carom::verbs
