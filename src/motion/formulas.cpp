#include "carom/formulas.hpp"

#include "base/float_mode.hpp"
#include "base/math.hpp"

namespace carom::verbs {

using core::StandardFloats;

namespace {

float sign_or(float value, int fallback) {
  if (value > 0) return 1;
  return value < 0 ? -1 : static_cast<float>(fallback);
}

}  // namespace

float dot(Vec2 a, Vec2 b) {
  const StandardFloats floats;
  return core::dot(a, b);
}

float cross(Vec2 a, Vec2 b) {
  const StandardFloats floats;
  return core::cross(a, b);
}

float length(Vec2 vector) {
  const StandardFloats floats;
  return core::length(vector);
}

Vec2 normalized(Vec2 vector) {
  const StandardFloats floats;
  const float size = core::length(vector);
  return size == 0 ? Vec2{} : vector / size;
}

Vec2 rotated(Vec2 vector, float angle) {
  const StandardFloats floats;
  return core::rotate(core::rotation_of(angle), vector);
}

float angle_of(Vec2 vector) {
  const StandardFloats floats;
  return core::angle_of({vector.x, vector.y});
}

Vec2 nearest_image(Vec2 point, Vec2 viewer, float period) {
  const StandardFloats floats;
  return {point.x - period * std::floor((point.x - viewer.x) / period + 0.5f), point.y};
}

float approach_speed(Vec2 velocity, Vec2 normal) {
  const StandardFloats floats;
  return -core::dot(velocity, normal);
}

Vec2 cancel_into(Vec2 velocity, Vec2 normal, float amount) {
  const StandardFloats floats;
  const float along = core::dot(velocity, normal);
  return along < 0 ? velocity - normal * along * amount : velocity;
}

Vec2 bounce(Vec2 velocity, Vec2 normal, float normal_speed, float tangent_keep) {
  const StandardFloats floats;
  return normal * normal_speed + (velocity - normal * core::dot(velocity, normal)) * tangent_keep;
}

Vec2 point_velocity(Vec2 velocity, float angular_velocity, Vec2 offset) {
  const StandardFloats floats;
  return velocity + angular_velocity * core::perpendicular(offset);
}

float closing_speed(Vec2 a, Vec2 b, Vec2 direction) {
  const StandardFloats floats;
  return core::dot(a - b, direction);
}

float centripetal_acceleration(Vec2 velocity, float radius) {
  const StandardFloats floats;
  return core::dot(velocity, velocity) / radius;
}

Vec2 accelerate_along(Vec2 velocity, Vec2 direction, float acceleration, float dt) {
  const StandardFloats floats;
  return velocity + direction * acceleration * dt;
}

Vec2 apply_linear_drag(Vec2 velocity, float drag, float dt) {
  const StandardFloats floats;
  return velocity * (1 - drag * dt);
}

Vec2 apply_gravity(Vec2 velocity, float gravity, float dt, float scale) {
  const StandardFloats floats;
  return {velocity.x, velocity.y - gravity * dt * scale};
}

Vec2 keep_minimum_speed_x(Vec2 velocity, float min_speed, int fallback_sign) {
  const StandardFloats floats;
  return core::abs(velocity.x) < min_speed ? Vec2{sign_or(velocity.x, fallback_sign) * min_speed, velocity.y}
                                           : velocity;
}

float stopping_distance(float speed, float deceleration) {
  const StandardFloats floats;
  return speed * speed / (2 * deceleration);
}

float time_to_cover(float distance, float initial_speed, float acceleration, float max_speed) {
  const StandardFloats floats;
  const float rising_time = core::max(0, (max_speed - initial_speed) / acceleration);
  const float rising_distance = (initial_speed + max_speed) / 2 * rising_time;
  if (rising_distance >= distance)
    return (-initial_speed + core::sqrt(initial_speed * initial_speed + 2 * acceleration * distance)) / acceleration;
  return rising_time + (distance - rising_distance) / max_speed;
}

float centripetal_acceleration(float speed, float radius) {
  const StandardFloats floats;
  return speed * speed / radius;
}

float approach(float value, float target, float step) {
  const StandardFloats floats;
  return value < target ? core::min(value + step, target) : core::max(value - step, target);
}

float wrap_angle(float angle) {
  const StandardFloats floats;
  const float turned = std::fmod(angle + core::pi, 2 * core::pi);
  return (turned < 0 ? turned + 2 * core::pi : turned) - core::pi;
}

float normalize_angle(float angle) { return std::remainder(angle, 2 * core::pi); }

bool contains(Bounds zone, Vec2 point) { return core::contains(zone, Bounds{point, point}); }
bool intersects(Bounds a, Bounds b) { return core::overlaps(a, b); }

Bounds grow(Bounds zone, Vec2 margins) {
  const StandardFloats floats;
  return {zone.min - margins, zone.max + margins};
}

Vec2 position_at(Flight flight, float gravity, float t) {
  const StandardFloats floats;
  const Vec2 straight = flight.position + flight.velocity * t;
  return {straight.x, straight.y - 0.5f * gravity * t * t};
}

Vec2 velocity_at(Vec2 velocity, float gravity, float t) { return apply_gravity(velocity, gravity, t); }

float apex_height(float speed_y, float gravity) { return speed_y > 0 ? stopping_distance(speed_y, gravity) : 0; }

float throw_speed_y(float rise, float gravity, float t) {
  const StandardFloats floats;
  return (rise + 0.5f * gravity * t * t) / t;
}

Vec2 throw_velocity(Vec2 delta, float gravity, float t) {
  const StandardFloats floats;
  return {delta.x / t, throw_speed_y(delta.y, gravity, t)};
}

Vec2 throw_velocity(Vec2 delta, Vec2 gravity, float t) {
  return {throw_speed_y(delta.x, -gravity.x, t), throw_speed_y(delta.y, -gravity.y, t)};
}

void step_flight(Flight& flight, float gravity, float dt) {
  const StandardFloats floats;
  flight.velocity.y -= gravity * dt;
  flight.position = flight.position + flight.velocity * dt;
}

bool bounce_on_floor(Flight& flight, Floor floor) {
  const StandardFloats floats;
  if (!(flight.position.y < floor.y && flight.velocity.y < 0)) return false;
  flight.position.y = floor.y;
  flight.velocity.y = -flight.velocity.y * floor.restitution;
  return true;
}

Flight predict_flight(Flight flight, float gravity, float dt, int steps, std::optional<Floor> floor) {
  for (int step = 0; step < steps; ++step) {
    step_flight(flight, gravity, dt);
    if (floor) bounce_on_floor(flight, *floor);
  }
  return flight;
}

std::optional<int> first_step_where(Flight flight, float gravity, float dt, int steps,
                                    const std::function<bool(Vec2)>& accept) {
  if (!accept) throw Error("accept", "must not be empty");
  for (int step = 0; step < steps; ++step) {
    step_flight(flight, gravity, dt);
    if (accept(flight.position)) return step + 1;
  }
  return {};
}

std::optional<ZoneEntry> first_zone_entered(Flight flight, float gravity, float dt, int steps,
                                            std::span<const Bounds> zones, float floor_y) {
  for (int step = 0; step < steps; ++step) {
    step_flight(flight, gravity, dt);
    if (flight.position.y < floor_y) break;
    for (std::size_t zone = 0; zone < zones.size(); ++zone) {
      if (contains(zones[zone], flight.position)) return ZoneEntry{static_cast<int>(zone), step + 1};
    }
  }
  return {};
}

NormalFrame NormalFrame::left(Vec2 normal) { return {normal, core::perpendicular(normal)}; }
NormalFrame NormalFrame::right(Vec2 normal) { return {normal, -core::perpendicular(normal)}; }
float NormalFrame::along(Vec2 vector) const { return -into(vector); }
float NormalFrame::across(Vec2 vector) const { return -approach_speed(vector, tangent); }
float NormalFrame::into(Vec2 vector) const { return approach_speed(vector, normal); }
float NormalFrame::height_of(Vec2 point, Vec2 surface_point) const {
  return closing_speed(point, surface_point, normal);
}

Vec2 NormalFrame::compose(float along_normal, float along_tangent) const {
  const StandardFloats floats;
  return normal * along_normal + tangent * along_tangent;
}

Vec2 NormalFrame::tangent_toward(Vec2 direction, int fallback_sign) const {
  const StandardFloats floats;
  return tangent * sign_or(across(direction), fallback_sign);
}

void ContactNormals::add(Vec2 normal) {
  const StandardFloats floats;
  all_ = all_ + normal;
  has_any_ = true;
}

void ContactNormals::add(Vec2 normal, Vec2 up, float min_up) {
  const StandardFloats floats;
  add(normal);
  if (!(core::dot(normal, up) >= min_up)) return;
  support_ = support_ + normal;
  has_support_ = true;
}

Vec2 ContactNormals::all_direction() const { return normalized(all_); }
Vec2 ContactNormals::support_direction() const { return normalized(support_); }

}  // namespace carom::verbs
